// The curve over F_3^193 of Granger, Page and Stam.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SS3_193_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SS3_193_H_

#include "core/suite/parameters/ss3.h"

namespace pairingd::core {

template <>
struct Ss3Params<193> {
  static constexpr SuiteDescription kDescription = {
      .name = "ss3-193",
      .description = "Supersingular curve over F_3^193 with the Tate pairing",
      .security = Security::kBroken,
      .known_answer = "f661335727261eb370755c6d08af6bfa"};

  using Modulus = TernaryTrinomial<193, 12>;
  static constexpr int kB = -1;
  static constexpr uint64_t kCofactor = 1;
  static constexpr std::string_view kGenerator =
      "0200000000000000000000000000000000000000000000000000000000000000"
      "0000000000000009";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SS3_193_H_
