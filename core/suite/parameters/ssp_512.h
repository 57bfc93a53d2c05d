// The curves y^2 = x^3 + kA x over F_kPrime. Each order is a prime factor of
// kPrime + 1.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SSP_512_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SSP_512_H_

#include <array>
#include <string_view>

#include "core/base/big_uint.h"
#include "core/base/encoding.h"

namespace pairingd::core {

// The least prime above pi 2^510 that is -1 modulo 12 r. The order is a Solinas
// prime, after Barreto, Kim, Lynn and Scott, section 5.2.
struct Ssp512Params {
  static constexpr BigUint kPrime = BigUint::FromHex(
      "c90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74020bbea63b139b22"
      "514a08798e3404ddef951abc095aeba9991d166a6404aa1313712c2d93de3c0b");
  static constexpr BigUint kOrder =
      (BigUint(1) << 159) + (BigUint(1) << 17) + 1;
  static constexpr int kA = 1;
  static constexpr std::string_view kGenerator =
      "0329c3b6f3717b9df16b4732a2cbf8a9a701c7482f06bd590966468aca104cdc"
      "ec96bc23abba8d5dfb1b61b36f2c27d46ce787a99981cbc4d91c593a71847f17"
      "71";
  static constexpr std::array kEncodings = {Encoding::kT2, Encoding::kFull};
};

// Likewise, above e 2^1534.
struct Ssp1536Params {
  static constexpr BigUint kPrime = BigUint::FromHex(
      "adf85458a2bb4a9aafdc5620273d3cf1d8b9c583ce2d3695a9e13641146433fb"
      "cc939dce249b3ef97d2fe363630c75d8f681b202aec4617ad3df1ed5d5fd6561"
      "2433f51f5f066ed0856365553ded1af3b557135e7f57c935984f0c70e0e68b77"
      "e2a689daf3efe8721df158a136ade73530acca4f483a797abc0ab182b324fb61"
      "d108a94bb2c8e3fbb96adab760d7f4681d4f42a3de394df4ae56ede76372bc5b"
      "4d88b53b6d20ff130d421132f0b7452d5d25784051230c1b346de3e1845f745f");
  static constexpr BigUint kOrder =
      (BigUint(1) << 255) + (BigUint(1) << 41) + 1;
  static constexpr int kA = -3;
  static constexpr std::string_view kGenerator =
      "03467df8e6ab06f44af3e64b6588b111dd621c25d245b52404c4f9b3c5849fde"
      "02260c21137bfde5fde7e1b2ad7df1b857dc41d7ab3301942178e0ec598da0c9"
      "568b6abba8af3dd6a7b9a27e32ca56a47a00f150236f343efcf5a9b01fc8fd88"
      "d79418599ad7c3f6034a8b21de4f23ce4c19cdaa10f6911c9e60058d10caa2aa"
      "d1930738c9fe36480755fc87bc2020cae9c95b80a0f7a0e0f069c3109b6e05aa"
      "ae59b7e6caa459c059e9ae4ac326a87c3d50ecd9c3e6e14c9166a147a6434cef"
      "0b";
  static constexpr std::array kEncodings = {Encoding::kT2, Encoding::kFull};
};

// RFC 6509, appendix A: parameter set 1.
struct Sakke1024Params {
  static constexpr BigUint kPrime = BigUint::FromHex(
      "997abb1f0a563fda65c61198dad0657a416c0ce19cb48261be9ae358b3e01a2e"
      "f40aab27e2fc0f1b228730d531a59cb0e791b39ff7c88a19356d27f4a666a6d0"
      "e26c6487326b4cd4512ac5cd65681ce1b6aff4a831852a82a7cf3c521c3c09aa"
      "9f94d6af56971f1ffce3e82389857db080c5df10ac7ace87666d807afea85feb");
  static constexpr BigUint kOrder = (kPrime + 1) >> 2;
  static constexpr int kA = -3;
  static constexpr std::string_view kGenerator =
      "0353fc09ee332c29ad0a7990053ed9b52a2b1a2fd60aec69c698b2f204b6ff7c"
      "bfb5edb6c0f6ce2308ab10db9030b09e1043d5f22cdb9dfa55718bd9e7406ce8"
      "909760af765dd5bccb337c86548b72f2e1a702c3397a60de74a7c1514dba6691"
      "0dd5cfb4cc80728d87ee9163a5b63f73ec80ec46c4967e0979880dc8abeae638"
      "95";
  static constexpr std::array kEncodings = {Encoding::kT2, Encoding::kFull,
                                            Encoding::kRfc6508};
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SSP_512_H_
