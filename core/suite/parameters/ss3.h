// The curves y^2 = x^3 - x + b of the suites ss3-m. Those with b = -1, and m =
// 97, are from Granger, Page and Stam; m = 167 and 313 from Yoshitomi et al.;
// and m = 509 from Ahmadi, Hankerson and Menezes.
//
// A generator is the cofactor times a point of sign 0, the one with the least x
// that does not give the identity. ternary_subgroup.h explains `kRelation`.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SS3_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SS3_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "core/algebra/ternary_modulus.h"
#include "core/base/big_uint.h"

namespace pairingd::core {

template <int kM>
struct Ss3Params;

template <>
struct Ss3Params<79> {
  using Modulus = TernaryTrinomial<79, 26>;
  static constexpr int kB = -1;
  static constexpr uint64_t kCofactor = 1;
  static constexpr std::string_view kGenerator =
      "0200000000000000000000000000000015";
};

template <>
struct Ss3Params<97> {
  using Modulus = TernaryTrinomial<97, 12>;
  static constexpr int kB = 1;
  static constexpr uint64_t kCofactor = 7;
  static constexpr std::string_view kGenerator =
      "02017c6e3a002932bfa07f67e04ceb989fd74ce751";
};

template <>
struct Ss3Params<163> {
  using Modulus = TernaryTrinomial<163, 80>;
  static constexpr int kB = -1;
  static constexpr uint64_t kCofactor = 1;
  static constexpr std::string_view kGenerator =
      "0200000000000000000000000000000000000000000000000000000000000000"
      "0003";
};

template <>
struct Ss3Params<167> {
  using Modulus = TernaryTrinomial<167, 96>;
  static constexpr int kB = 1;
  static constexpr uint64_t kCofactor = 7;
  static constexpr std::string_view kGenerator =
      "030223793c6d33d7bec1b8d08d5bb6d9c30c98746d56eb3d541930e9030c9ac7"
      "a574b9";
};

template <>
struct Ss3Params<193> {
  using Modulus = TernaryTrinomial<193, 12>;
  static constexpr int kB = -1;
  static constexpr uint64_t kCofactor = 1;
  static constexpr std::string_view kGenerator =
      "0200000000000000000000000000000000000000000000000000000000000000"
      "0000000000000009";
};

template <>
struct Ss3Params<239> {
  using Modulus = TernaryTrinomial<239, 24>;
  static constexpr int kB = -1;
  static constexpr uint64_t kCofactor = 1;
  static constexpr std::string_view kGenerator =
      "0200000000000000000000000000000000000000000000000000000000000000"
      "0000000000000000000000000000000003";
};

template <>
struct Ss3Params<313> {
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

template <>
struct Ss3Params<353> {
  using Modulus = TernaryTrinomial<353, 142>;
  static constexpr int kB = -1;
  static constexpr uint64_t kCofactor = 1;
  static constexpr std::string_view kGenerator =
      "0200000000000000000000000000000000000000000000000000000000000000"
      "0000000000000000000000000000000000000000000000000000000000000000"
      "0000000000000003";
};

template <>
struct Ss3Params<509> {
  using Modulus = TernaryPentanomial509;
  static constexpr int kB = 1;
  static constexpr uint64_t kCofactor = 7;
  static constexpr std::string_view kGenerator =
      "0344956630a98928c7692a5f05756c766d345d5a94d97895de884f485db560a1"
      "c6395364169d5f740c844bd47fc33ce8e9308ed8c7978b83576223ae7496b14b"
      "3fb39d49c74069aa50a2777027ea713c64e2748b0c387528253a688ad2542755"
      "788a2f6785e36a";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SS3_H_
