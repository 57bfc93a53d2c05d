#include "core/group/recoder.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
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

constexpr int kMaxWords = Scalar::kMaxWords + 1;

BigUint Determinant(const Matrix& matrix);

// Of the first entry of `row`.
BigUint Cofactor(const Matrix& matrix, size_t row) {
  Matrix minor;
  for (size_t i = 0; i < matrix.size(); ++i) {
    if (i != row) minor.emplace_back(matrix[i].begin() + 1, matrix[i].end());
  }
  return row % 2 == 0 ? Determinant(minor) : -Determinant(minor);
}

BigUint Determinant(const Matrix& matrix) {
  BigUint sum = matrix.empty() ? 1 : 0;
  for (size_t i = 0; i < matrix.size(); ++i) {
    sum = sum + matrix[i][0] * Cofactor(matrix, i);
  }
  return sum;
}

BigUint Evaluate(const std::vector<BigUint>& polynomial, const BigUint& x,
                 const BigUint& r) {
  BigUint value;
  for (size_t i = polynomial.size(); i-- > 0;) {
    value = (value * x.SignedMod(r) + polynomial[i]).SignedMod(r);
  }
  return value;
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

Recoder::Recoder(const Order& order, const Split& split, int base)
    : base_(base),
      parts_(split.basis.size()),
      r_(order.value()),
      scalar_words_((r_ * 3).WordLength()),
      negated_basis_(split.basis) {
  ABSL_CHECK(base >= 2 && base <= 256 && parts_ <= kMaxParts);
  const BigUint determinant = Determinant(split.basis);
  BigUint longest;
  for (int i = 0; i < parts_; ++i) {
    ABSL_CHECK(Evaluate(split.basis[i], split.eigenvalue, r_) == 0);
    const BigUint cofactor = Cofactor(split.basis, i);
    coordinates_.push_back((cofactor.Abs() << (64 * scalar_words_ + 64)) /
                           determinant.Abs());
    if (cofactor.IsNegative() == determinant.IsNegative()) {
      for (BigUint& entry : negated_basis_[i]) entry = -entry;
    }
    BigUint column;
    for (const auto& row : split.basis) column = column + row[i].Abs();
    longest = std::max(longest, column);
  }

  // Rounding to the lattice leaves at most half of each row, and a hair more
  // because the coordinates are cut short.
  BigUint range = 1;
  for (; range < longest + (longest >> 60) + 3; ++windows_) {
    range = range * base;
  }
  part_words_ = range.WordLength();
  fraction_words_ = (range * range).WordLength();
  centre_ = range >> 1;
  fraction_unit_ = ((BigUint(1) << (64 * fraction_words_)) - 1) / range + 1;
  parity_offset_ =
      r_ - Evaluate(std::vector<BigUint>(parts_, 1), split.eigenvalue, r_);
}

void Recoder::Recode(const Scalar& k, std::span<Digit> digits) const {
  struct {
    uint64_t t[kMaxWords + 1];
    uint64_t scaled[2 * kMaxWords + 2];
    uint64_t parts[kMaxParts][kMaxWords];
  } s;
  const int n = scalar_words_;
  std::fill(std::copy_n(k.words.data(), std::min(n, Scalar::kMaxWords), s.t),
            s.t + n + 1, 0);
  if (base_ % 2 == 0) {
    // Odd digits make each part 2 t_i + 1, so split t = (k + offset) / 2.
    AddWords(s.t, parity_offset_.data(), n, s.t);
    MultiplyAddWords(r_.data(), n, ValueBarrier(s.t[0] & 1), s.t);
    for (int i = 0; i < n; ++i) s.t[i] = s.t[i] >> 1 | s.t[i + 1] << 63;
  }

  // Babai's rounding. The results are short, so low words are enough.
  for (int i = 0; i < parts_; ++i) {
    std::copy_n(centre_.data(), part_words_, s.parts[i]);
  }
  AddWords(s.parts[0], s.t, part_words_, s.parts[0]);
  for (int row = 0; row < parts_; ++row) {
    MultiplyWords(s.t, n, coordinates_[row].data(), n + 1, s.scaled);
    s.scaled[2 * n + 1] = 0;
    const uint64_t* const quotient = s.scaled + n + 1;
    // The compiler would branch on a factor that it knew to be 0 or 1.
    const uint64_t round_up = ValueBarrier(s.scaled[n] >> 63);
    for (int i = 0; i < parts_; ++i) {
      const uint64_t* const entry = negated_basis_[row][i].data();
      MultiplyAddWords(entry, part_words_, round_up, s.parts[i]);
      for (int j = 0; j < part_words_; ++j) {
        MultiplyAddWords(entry, part_words_ - j, quotient[j], s.parts[i] + j);
      }
    }
  }
  for (int i = 0; i < parts_; ++i) {
    CutIntoWindows(s.parts[i], digits.subspan(i * windows_, windows_));
  }
  Wipe(&s, sizeof(s));
}

void Recoder::CutIntoWindows(const uint64_t* part,
                             std::span<Digit> digits) const {
  const auto cut = [&](int j, uint64_t window) {
    const uint64_t centred = 2 * window - (base_ - 1);
    const uint64_t negative = WordMask(centred >> 63);
    const uint64_t magnitude = (centred ^ negative) - negative;
    digits[j] = {static_cast<uint8_t>((magnitude + 1) / 2),
                 static_cast<uint8_t>(negative & 1)};
  };
  if (std::has_single_bit<unsigned>(base_)) {
    const int bits = std::countr_zero<unsigned>(base_);
    for (int j = 0; j < windows_; ++j) {
      const int word = j * bits / 64;
      const uint64_t next = word + 1 < part_words_ ? part[word + 1] : 0;
      const Uint128 pair = Uint128{next} << 64 | part[word];
      cut(j, static_cast<uint64_t>(pair >> (j * bits % 64)) & (base_ - 1));
    }
    return;
  }
  // Division is not constant-time. Multiplying part / B^windows by B, again and
  // again, pushes the digits out of the top instead.
  uint64_t fraction[3 * kMaxWords];
  MultiplyWords(fraction_unit_.data(), fraction_words_, part, part_words_,
                fraction);
  for (int j = windows_ - 1; j >= 0; --j) {
    cut(j, MultiplyAddWords(fraction, fraction_words_, base_ - 1, fraction));
  }
  Wipe(fraction, fraction_words_ * sizeof(uint64_t));
}

}  // namespace pairingd::core
