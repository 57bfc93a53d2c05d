// The isogenies of RFC 9380's maps to BLS12-381 (section 8.8), as Sswu takes
// them. A kernel is the roots of x_den in the RFC's appendix E.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_BLS12_381_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_BLS12_381_H_

#include <array>

#include "core/base/big_uint.h"
#include "core/curve/hash/sswu.h"

namespace pairingd::core {

// Of degree 11.
struct Bls12381G1Isogeny {
  static constexpr GaussianInteger kA = {BigUint::FromHex(
      "00144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac"
      "98936f8da0e0f97f5cf428082d584c1d")};
  static constexpr GaussianInteger kB = {BigUint::FromHex(
      "12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef5"
      "5a23215a316ceaa5d1cc48e98e172be0")};
  static constexpr GaussianInteger kZ = {11};
  static constexpr std::array<GaussianInteger, 5> kKernel = {{
      {BigUint::FromHex(
          "010ef325dd1e98bdf0d97a4c6b7f968ed7f31f2fbff088acb39d5319cfc261ea"
          "18773405f325612742f0c5d90634bcf4")},
      {BigUint::FromHex(
          "0d7f2d0d03ae035321eed4c1479d13251abf0e9a96479623eb5380b575e31985"
          "1fb5e5a8b43b9c1a46880f54bf2b2f7c")},
      {BigUint::FromHex(
          "105249b4cac630ce5aa18e6c1189a18c82019b4e12e491fbac012c259ca3a67f"
          "638560b8bb416af02a4724385ed0fc8e")},
      {BigUint::FromHex(
          "140d41735b10ce710727cd9356905701a2b866b803baa468948b7f423ddcc560"
          "c9a8f1cd5f8ed4297c37464fb8bfe4a7")},
      {BigUint::FromHex(
          "1665a9c648e78314490a94f654d9b1039ab85847223bfaed9aa54f0f07736d12"
          "2d1ceca1ac0e9123e753fde16e97c3d7")},
  }};
  static constexpr GaussianInteger kScale = {11};
};

// Of degree 3.
struct Bls12381G2Isogeny {
  static constexpr GaussianInteger kA = {0, 240};
  static constexpr GaussianInteger kB = {1012, 1012};
  static constexpr GaussianInteger kZ = {-BigUint(2), -BigUint(1)};
  static constexpr std::array<GaussianInteger, 1> kKernel = {
      {{-BigUint(6), 6}}};
  static constexpr GaussianInteger kScale = {-BigUint(3)};
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_BLS12_381_H_
