// López and Dahab's comb at width 4 in F_2^m, the product that Ahmadi,
// Hankerson and Menezes set beside their ternary one in Table 1.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_BINARY_COMB_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_BINARY_COMB_H_

#include <array>
#include <cstdint>

namespace pairingd::core::ahm {

// `F` is a BinaryField of one lane, which does the reduction.
template <typename F>
F BinaryCombProductVartime(const F& a, const F& b) {
  constexpr int kWords = F::kWords;
  static_assert(F::kBits + 3 <= 64 * kWords);

  // u b, for the polynomials u of degree below 4.
  std::array<std::array<uint64_t, kWords>, 16> table;
  table[0] = {};
  b.Store({table[1].data()});
  for (int u = 2; u < 16; u += 2) {
    uint64_t carry = 0;
    for (int i = 0; i < kWords; ++i) {
      table[u][i] = table[u / 2][i] << 1 | carry;
      table[u + 1][i] = table[u][i] ^ table[1][i];
      carry = table[u / 2][i] >> 63;
    }
  }

  std::array<uint64_t, kWords> teeth;
  a.Store({teeth.data()});
  std::array<uint64_t, 2 * kWords> sum = {};
  for (int column = 60; column >= 0; column -= 4) {
    std::array<const uint64_t*, kWords> rows;
    for (int i = 0; i < kWords; ++i) {
      rows[i] = table[teeth[i] >> column & 15].data();
    }
    // A word at a time, from the top, so that each is stored once.
#pragma unroll
    for (int k = 2 * kWords - 1; k >= 0; --k) {
      uint64_t word = sum[k] << 4 | (k > 0 ? sum[k - 1] >> 60 : 0);
#pragma unroll
      for (int i = 0; i < kWords; ++i) {
        if (i <= k && k - i < kWords) word ^= rows[i][k - i];
      }
      sum[k] = word;
    }
  }
  return F::Reduce(F::Wide::Load({sum.data()}));
}

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_BINARY_COMB_H_
