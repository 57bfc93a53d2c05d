// Multiples of a fixed base by Lim and Lee's comb with two tables: Algorithm
// 3.45 of Hankerson, Menezes and Vanstone's "Guide to Elliptic Curve
// Cryptography", which Ahmadi, Hankerson and Menezes use in Table 2.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_TWO_TABLE_COMB_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_TWO_TABLE_COMB_H_

#include <bit>
#include <span>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/base/big_uint.h"

namespace pairingd::core::ahm {

// A multiplier is written in `width` rows of d bits, and a column of them
// indexes a table. The second table, 2^e times the first for e = ceil(d / 2),
// takes the upper columns, which leaves e - 1 doublings and about d additions.
//
// `G` is a GroupLaw, or one of groups.h.
template <typename G>
class TwoTableComb {
  using Affine = typename G::Affine;
  using Projective = typename G::Projective;

 public:
  // For multipliers of at most `bits` bits. `width` is from 1 to 8.
  TwoTableComb(const Affine& base, int width, int bits) : width_(width) {
    ABSL_CHECK(1 <= width && width <= 8 && bits >= 1);
    columns_ = (bits + width - 1) / width;

    // For each row, the multiples at its columns 0 and e.
    std::vector<Projective> multiples;
    Projective multiple = G::ToProjective(base);
    for (int row = 0; row < width; ++row) {
      for (const int doublings : {half(), columns_ - half()}) {
        multiples.push_back(multiple);
        for (int i = 0; i < doublings; ++i) multiple = G::Double(multiple);
      }
    }
    const std::vector<Affine> teeth = Normalized(multiples);

    multiples.assign(2, G::Identity());
    for (unsigned column = 1; column < 1U << width; ++column) {
      const int row = std::countr_zero(column);
      for (int table = 0; table < 2; ++table) {
        multiples.push_back(G::Add(multiples[2 * (column - (1 << row)) + table],
                                   teeth[2 * row + table]));
      }
    }
    entries_ = Normalized(multiples);
  }

  Projective MultiplyVartime(const BigUint& k) const {
    ABSL_CHECK_LE(k.BitLength(), width_ * columns_);
    Projective sum = G::Identity();
    for (int i = half() - 1; i >= 0; --i) {
      if (i < half() - 1) sum = G::Double(sum);
      for (int table = 0; table < 2; ++table) {
        const int column = Column(k, i + table * half());
        if (column != 0) sum = G::Add(sum, entries_[2 * column + table]);
      }
    }
    return sum;
  }

 private:
  static std::vector<Affine> Normalized(std::span<const Projective> multiples) {
    std::vector<Affine> normalized(multiples.size());
    G::NormalizeAll(multiples, normalized);
    return normalized;
  }

  int half() const { return (columns_ + 1) / 2; }

  // Zero beyond the last.
  int Column(const BigUint& k, int i) const {
    int column = 0;
    for (int row = 0; i < columns_ && row < width_; ++row) {
      column |= k.Bit(row * columns_ + i) << row;
    }
    return column;
  }

  int width_;
  int columns_;
  // The two tables, interleaved.
  std::vector<Affine> entries_;
};

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_TWO_TABLE_COMB_H_
