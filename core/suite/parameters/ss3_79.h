// The curve over F_3^79 of Granger, Page and Stam.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SS3_79_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SS3_79_H_

#include "core/suite/parameters/ss3.h"

namespace pairingd::core {

template <>
struct Ss3Params<79> {
  static constexpr SuiteDescription kDescription = {
      .name = "ss3-79",
      .description = "Supersingular curve over F_3^79 with the Tate pairing",
      .security = Security::kBroken,
      .known_answer = "763381f8f5187f1758efc51ff7a983fb"};

  using Modulus = TernaryTrinomial<79, 26>;
  static constexpr int kB = -1;
  static constexpr uint64_t kCofactor = 1;
  static constexpr std::string_view kGenerator =
      "0200000000000000000000000000000015";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SS3_79_H_
