// The curve over F_3^313 of Yoshitomi et al.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SS3_313_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SS3_313_H_

#include "core/suite/parameters/ss3.h"

namespace pairingd::core {

template <>
struct Ss3Params<313> {
  static constexpr SuiteDescription kDescription = {
      .name = "ss3-313",
      .description = "Supersingular curve over F_3^313 with the Tate pairing",
      .security = Security::kBroken,
      .known_answer = "577566919b19783b62333d96e958a537"};

  using Modulus = TernaryTrinomial<313, 126>;
  static constexpr int kB = 1;
  static constexpr uint64_t kCofactor = uint64_t{7} * 37561 * 477013;
  static constexpr std::array<BigUint, 2> kRelation = {
      BigUint::FromHex(
          "263f83fe4feaac9b04dc81cb235793c5a3fc2845feb6db654579c0bed5"),
      BigUint::FromHex(
          "10e39eb7608b3222670237a8102f6aca3ef2303cff8cddf489d461097c")};
  static constexpr std::string_view kGenerator =
      "021729e51413f07e0892346a80bfca21bff12b685a6fdd657f632eb16632a04f"
      "5500d59ee16c3ceb47d2d8e571d2d7e008e2c50270768700d5c81f8ea7ee5775";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SS3_313_H_
