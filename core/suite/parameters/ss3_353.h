// The curve over F_3^353 of Granger, Page and Stam.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SS3_353_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SS3_353_H_

#include "core/suite/parameters/ss3.h"

namespace pairingd::core {

template <>
struct Ss3Params<353> {
  static constexpr SuiteDescription kDescription = {
      .name = "ss3-353",
      .description = "Supersingular curve over F_3^353 with the Tate pairing",
      .security = Security::kBroken,
      .known_answer = "7869421d7b44b7609d52d0f73deab52c"};

  using Modulus = TernaryTrinomial<353, 142>;
  static constexpr int kB = -1;
  static constexpr uint64_t kCofactor = 1;
  static constexpr std::string_view kGenerator =
      "0200000000000000000000000000000000000000000000000000000000000000"
      "0000000000000000000000000000000000000000000000000000000000000000"
      "0000000000000003";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SS3_353_H_
