// The BN curve of SM9, China's standard for identity-based cryptography.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SM9_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SM9_H_

#include "core/curve/format/standard_formats.h"
#include "core/suite/parameters/block.h"

namespace pairingd::core {

struct Sm9Params {
  static constexpr SuiteDescription kDescription = {
      .name = "sm9",
      .description = "SM9's BN curve with its R-ate pairing; about 100 bits",
      .security = Security::kLegacy,
      .known_answer = "a1a6dd325bd7b406df0a4f0d7c383705"};

  // The seed.
  static constexpr BigUint kX = 0x600000000058f98a;
  static constexpr BigUint kPrime = BigUint::FromHex(
      "b640000002a3a6f1d603ab4ff58ec74521f2934b1a7aeedbe56f9b27e351457d");

  // u^2 = -2 and xi = u.
  static constexpr int kBeta = -2;
  static constexpr int kXi = 0;
  // The curve is y^2 = x^3 + 5, and its twist y^2 = x^3 + 5 xi.
  static constexpr int kB = 5;
  static constexpr bool kMTypeTwist = true;
  // The standard's R-ate pairing is the optimal ate pairing, with the final
  // exponent (p^12 - 1) / r.
  static constexpr bool kNeedsExactExponent = true;

  using Format = Sm9Format;
  static constexpr std::string_view kG1 =
      "0293de051d62bf718ff5ed0704487d01d6e1e4086909dc3280e8c4e4817c66dddd";
  static constexpr std::string_view kG2 =
      "0385aef3d078640c98597b6027b441a01ff1dd2c190f5e93c454806c11d8806141"
      "3722755292130b08d2aab97fd34ec120ee265948d19c17abf9b7213baf82d65b";
  static constexpr std::array kEncodings = {Encoding::kT6, Encoding::kFull,
                                            Encoding::kT2, Encoding::kSm9};

  // The Z of RFC 9380's Shallue-van de Woestijne map to each group.
  static constexpr int kG1Z = -1;
  static constexpr int kG2Z = 1;
  static constexpr std::array kHashFunctions = {HashFunction::kSha256};
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SM9_H_
