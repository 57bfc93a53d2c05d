// y^2 + y = x^3 + x over F_2[t] / (t^kM + t^kJ + 1).

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SS2_1223_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SS2_1223_H_

#include "core/suite/parameters/block.h"

namespace pairingd::core {

struct Ss21223Params {
  static constexpr SuiteDescription kDescription = {
      .name = "ss2-1223",
      .description = "Supersingular curve over F_2^1223 with the Tate pairing",
      .security = Security::kBroken,
      .known_answer = "29825be22dedea14c8d41955a491cb6c"};

  static constexpr int kM = 1223;
  static constexpr int kJ = 255;
  static constexpr BigUint kCofactor = 5;
  static constexpr std::string_view kGenerator =
      "02132fb196ccbec65b32fb196ccbec65b32fb196ccbec65b32fb196ccbec65b32fb196"
      "ccbec65b32fb196ccbec65b32fb196ccbec65b32fb196ccbec65b32fb196ccbec65b32"
      "fb196ccbec65b32fb196ccbec65b32fb196ccbec65b32fb196ccbec65b32fb196ccbec"
      "65b32fb196ccbec65b32fb196ccbec65b33c9e275a72789d69c9e275a72789d69c9e27"
      "5a72789d69c9e275a72789d69c9c";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SS2_1223_H_
