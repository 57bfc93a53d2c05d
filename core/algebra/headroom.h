// Carries, for a field whose products take only small sums as operands.
//
// Such a field declares `kHeadroom`: it can multiply a sum of g reduced
// elements by a sum of g' if g g' is at most that. A formula marks the sums
// that would be too large, and the overflow proof of growth.h confirms that no
// mark is missing. In every other field the marks compile to nothing.
//
// The avx512 kernel's narrow fields limit each operand apart, and declare ample
// headroom so that they heed Tighten.
//
// With the least headroom, 4, these are the limits in the sextic tower:
//
//   Fp     g g' <= 4
//   Fp2    g g' <= 2, and g = 1 for a square
//   Fp6    g <= 2 on the left, and g' = 1 on the right
//   Fp12   g = g' = 1

#ifndef PAIRINGD_CORE_ALGEBRA_HEADROOM_H_
#define PAIRINGD_CORE_ALGEBRA_HEADROOM_H_

#include "core/algebra/linear.h"

namespace pairingd::core {

template <typename F>
concept HasLimitedHeadroom = F::kHeadroom > 0;

// The `kHeadroom` of `F`, or zero if it has none.
template <typename F>
inline constexpr int kHeadroomOf = 0;
template <HasLimitedHeadroom F>
inline constexpr int kHeadroomOf<F> = F::kHeadroom;

// Room for any product of two sums of a few terms.
inline constexpr int kAmpleHeadroom = 80;

// Makes a sum of a few terms count as one, unless the headroom is ample.
template <typename F>
const F& Carry(const F& a [[clang::lifetimebound]]) {
  return a;
}
template <HasLimitedHeadroom F>
  requires(F::kHeadroom < kAmpleHeadroom)
F Carry(const F& a) {
  return a.Carried();
}

// The same for a sum of many terms, or one that feeds back into itself. This
// also takes off a multiple of p, and costs a third more.
template <typename F>
const F& Tighten(const F& a [[clang::lifetimebound]]) {
  return a;
}
template <HasLimitedHeadroom F>
F Tighten(const F& a) {
  return a.WeakReduce();
}

// Tighten(Linear<Out>(...)), with no copy where there is nothing to tighten.
template <typename Out, typename... Arguments>
[[gnu::always_inline]] inline Out TightLinear(const Arguments&... arguments) {
  if constexpr (HasLimitedHeadroom<Out>) {
    return Linear<Out>(arguments...).WeakReduce();
  } else {
    return Linear<Out>(arguments...);
  }
}

// sums - a - b, where `sums` is a product of sums and `a` and `b` are two of
// the terms that it multiplies out to, as in Karatsuba's method. The overflow
// proof then knows that those cancel.
template <typename T>
[[gnu::always_inline]] inline T CrossTerms(const T& sums, const T& a,
                                           const T& b) {
  if constexpr (requires { sums.Without(a); }) {
    return sums.Without(a).Without(b);
  } else {
    return sums - a - b;
  }
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_HEADROOM_H_
