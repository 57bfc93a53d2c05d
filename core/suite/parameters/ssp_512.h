// y^2 = x^3 + x over the least prime above pi 2^510 that is -1 modulo 12 r. The
// order is a Solinas prime, after Barreto, Kim, Lynn and Scott, section 5.2.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SSP_512_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SSP_512_H_

#include "core/suite/parameters/block.h"

namespace pairingd::core {

struct Ssp512Params {
  static constexpr SuiteDescription kDescription = {
      .name = "ssp-512",
      .description =
          "Supersingular curve over a 512-bit prime field with the Tate "
          "pairing",
      .security = Security::kBroken,
      .known_answer = "5383fe89028ba935f65fa8987dd45422"};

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

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SSP_512_H_
