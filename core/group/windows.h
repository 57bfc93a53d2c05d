// What scalar multiplication with and without a table share: a window's row of
// small multiples of the base, and the digit that picks each lane's entry.

#ifndef PAIRINGD_CORE_GROUP_WINDOWS_H_
#define PAIRINGD_CORE_GROUP_WINDOWS_H_

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/algebra/field.h"
#include "core/base/double_buffer.h"
#include "core/base/lanes.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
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

// The sum over i of psi^i of `part(i)`.
template <PrimeOrderGroup G, typename Function>
typename G::Projective Horner(Function part) {
  DoubleBuffer<typename G::Projective> sum(part(G::kParts - 1));
  if constexpr (G::kParts > 1) {
    for (int i = G::kParts - 2; i >= 0; --i) {
      sum.Update([&] { return G::Add(part(i), G::Endomorphism(*sum)); });
    }
  }
  return *sum;
}

// Windows of `G`'s scalars in the base `kBase`. `G` is a PrimeOrderGroup, or
// the LoneForm of one.
template <typename G, int kBase>
class Windows {
  using Affine = typename G::Affine;
  using Projective = typename G::Projective;
  static constexpr int kLanes = G::Coordinate::kLanes;

 public:
  using Scalars = LanePointers<const Scalar, kLanes>;
  using DigitPerLane = LanePointers<const Digit, kLanes>;
  // The multiples of a base that the positive digits stand for.
  using Row = std::array<Affine, kBase / 2>;

  // All the digits of a scalar in each lane.
  class Digits {
   public:
    Digits(const Recoder& recoder, const Scalars& k)
        : recoder_(recoder), digits_(kLanes * recoder.size()) {
      const size_t size = recoder.size();
      for (int lane = 0; lane < kLanes; ++lane) {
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

  template <int kFactor = kBase>
  static Projective TimesBase(const Projective& p) {
    if constexpr (kFactor == 1) {
      return p;
    } else if constexpr (kFactor % 3 == 0) {
      return G::Triple(TimesBase<kFactor / 3>(p));
    } else {
      static_assert(kFactor % 2 == 0);
      return G::Double(TimesBase<kFactor / 2>(p));
    }
  }

  static void FillRow(const Affine& base, Row& row) {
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

  // Each lane's digit times the row's base. Reads every entry.
  static Affine Choose(const Row& row, const DigitPerLane& digits) {
    Affine entry = row[0];
    for (size_t i = 1; i < row.size(); ++i) {
      entry = G::Select(HasEntry(digits, i + 1), row[i], entry);
    }
    return ApplyDigit(entry, digits);
  }

  // Gives the chosen entry the digit's sign, or makes it the identity.
  static Affine ApplyDigit(const Affine& entry, const DigitPerLane& digits) {
    Mask negative;
    for (int lane = 0; lane < kLanes; ++lane) {
      negative |= Mask::InLane(lane, digits[lane]->negative);
    }
    Affine term = G::Negate(entry, negative);
    term.identity |= HasEntry(digits, 0);
    return term;
  }

  // About what `rows` rows and `steps` calls of TimesBase cost, in additions.
  // An entry costs three, with its share of the inversion. A step costs one a
  // bit, except in small characteristic, where it is nearly free.
  static constexpr int Cost(int rows, int steps) {
    const int step = G::Coordinate::kCharacteristic == kLargeCharacteristic
                         ? std::bit_width(unsigned{kBase - 1})
                         : 1;
    return 3 * rows * (kBase / 2) + steps * step;
  }

 private:
  static Mask HasEntry(const DigitPerLane& digits, uint64_t entry) {
    Mask mask;
    for (int lane = 0; lane < kLanes; ++lane) {
      mask |= Mask::InLane(lane, ZeroMask(digits[lane]->entry ^ entry));
    }
    return mask;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_WINDOWS_H_
