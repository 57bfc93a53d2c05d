// A proof, run as a test, that unreduced sums never overflow.
//
// Constant-time code performs the same operations on every input. So a field
// that tracks worst cases instead of values checks all inputs in one run. The
// served kernels track nothing.

#ifndef PAIRINGD_CORE_ALGEBRA_GROWTH_H_
#define PAIRINGD_CORE_ALGEBRA_GROWTH_H_

#include <algorithm>
#include <cstdint>

#include "absl/log/absl_check.h"

namespace pairingd::core {

// The IFMA kernel makes a sum positive by adding this many times p, except
// for a product in a narrow field.
inline constexpr int kWideBias = 1024;

// The worst case in the IFMA kernel, where one count bounds both limbs and
// value. A number is a sum of at most `added` basic terms, less at most
// `subtracted`. The basic terms are reduced elements, or for a wide number
// their products.
template <bool kTracked>
struct Growth {
  Growth operator+(Growth b) const {
    return {added + b.added, subtracted + b.subtracted};
  }
  Growth operator-() const { return {subtracted, added}; }
  Growth Union(Growth b) const {
    return {std::max(added, b.added), std::max(subtracted, b.subtracted)};
  }
  void CheckTotal(int64_t limit) const {
    ABSL_CHECK_LE(added + subtracted, limit) << "unreduced sum too large";
  }
  // A sum of reduced elements, each between -p/4 and 5p/4, is within `limit` p
  // of zero.
  void CheckValue(int64_t limit) const {
    ABSL_CHECK_LE(4 * std::max(added, subtracted) + added + subtracted,
                  4 * limit)
        << "unreduced sum too large";
  }
  void CheckEachSide(int64_t limit) const {
    ABSL_CHECK_LE(std::max(added, subtracted), limit)
        << "unreduced sum too large";
  }

  bool operator==(const Growth&) const = default;

  int64_t added = 1;
  int64_t subtracted = 0;
};

template <>
struct Growth<false> {
  Growth operator+(Growth /*b*/) const { return {}; }
  Growth operator-() const { return {}; }
  Growth Union(Growth /*b*/) const { return {}; }
  void CheckTotal(int64_t /*limit*/) const {}
  void CheckValue(int64_t /*limit*/) const {}
  void CheckEachSide(int64_t /*limit*/) const {}
};

// The worst case in a kernel with little headroom, where a carry shortens the
// limbs and leaves the value. Each is bounded in size, in the kernel's units.
template <bool kTracked>
struct Magnitude {
  // Of a sum or a difference.
  Magnitude operator+(Magnitude b) const {
    return {limb + b.limb, value + b.value};
  }
  Magnitude Union(Magnitude b) const {
    return {std::max(limb, b.limb), std::max(value, b.value)};
  }

  // Of a difference in which the terms of `b` cancel. A product's `value` is
  // the sum of those of its terms, multiplied out. The limbs need not cancel,
  // since a carry may have come between.
  Magnitude Without(Magnitude b) const {
    ABSL_CHECK_GE(value, b.value) << "these terms cannot cancel";
    return {limb + b.limb, value - b.value};
  }

  bool operator==(const Magnitude&) const = default;

  double limb = 0;
  double value = 0;
};

template <>
struct Magnitude<false> {
  Magnitude operator+(Magnitude /*b*/) const { return {}; }
  Magnitude Union(Magnitude /*b*/) const { return {}; }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_GROWTH_H_
