// Variable-base scalar multiplication in any group, by interleaved windows. In
// the quotient group this is the exponentiation of Granger, Page and Stam,
// section 4.2, with regular digits and masked look-ups to make them
// constant-time.

#ifndef PAIRINGD_CORE_GROUP_VARIABLE_BASE_H_
#define PAIRINGD_CORE_GROUP_VARIABLE_BASE_H_

#include <array>
#include <cstddef>

#include "absl/log/absl_check.h"
#include "core/algebra/field.h"
#include "core/base/double_buffer.h"
#include "core/base/fast_path.h"
#include "core/base/secret.h"
#include "core/group/recoder.h"
#include "core/group/scalar.h"
#include "core/group/splitter.h"
#include "core/group/windows.h"

namespace pairingd::core {

template <PrimeOrderGroup G>
class VariableBaseMultiplier {
  using F = typename G::Coordinate;
  using Affine = typename G::Affine;
  using Projective = typename G::Projective;
  using W = Windows<G, G::kWindowBase>;

 public:
  explicit VariableBaseMultiplier(const Order& order)
      : recoder_(order, G::ScalarSplit(), G::kWindowBase) {
    ABSL_CHECK_EQ(recoder_.parts(), G::kParts);
  }

  const Splitter& splitter() const { return recoder_.splitter(); }

  // About how many additions a multiple takes.
  int cost() const { return W::Cost(1, recoder_.windows()) + recoder_.size(); }

  // k times `base`.
  Projective Multiply(const Affine& base, const typename W::Scalars& k) const {
    const typename W::Digits digits(recoder_, k);
    return Interleave<G, G::kParts>(
        base, [&](int part, int window) { return digits.At(part, window); });
  }

  // Whether the lanes can share out one multiplication.
  static constexpr bool kSpreads =
      G::kHasLoneForm ||
      (Shuffles<F> && G::kParts > 1 && F::kLanes >= G::kParts);

  // Multiply for one scalar, in lane 0. `base` is the same in all lanes.
  // Without a LoneForm, lane i takes part i of the scalar, so the parts' sums
  // are done side by side.
  Projective LoneMultiply(const Affine& base, const Scalar& k) const
    requires kSpreads
  {
    SecretVector<Digit> digits(recoder_.size());
    recoder_.Recode(k, digits);
    const auto digit = [&](int part, int window) {
      return &digits[part * recoder_.windows() + window];
    };
    if constexpr (G::kHasLoneForm) {
      NoteFastPath(FastPath::kLoneForm);
      using Form = typename G::LoneForm;
      return Form::To(Interleave<Form, G::kParts>(
          Form::From(base), [&](int part, int window) {
            return W::DigitPerLane::Broadcast(digit(part, window));
          }));
    } else {
      NoteFastPath(FastPath::kLoneParts);
      const Projective sums = Interleave<G, 1>(base, [&](int, int window) {
        typename W::DigitPerLane own;
        for (int lane = 0; lane < F::kLanes; ++lane) {
          own.lane[lane] = digit(lane % G::kParts, window);
        }
        return own;
      });
      return Horner<G>([&](int part) {
        std::array<int, F::kLanes> sources;
        sources.fill(part);
        return sums.Shuffle(sources);
      });
    }
  }

 private:
  // The sum of digits(part, window) B^window psi^part times `base`, over every
  // window and the first `kParts` parts.
  template <typename Law, int kParts, typename Digits>
  typename Law::Projective Interleave(const typename Law::Affine& base,
                                      Digits digits) const {
    using LawWindows = Windows<Law, G::kWindowBase>;
    std::array<typename LawWindows::Row, kParts> rows;
    LawWindows::FillRow(base, rows[0]);
    if constexpr (kParts > 1) {
      for (int part = 1; part < kParts; ++part) {
        for (size_t i = 0; i < rows[0].size(); ++i) {
          rows[part][i] = Law::Endomorphism(rows[part - 1][i]);
        }
      }
    }
    DoubleBuffer<typename Law::Projective> sum;
    const int top = recoder_.windows() - 1;
    for (int window = top; window >= 0; --window) {
      if (window < top) sum.Update([&] { return LawWindows::TimesBase(*sum); });
      for (int part = 0; part < kParts; ++part) {
        const auto term = LawWindows::Choose(rows[part], digits(part, window));
        sum.Update([&] {
          return window == top && part == 0 ? Law::ToProjective(term)
                                            : Law::Add(*sum, term);
        });
      }
    }
    return *sum;
  }

  Recoder recoder_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_VARIABLE_BASE_H_
