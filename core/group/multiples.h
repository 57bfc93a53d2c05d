// Secret multiples in any group, with and without a table of the base. In the
// quotient group these are the powers of Granger, Page and Stam, section 4.2,
// with regular digits and masked look-ups to make them constant-time.

#ifndef PAIRINGD_CORE_GROUP_MULTIPLES_H_
#define PAIRINGD_CORE_GROUP_MULTIPLES_H_

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "absl/log/absl_check.h"
#include "core/common/lanes.h"
#include "core/common/mask.h"
#include "core/common/secret.h"
#include "core/field/field.h"
#include "core/group/group_law.h"
#include "core/group/recoder.h"
#include "core/group/scalar.h"

namespace pairingd::core {

// A group of prime order, and how to cut up its scalars. A digit base is a
// product of twos and threes; threes need `G::Triple`. With more than one part,
// `G::Endomorphism` applies the split's psi to either form of an element.
template <typename G>
concept PrimeOrderGroup = GroupLaw<G> && requires {
  { G::kParts } -> std::convertible_to<int>;
  { G::ScalarSplit() } -> std::same_as<Split>;
  // The digit bases without a table and with one.
  { G::kWindowBase } -> std::convertible_to<int>;
  { G::kTableBase } -> std::convertible_to<int>;
};

template <PrimeOrderGroup G>
class Multiples {
  using F = typename G::Coordinate;
  using Affine = typename G::Affine;
  using Projective = typename G::Projective;

 public:
  using Scalars = LanePointers<const Scalar, F::kLanes>;

  explicit Multiples(const Order& order)
      : window_recoder_(order, G::ScalarSplit(), G::kWindowBase),
        table_recoder_(order, G::ScalarSplit(), G::kTableBase) {
    ABSL_CHECK_EQ(table_recoder_.parts(), G::kParts);
  }

  // k times `base`, by interleaved windows.
  Projective Multiply(const Affine& base, const Scalars& k) const {
    const LaneDigits digits(window_recoder_, k);
    std::array<Row<G::kWindowBase>, G::kParts> rows;
    FillRow<G::kWindowBase>(base, rows[0]);
    if constexpr (G::kParts > 1) {
      for (int part = 1; part < G::kParts; ++part) {
        for (size_t i = 0; i < rows[0].size(); ++i) {
          rows[part][i] = G::Endomorphism(rows[part - 1][i]);
        }
      }
    }
    Projective sum;
    const int top = window_recoder_.windows() - 1;
    for (int window = top; window >= 0; --window) {
      if (window < top) sum = TimesBase<G::kWindowBase>(sum);
      for (int part = 0; part < G::kParts; ++part) {
        const Affine term = Choose(rows[part], digits.At(part, window));
        sum = window == top && part == 0 ? G::ToProjective(term)
                                         : G::Add(sum, term);
      }
    }
    return sum;
  }

  // A table has a row for each window: the positive digits' multiples of
  // B^window times the base. One table serves every part of the split.
  static constexpr size_t kRowWords = G::kTableBase / 2 * G::kWords;
  int table_rows() const { return table_recoder_.windows(); }

  // Writes the first entry of every row.
  void StartTable(const Affine& base, const WordsOut<F>& table) const {
    SecretVector<Projective> firsts = {G::ToProjective(base)};
    firsts.reserve(table_rows());
    while (firsts.size() < table_rows()) {
      firsts.push_back(TimesBase<G::kTableBase>(firsts.back()));
    }
    SecretVector<Affine> normalized(firsts.size());
    G::NormalizeAll(firsts, normalized);
    for (int i = 0; i < table_rows(); ++i) {
      G::Store(normalized[i], table + i * kRowWords);
    }
  }

  // Writes the rest of a row. Rows are independent, so one table fills lanes.
  static void FinishRow(const WordsOut<F>& words) {
    WordsIn<F> first;
    for (int lane = 0; lane < F::kLanes; ++lane) first.lane[lane] = words[lane];
    Row<G::kTableBase> row;
    FillRow<G::kTableBase>(G::Load(first, Mask::None()), row);
    for (size_t i = 1; i < row.size(); ++i) {
      G::Store(row[i], words + i * G::kWords);
    }
  }

  // k times the base of `table`, which is not the identity, with no doublings.
  Projective Multiply(const WordsIn<F>& table, const Scalars& k) const {
    const LaneDigits digits(table_recoder_, k);
    std::array<Projective, G::kParts> sums;
    for (int window = 0; window < table_rows(); ++window) {
      Chosen chosen;
      Scan(table + window * kRowWords, digits, window, chosen);
      for (int part = 0; part < G::kParts; ++part) {
        const Affine term = ApplyDigit(
            G::Load(WordsIn<F>::Strided(chosen[part], G::kWords), Mask::None()),
            digits.At(part, window));
        sums[part] =
            window == 0 ? G::ToProjective(term) : G::Add(sums[part], term);
      }
    }
    if constexpr (G::kParts > 1) {
      for (int part = G::kParts - 1; part > 0; --part) {
        sums[part - 1] = G::Add(sums[part - 1], G::Endomorphism(sums[part]));
      }
    }
    return sums[0];
  }

