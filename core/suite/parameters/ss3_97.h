// The curve over F_3^97 of Granger, Page and Stam.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SS3_97_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SS3_97_H_

#include "core/suite/parameters/ss3.h"

namespace pairingd::core {

template <>
struct Ss3Params<97> {
  static constexpr SuiteDescription kDescription = {
      .name = "ss3-97",
      .description = "Supersingular curve over F_3^97 with the Tate pairing",
      .security = Security::kBroken,
      .known_answer = "da9bf63eda118a5070a67ae6bd1190ff"};

  using Modulus = TernaryTrinomial<97, 12>;
  static constexpr int kB = 1;
  static constexpr uint64_t kCofactor = 7;
  static constexpr std::string_view kGenerator =
      "02017c6e3a002932bfa07f67e04ceb989fd74ce751";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SS3_97_H_
