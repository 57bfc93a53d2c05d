// The four ways in which Granger, Page and Stam write an exponent (section 4).
// All of this takes variable time.

#ifndef PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_EXPANSION_H_
#define PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_EXPANSION_H_

#include <vector>

#include "core/base/big_uint.h"

namespace pairingd::core::gps {

enum class Method {
  kSignedTernary = 1,
  kSignedNonary = 2,
  kSlidingWindow = 3,
  kFrobenius = 4,
};

inline constexpr Method kMethods[] = {
    Method::kSignedTernary, Method::kSignedNonary, Method::kSlidingWindow,
    Method::kFrobenius};

// Element i is the coefficient of 3^i, and the last is not zero.
using Digits = std::vector<int>;

// A curve of order q + 1 + mu 3^log_s.
struct CurveOrder {
  int log_s;
  int mu;
};

// The digit of Method 4 that stands for i + j q, where i and j are in [-2, 2].
// Negating it negates both.
constexpr int JointDigit(int i, int j) { return i + 5 * j; }

// `k` in digits 0, 1 and 2, the form in which the methods take an exponent.
Digits TernaryVartime(BigUint k);

// The same exponent in the digits of `method`:
//
//   1  from -2 to 2; about a half are not zero
//   2  from -8 to 8, at even places only; about four fifths of those
//   3  from 1 to 26, and not multiples of 3
//   4  half as many JointDigits, for the same number modulo the curve's order;
//      about three quarters are not zero
Digits ExpandVartime(Method method, const Digits& ternary, CurveOrder order);

}  // namespace pairingd::core::gps

#endif  // PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_EXPANSION_H_
