// y^2 = x^3 - 3 x over the least prime above e 2^1534 that is -1 modulo 12 r.
// The order is a Solinas prime, after Barreto, Kim, Lynn and Scott,
// section 5.2.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SSP_1536_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SSP_1536_H_

#include "core/suite/parameters/block.h"

namespace pairingd::core {

struct Ssp1536Params {
  static constexpr SuiteDescription kDescription = {
      .name = "ssp-1536",
      .description =
          "Supersingular curve over a 1536-bit prime field with the Tate "
          "pairing; "
          "at most 128 bits",
      .security = Security::kRecommended,
      .known_answer = "ee9c0a25243d643e81f44969231a6651"};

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

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SSP_1536_H_
