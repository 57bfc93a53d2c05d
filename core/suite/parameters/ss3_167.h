// The curve over F_3^167 of Yoshitomi et al.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SS3_167_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SS3_167_H_

#include "core/suite/parameters/ss3.h"

namespace pairingd::core {

template <>
struct Ss3Params<167> {
  static constexpr SuiteDescription kDescription = {
      .name = "ss3-167",
      .description = "Supersingular curve over F_3^167 with the Tate pairing",
      .security = Security::kBroken,
      .known_answer = "b410fae4295a3d3c0d6862366f7cf860"};

  using Modulus = TernaryTrinomial<167, 96>;
  static constexpr int kB = 1;
  static constexpr uint64_t kCofactor = 7;
  static constexpr std::string_view kGenerator =
      "030223793c6d33d7bec1b8d08d5bb6d9c30c98746d56eb3d541930e9030c9ac7"
      "a574b9";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SS3_167_H_
