#include "core/group/splitter.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/base/words.h"
#include "core/group/scalar.h"

namespace pairingd::core {

namespace {

using Matrix = std::vector<std::vector<BigUint>>;

BigUint Determinant(const Matrix& matrix);

BigUint Cofactor(Matrix matrix, int row, int column) {
  matrix.erase(matrix.begin() + row);
  for (auto& entries : matrix) entries.erase(entries.begin() + column);
  return (row + column) % 2 == 0 ? Determinant(matrix) : -Determinant(matrix);
}

BigUint Determinant(const Matrix& matrix) {
  BigUint sum = matrix.empty() ? 1 : 0;
  for (size_t i = 0; i < matrix.size(); ++i) {
    sum = sum + matrix[i][0] * Cofactor(matrix, i, 0);
  }
  return sum;
}

}  // namespace

Split Split::FromRelation(const BigUint& eigenvalue,
                          const std::vector<BigUint>& relation,
                          const std::vector<int>& top_power) {
  Split split = {eigenvalue, {relation}};
  while (split.basis.size() < relation.size()) {
    const std::vector<BigUint>& last = split.basis.back();
    std::vector<BigUint> row(last.size());
    for (size_t i = 0; i < row.size(); ++i) {
      const BigUint factor =
          top_power[i] < 0 ? -BigUint(-top_power[i]) : BigUint(top_power[i]);
      row[i] = last.back() * factor + (i > 0 ? last[i - 1] : 0);
    }
    split.basis.push_back(row);
  }
  return split;
}

Splitter::Splitter(const Order& order, const Split& split)
    : r_(order.value()),
      eigenvalue_(split.eigenvalue.SignedMod(r_)),
      scalar_words_((r_ * 3).WordLength()),
      negated_basis_(split.basis) {
  ABSL_CHECK_LE(parts(), kMaxParts);
  const BigUint determinant = Determinant(split.basis);
  BigUint longest_column;
  BigUint longest_cofactors;
  for (int i = 0; i < parts(); ++i) {
    ABSL_CHECK(Join(split.basis[i]) == 0);
    const BigUint first = Cofactor(split.basis, i, 0);
    coordinates_.push_back((first.Abs() << (64 * scalar_words_ + 64)) /
                           determinant.Abs());
    if (first.IsNegative() == determinant.IsNegative()) {
      for (BigUint& entry : negated_basis_[i]) entry = -entry;
    }
    BigUint column;
    BigUint cofactors;
    for (int j = 0; j < parts(); ++j) {
      column = column + split.basis[j][i].Abs();
      cofactors = cofactors + Cofactor(split.basis, i, j).Abs();
    }
    longest_column = std::max(longest_column, column);
    longest_cofactors = std::max(longest_cofactors, cofactors);
  }
  // Rounding to the lattice leaves at most half of each row, and a hair more
  // because the coordinates are cut short.
  range_ = longest_column + (longest_column >> 60) + 3;
  // By Cramer's rule, a shorter vector has no coordinate as large as 1.
  if (determinant.Abs() == r_) shortest_ = r_ / longest_cofactors;
}

BigUint Splitter::Join(const std::vector<BigUint>& parts) const {
  BigUint value;
  for (size_t i = parts.size(); i-- > 0;) {
    value = (value * eigenvalue_ + parts[i]).SignedMod(r_);
  }
  return value;
}

bool Splitter::Separates(int bits) const {
  return shortest_.BitLength() > bits;
}

// Babai's rounding. The results are short, so low words are enough.
void Splitter::AddParts(const uint64_t* k, int words, uint64_t* parts) const {
  const int n = scalar_words_;
  uint64_t scaled[2 * kMaxWords];
  AddWords(parts, k, words, parts);
  for (size_t row = 0; row < coordinates_.size(); ++row) {
    MultiplyWords(k, n, coordinates_[row].data(), n + 1, scaled);
    scaled[2 * n + 1] = 0;
    const uint64_t* const quotient = scaled + n + 1;
    // The compiler would branch on a factor that it knew to be 0 or 1.
    const uint64_t round_up = ValueBarrier(scaled[n] >> 63);
    uint64_t* part = parts;
    for (const BigUint& entry : negated_basis_[row]) {
      MultiplyAddWords(entry.data(), words, round_up, part);
      for (int j = 0; j < words; ++j) {
        MultiplyAddWords(entry.data(), words - j, quotient[j], part + j);
      }
      part += words;
    }
  }
  Wipe(scaled, 2 * (n + 1) * sizeof(uint64_t));
}

}  // namespace pairingd::core
