// The curve over F_3^239 of Granger, Page and Stam.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SS3_239_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SS3_239_H_

#include "core/suite/parameters/ss3.h"

namespace pairingd::core {

template <>
struct Ss3Params<239> {
  static constexpr SuiteDescription kDescription = {
      .name = "ss3-239",
      .description = "Supersingular curve over F_3^239 with the Tate pairing",
      .security = Security::kBroken,
      .known_answer = "765177f5470f8a17ebe89866057c8b6c"};

  using Modulus = TernaryTrinomial<239, 24>;
  static constexpr int kB = -1;
  static constexpr uint64_t kCofactor = 1;
  static constexpr std::string_view kGenerator =
      "0200000000000000000000000000000000000000000000000000000000000000"
      "0000000000000000000000000000000003";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SS3_239_H_
