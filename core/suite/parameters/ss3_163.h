// The curve over F_3^163 of Granger, Page and Stam.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SS3_163_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SS3_163_H_

#include "core/suite/parameters/ss3.h"

namespace pairingd::core {

template <>
struct Ss3Params<163> {
  static constexpr SuiteDescription kDescription = {
      .name = "ss3-163",
      .description = "Supersingular curve over F_3^163 with the Tate pairing",
      .security = Security::kBroken,
      .known_answer = "d9e9a262c95ac5de9a17537bfcc3a37e"};

  using Modulus = TernaryTrinomial<163, 80>;
  static constexpr int kB = -1;
  static constexpr uint64_t kCofactor = 1;
  static constexpr std::string_view kGenerator =
      "0200000000000000000000000000000000000000000000000000000000000000"
      "0003";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SS3_163_H_