  // About how many multiples repay a table, counting in additions. An entry
  // costs three, with its share of the inversion. A step of the base costs one
  // a bit, except in small characteristic, where it is nearly free.
  int TablePayoff() const {
    const auto cost = [](int base, int rows, int steps) {
      const int bits = std::bit_width(static_cast<unsigned>(base - 1));
      return 3 * rows * (base / 2) + (F::kCharacteristic == kLargeCharacteristic
                                          ? steps * bits
                                          : steps);
    };
    const int saving = cost(G::kWindowBase, 1, window_recoder_.windows()) +
                       window_recoder_.size() - table_recoder_.size();
    return 1 + cost(G::kTableBase, table_rows(), table_rows()) / saving;
  }

 private:
  template <int kBase>
  using Row = std::array<Affine, kBase / 2>;
  using DigitPerLane = LanePointers<const Digit, F::kLanes>;

  class LaneDigits {
   public:
    LaneDigits(const Recoder& recoder, const Scalars& k)
        : recoder_(recoder), digits_(F::kLanes * recoder.size()) {
      const size_t size = recoder.size();
      for (int lane = 0; lane < F::kLanes; ++lane) {
        recoder.Recode(*k[lane], {digits_.data() + lane * size, size});
      }
    }

    DigitPerLane At(int part, int window) const {
      return DigitPerLane::Strided(&digits_[part * recoder_.windows() + window],
                                   recoder_.size());
    }

   private:
    const Recoder& recoder_;
    SecretVector<Digit> digits_;
  };

  template <int kBase>
  static Projective TimesBase(const Projective& p) {
    if constexpr (kBase == 1) {
      return p;
    } else if constexpr (kBase % 3 == 0) {
      return G::Triple(TimesBase<kBase / 3>(p));
    } else {
      static_assert(kBase % 2 == 0);
      return G::Double(TimesBase<kBase / 2>(p));
    }
  }

  // The multiples of `base` that the positive digits stand for.
  template <int kBase>
  static void FillRow(const Affine& base, Row<kBase>& row) {
    std::array<Projective, kBase / 2> multiples;
    multiples[0] = G::ToProjective(base);
    const Projective twice = G::Double(multiples[0]);
    for (size_t i = 1; i < multiples.size(); ++i) {
      if constexpr (kBase % 2 == 0) {
        multiples[i] =
            i == 1 ? G::Add(twice, base) : G::Add(twice, multiples[i - 1]);
      } else {
        multiples[i] = i == 1 ? twice : G::Add(multiples[i - 1], base);
      }
    }
    row[0] = base;
    G::NormalizeAll(std::span(multiples).subspan(1), std::span(row).subspan(1));
  }

  static Mask HasEntry(const DigitPerLane& digits, uint64_t entry) {
    Mask mask;
    for (int lane = 0; lane < F::kLanes; ++lane) {
      mask |= Mask::InLane(lane, ZeroMask(digits[lane]->entry ^ entry));
    }
    return mask;
  }

  // Gives the chosen entry the digit's sign, or makes it the identity.
  static Affine ApplyDigit(const Affine& entry, const DigitPerLane& digits) {
    Mask negative;
    for (int lane = 0; lane < F::kLanes; ++lane) {
      negative |= Mask::InLane(lane, digits[lane]->negative);
    }
    Affine term = G::Negate(entry, negative);
    term.identity |= HasEntry(digits, 0);
    return term;
  }

  // Each lane's digit times the row's base. Reads every entry.
  static Affine Choose(std::span<const Affine> row,
                       const DigitPerLane& digits) {
    Affine entry = row[0];
    for (size_t i = 1; i < row.size(); ++i) {
      entry = G::Select(HasEntry(digits, i + 1), row[i], entry);
    }
    return ApplyDigit(entry, digits);
  }

  // For each part and lane, the words of one entry.
  using Chosen = uint64_t[G::kParts][F::kLanes * G::kWords];

  // Chooses from stored rows, which differ from lane to lane. One reading of
  // every entry serves all the parts.
  [[gnu::noinline]] static void Scan(const WordsIn<F>& row,
                                     const LaneDigits& digits, int window,
                                     Chosen& chosen) {
    // A run of words that the compiler keeps in whatever registers there are.
    constexpr int kRun = std::min<int>(8, std::bit_floor(unsigned{G::kWords}));
    using Run = uint64_t __attribute__((vector_size(8 * kRun)));
    constexpr int kEntries = G::kTableBase / 2;
    for (int lane = 0; lane < F::kLanes; ++lane) {
      int64_t masks[G::kParts][kEntries];
      for (int part = 0; part < G::kParts; ++part) {
        const int64_t entry =
            ValueBarrier(digits.At(part, window)[lane]->entry);
        for (int i = 0; i < kEntries; ++i) {
          masks[part][i] = ((entry ^ (i + 1)) - 1) >> 63;
        }
      }
      MemoryBarrier(masks);
      for (int at = 0; at < G::kWords; at += kRun) {
        // The last run may overlap the one before.
        const int first = std::min(at, G::kWords - kRun);
        Run sums[G::kParts] = {};
#pragma unroll 4
        for (int i = 0; i < kEntries; ++i) {
          Run run;
          std::memcpy(&run, row[lane] + i * G::kWords + first, sizeof(run));
          for (int part = 0; part < G::kParts; ++part) {
            sums[part] |= run & static_cast<uint64_t>(masks[part][i]);
          }
        }
        for (int part = 0; part < G::kParts; ++part) {
          std::memcpy(chosen[part] + lane * G::kWords + first, &sums[part],
                      sizeof(Run));
        }
      }
    }
  }

  Recoder window_recoder_;
  Recoder table_recoder_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_MULTIPLES_H_
