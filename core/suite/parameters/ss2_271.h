// y^2 + y = x^3 + x over F_2[t] / (t^kM + t^kJ + 1).

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SS2_271_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SS2_271_H_

#include "core/suite/parameters/block.h"

namespace pairingd::core {

struct Ss2271Params {
  static constexpr SuiteDescription kDescription = {
      .name = "ss2-271",
      .description = "Supersingular curve over F_2^271 with the Tate pairing",
      .security = Security::kBroken,
      .known_answer = "ad1b20a19da5e4463f2e4eedd4714d47"};

  static constexpr int kM = 271;
  static constexpr int kJ = 201;
  static constexpr BigUint kCofactor = 5 * 97561;
  static constexpr std::string_view kGenerator =
      "0346195b3d70e1f88013bdd687abda827e4afb0b3ffeaf30c5f12bb98b55cafef8ce00";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SS2_271_H_
