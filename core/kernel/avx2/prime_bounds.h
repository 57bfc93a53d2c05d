// The overflow proof of the `avx2` kernel: the limits within which carries.h
// and products.h are exact, and the worst cases of their results. Include
// between PAIRINGD_BEGIN_AVX2 and PAIRINGD_END_AVX2.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_PRIME_BOUNDS_H_
#define PAIRINGD_CORE_KERNEL_AVX2_PRIME_BOUNDS_H_

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "absl/log/absl_check.h"
#include "core/algebra/growth.h"
#include "core/base/big_uint.h"
#include "core/kernel/avx2/float_state.h"
#include "core/kernel/avx2/limbs.h"
#include "core/kernel/avx2/prime_layout.h"

namespace pairingd::core {

// Each function dies unless its operands suit the operation of that name, and
// returns the bounds of the result. Sizes here leave out a limb's weight. The
// `limb` of an element bounds all its limbs but the top one, and that of a
// product all its columns. A `value` is in units of p, or of p^2 for a product.
template <const BigUint& kPrime>
class Avx2Bounds {
  using Layout = Avx2Layout<kPrime>;
  static constexpr int kLimbs = Layout::kLimbs;
  using Bound = Magnitude<true>;
  using Element = Avx2Limbs<Avx2Doubles, kLimbs, true>;
  using Wide = Avx2Limbs<Avx2Words, 2 * kLimbs, true>;

  static constexpr double kRadix = Layout::Weight(1);
  // The largest column, and a digit with the carry from such a column.
  static constexpr double kMaxColumn = 0x1p62;
  static constexpr double kShort = kRadix / 2 + kMaxColumn / kRadix + 1;
  // p / R, which is what a value of 1 puts in the top limb.
  static constexpr double kTop =
      1 / (Layout::kReciprocal * Layout::Weight(kLimbs - 1));
  // Covers terms too small to name, and the rounding of these very bounds.
  static constexpr double kSlack = 0x1p-10;

 public:
  // A constant, or what is loaded or reduced.
  static constexpr Bound kReduced = {kShort, 1};

  [[gnu::noinline]] static Bound Carry(const Element& a) {
    Check(a);
    return {kShort, a.growth.value};
  }

  [[gnu::noinline]] static Bound Tighten(const Element& a) {
    Check(a);
    const double quotient = Size(a, kLimbs - 1) / kTop + 0.5 + kSlack;
    for (int i = 0; i < kLimbs; ++i) {
      CheckLimb(Size(a, i) + quotient * Size(Layout::kMinusP, i));
    }
    return {kShort, 0.5 + kSlack};
  }

  [[gnu::noinline]] static Bound Multiply(const Element& a, const Element& b) {
    Check(a);
    Check(b);
    double largest = 0;
    for (int k = 0; k < 2 * kLimbs - 1; ++k) {
      double chain = 0;
      for (int i = std::max(k - kLimbs + 1, 0); i <= k && i < kLimbs; ++i) {
        chain += Size(a, i) * Size(b, k - i);
      }
      largest = std::max(largest, ColumnOf(chain));
    }
    return {largest, a.growth.value * b.growth.value};
  }

  [[gnu::noinline]] static Bound Reduce(const Wide& wide) {
    Check(wide);
    // Follow Avx2Products::Quotient. A ratio has its own relative error, and
    // each operation adds that of its result.
    const double next = wide.growth.limb / kTop;
    double sums[2] = {0, next};
    double rounded = 2 * next;
    for (int i = 0; i < kLimbs - 1; ++i) {
      const double term = kShort * std::abs(Layout::kRows[i].ratio);
      sums[i % 2] += term;
      rounded += term + sums[i % 2];
    }
    const double top = wide.growth.value * kTop + next + 1;
    const double quotient = top + sums[0] + sums[1] + 1;
    rounded += sums[0] + sums[1] + top + quotient;
    ABSL_CHECK_LT(quotient, 0x1p51) << "unreduced product too large";
    ABSL_CHECK_LE(0.5 + rounded * Layout::kRatioError + kSlack, kReduced.value)
        << "unreduced product too large: " << wide.growth.value << " p^2";

    for (int j = 0; j < kLimbs; ++j) {
      double chain = 0;
      for (int i = 0; i < kLimbs; ++i) {
        chain += (i + 1 < kLimbs ? kShort : quotient) *
                 Size(Layout::kRows[i].limbs, j);
      }
      ABSL_CHECK_LE(wide.growth.limb + ColumnOf(chain) + kShort, kMaxColumn)
          << "unreduced product's columns too large";
    }
    return kReduced;
  }

 private:
  static double Size(const typename Layout::Limbs& constant, int i) {
    return std::abs(constant[i]) / Layout::Weight(i);
  }

  // The top limb is the value less the other limbs.
  static double Size(const Element& a, int i) {
    if (i + 1 < kLimbs) return a.growth.limb;
    return a.growth.value * kTop + a.growth.limb / (kRadix - 1) + 1;
  }

  static void CheckLimb(double size) {
    ABSL_CHECK_LT(size, 0x1p53) << "unreduced sum too large";
  }

  // Bounds a column, given the sum of the sizes of a chain's products. Both of
  // its halves must stay within the reach of their Rounder.
  static double ColumnOf(double chain) {
    constexpr double kLow = kLimbs * kRadix / 2;
    static_assert(kLow <= 0x1p51);
    const double high = chain / kRadix + kLimbs;
    ABSL_CHECK_LE(high, 0x1p51) << "an operand needs a carry";
    return kLow + high;
  }

  // The rest holds the run's own numbers to what the proof says of all runs.

  // A changed flag would show a denormal, an overflow or a NaN.
  static void CheckFloatState() {
    ABSL_CHECK_EQ(Avx2FloatState::Current(), Avx2FloatState::kKernelState)
        << "outside a FieldScope, or a floating-point exception";
  }

  static void Check(const Element& a) {
    CheckFloatState();
    for (int i = 0; i < kLimbs; ++i) {
      CheckLimb(Size(a, i));
      for (int lane = 0; lane < 4; ++lane) {
        const double size = std::abs(a.limb[i][lane]) * (1 / Layout::Weight(i));
        ABSL_CHECK(size <= Size(a, i) && size == std::floor(size))
            << "a limb is beyond its bound, or no integer";
      }
    }
  }

  static void Check(const Wide& wide) {
    CheckFloatState();
    for (int lane = 0; lane < 4; ++lane) {
      double value = 0;
      for (const Avx2Words& columns : wide.limb) {
        const auto column = static_cast<int64_t>(columns[lane]);
        ABSL_CHECK_LE(std::abs(column), wide.growth.limb);
        value = value / kRadix + static_cast<double>(column);
      }
      ABSL_CHECK_LE(std::abs(value) * kRadix / (kTop * kTop),
                    wide.growth.value + kSlack)
          << "a product is beyond its bound";
    }
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX2_PRIME_BOUNDS_H_
