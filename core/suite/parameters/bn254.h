// BN254, Ethereum's alt_bn128, by default in the format of EIP-196 and EIP-197.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_BN254_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_BN254_H_

#include "core/curve/format/standard_formats.h"
#include "core/suite/parameters/block.h"

namespace pairingd::core {

struct Bn254Params {
  static constexpr SuiteDescription kDescription = {
      .name = "bn254",
      .description =
          "BN254 (alt_bn128) with the optimal ate pairing; about 100 bits",
      .security = Security::kLegacy,
      .known_answer = "19d0d4677e0646d15412a23b6364d100"};

  // The seed.
  static constexpr BigUint kX = 0x44e992b44a6909f1;
  static constexpr BigUint kPrime = BigUint::FromHex(
      "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47");

  // u^2 = -1 and xi = 9 + u.
  static constexpr int kBeta = -1;
  static constexpr int kXi = 9;
  // The curve is y^2 = x^3 + 3, and its twist y^2 = x^3 + 3 / xi.
  static constexpr int kB = 3;
  static constexpr bool kMTypeTwist = false;
  // No standard fixes the final exponent at (p^12 - 1) / r.
  static constexpr bool kNeedsExactExponent = false;

  using Format = Bn254Format;
  static constexpr std::string_view kG1 =
      "0000000000000000000000000000000000000000000000000000000000000001"
      "0000000000000000000000000000000000000000000000000000000000000002";
  static constexpr std::string_view kG2 =
      "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2"
      "1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed"
      "090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b"
      "12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa";
  static constexpr std::array kEncodings = {Encoding::kT6, Encoding::kFull,
                                            Encoding::kT2, Encoding::kGnark,
                                            Encoding::kArkworks};

  // The Z of RFC 9380's Shallue-van de Woestijne map to each group.
  static constexpr int kG1Z = 1;
  static constexpr int kG2Z = 1;
  static constexpr std::array kHashFunctions = {HashFunction::kSha256,
                                                HashFunction::kKeccak256};
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_BN254_H_
