#include "core/papers/granger_page_stam/expansion.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "absl/log/absl_log.h"
#include "core/base/big_uint.h"

namespace pairingd::core::gps {
namespace {

int At(const Digits& digits, size_t i) {
  return i < digits.size() ? digits[i] : 0;
}

Digits Trimmed(Digits digits) {
  while (!digits.empty() && digits.back() == 0) digits.pop_back();
  return digits;
}

Digits Times(int factor, Digits digits) {
  for (int& digit : digits) digit *= factor;
  return digits;
}

// Clark and Liang's generalised non-adjacent form, in radix 3^kWidth: the
// digits of (radix + 1) k less those of k, shifted down by one.
template <int kWidth>
Digits Gnaf(const Digits& ternary) {
  static_assert(kWidth == 1 || kWidth == 2);
  constexpr int kRadix = kWidth == 1 ? 3 : 9;
  const auto digit = [&](size_t i) {
    return At(ternary, i) + (kWidth == 2 ? 3 * At(ternary, i + 1) : 0);
  };
  Digits gnaf(ternary.size() + kWidth + 1);
  int carry = 0;
  for (size_t i = 0; i < gnaf.size(); i += kWidth) {
    const int sum = digit(i) + digit(i + kWidth) + carry;
    carry = sum / kRadix;
    gnaf[i] = sum % kRadix - digit(i + kWidth);
  }
  return Trimmed(std::move(gnaf));
}

// Windows of up to three trits, taken from the top, that start and end with a
// trit other than zero.
Digits SlidingWindows(const Digits& ternary) {
  Digits windows(ternary.size());
  for (int high = static_cast<int>(ternary.size()) - 1; high >= 0; --high) {
    if (ternary[high] == 0) continue;
    int low = std::max(high - 2, 0);
    while (ternary[low] == 0) ++low;
    for (int i = high; i >= low; --i) {
      windows[low] = 3 * windows[low] + ternary[i];
    }
    high = low;
  }
  return Trimmed(std::move(windows));
}

// The ternary G-NAF of a number whose digits are in [-2, 4].
Digits GnafOfSum(const Digits& digits) {
  Digits ternary;
  ternary.reserve(digits.size() + 1);
  int carry = 0;
  for (const int digit : digits) {
    const int sum = digit + carry + 3;
    ternary.push_back(sum % 3);
    carry = sum / 3 - 1;
  }
  if (carry < 0) return Times(-1, GnafOfSum(Times(-1, digits)));
  ternary.push_back(carry);
  return Gnaf<1>(ternary);
}

// The paper reduces a lattice, but none is needed: s = -mu (q + 1) modulo the
// curve's order, so low + high s is (low - mu high) - mu high q.
Digits FrobeniusDigits(const Digits& ternary, CurveOrder order) {
  const size_t half = std::min<size_t>(order.log_s, ternary.size());
  const Digits high(ternary.begin() + half, ternary.end());
  Digits sum(ternary.begin(), ternary.begin() + half);
  sum.resize(std::max(half, high.size()));
  for (size_t i = 0; i < high.size(); ++i) sum[i] -= order.mu * high[i];

  const Digits k1 = GnafOfSum(sum);
  const Digits k2 = Times(-order.mu, Gnaf<1>(high));
  Digits joint(std::max(k1.size(), k2.size()));
  for (size_t i = 0; i < joint.size(); ++i) {
    joint[i] = JointDigit(At(k1, i), At(k2, i));
  }
  return joint;
}

}  // namespace

Digits TernaryVartime(BigUint k) {
  Digits ternary;
  while (k != 0) {
    const auto [third, trit] = BigUint::Divide(k, 3);
    ternary.push_back(static_cast<int>(trit.word(0)));
    k = third;
  }
  return ternary;
}

Digits ExpandVartime(Method method, const Digits& ternary, CurveOrder order) {
  switch (method) {
    case Method::kSignedTernary:
      return Gnaf<1>(ternary);
    case Method::kSignedNonary:
      return Gnaf<2>(ternary);
    case Method::kSlidingWindow:
      return SlidingWindows(ternary);
    case Method::kFrobenius:
      return FrobeniusDigits(ternary, order);
  }
  ABSL_LOG(FATAL) << "no such method: " << static_cast<int>(method);
}

}  // namespace pairingd::core::gps
