// Itoh and Tsujii's inversion along a short addition chain (Ahmadi, Hankerson
// and Menezes, section 4.3). TernaryField::Inverse follows the bits of m - 1
// instead, as section 2.3 does, and takes two products more in these fields.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_CHAIN_INVERSE_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_CHAIN_INVERSE_H_

#include <algorithm>
#include <array>
#include <cstddef>

namespace pairingd::core::ahm {

// The paper's chain for m - 1. Each entry is the one before it plus an earlier
// or the same one.
template <int kM>
constexpr auto InversionChain() {
  if constexpr (kM == 239) {
    return std::array{1, 2, 3, 6, 8, 14, 28, 56, 112, 224, 238};
  } else {
    static_assert(kM == 509);
    return std::array{1, 2, 4, 8, 12, 24, 28, 56, 112, 224, 252, 504, 508};
  }
}

// a^(3^m - 2), in any basis. `cube(x, n)` is x^(3^n). It takes constant time
// if `multiply` and `cube` do.
template <int kM, typename Element, typename Multiply, typename Cube>
Element ChainInverse(const Element& a, Multiply multiply, Cube cube) {
  static constexpr auto kChain = InversionChain<kM>();
  // a^(3^k - 1), for each k of the chain.
  std::array<Element, kChain.size()> powers;
  powers[0] = multiply(a, a);
  for (size_t i = 1; i < kChain.size(); ++i) {
    const int step = kChain[i] - kChain[i - 1];
    const size_t other = std::ranges::find(kChain, step) - kChain.begin();
    powers[i] = multiply(cube(powers[i - 1], step), powers[other]);
  }
  return multiply(cube(powers.back(), 1), a);
}

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_CHAIN_INVERSE_H_
