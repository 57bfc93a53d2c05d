// López and Dahab's comb, at width 3 in characteristic 3 (Ahmadi, Hankerson and
// Menezes, sections 2.1 and 4.1). One factor indexes a table of the other.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_COMB_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_COMB_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/papers/ahmadi/trit_vector.h"

namespace pairingd::core::ahm {

// The products u b for the 27 polynomials u of degree below 3, cut to the
// length of b.
template <int kWords>
class CombTable {
  using Vector = TritVector<kWords>;

 public:
  // Entry kZero + u(3) is that of u. Half of them are negations.
  explicit CombTable(const Vector& b) {
    entries_[kZero] = {};
    Set(1, b);
    for (int high = 1; 3 * high < kZero; ++high) {
      const Vector shifted =
          entries_[kZero + high].template Slice<64 * kWords>(-1);
      Set(3 * high - 1, shifted - b);
      Set(3 * high, shifted);
      Set(3 * high + 1, shifted + b);
    }
  }

  // The entry of the lowest three trits of `u`.
  const Vector& LookUpVartime(TritWord u) const {
    static constexpr std::array<uint8_t, 8> kAtThree = {0, 1,  3,  4,
                                                        9, 10, 12, 13};
    return entries_[kZero + kAtThree[u.plus & 7] - kAtThree[u.minus & 7]];
  }

 private:
  static constexpr int kZero = 13;

  void Set(int at_three, const Vector& product) {
    entries_[kZero + at_three] = product;
    entries_[kZero - at_three] = -product;
  }

  std::array<Vector, 27> entries_;
};

// Words `kFirst` to `kFirst + kCount - 1` of a b, and no work for the others.
// The top two trits of `b` are zero, unless they are beyond those words.
template <int kFirst, int kCount, int kA, int kB>
TritVector<kCount> CombVartime(const TritVector<kA>& a,
                               const TritVector<kB>& b) {
  // The shifts come to 63 places, so only one lower word reaches the result.
  constexpr int kLowest = std::max(kFirst - 1, 0);
  constexpr int kEnd = kFirst + kCount;
  const CombTable<kB> table(b);
  TritVector<kEnd - kLowest> sum = {};
  for (int column = 63; column >= 0; column -= 3) {
    sum = sum.template Slice<64 * (kEnd - kLowest)>(-3);
#pragma unroll
    for (int i = 0; i < kA; ++i) {
      const TritVector<kB>& row = table.LookUpVartime(a.word[i] >> column);
#pragma unroll
      for (int j = 0; j < kB; ++j) {
        if (kLowest <= i + j && i + j < kEnd) {
          sum.word[i + j - kLowest] += row.word[j];
        }
      }
    }
  }
  return sum.template Slice<64 * kCount>(64 * (kFirst - kLowest));
}

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_COMB_H_
