#include "core/papers/granger_page_stam/expansion.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <random>

namespace pairingd::core::gps {
namespace {

// The curves over F_3^7, with 2187 + 1 +- 81 points.
constexpr int64_t kQ = 2187;
constexpr int kLogS = 4;

template <typename ValueOfDigit>
int64_t Sum(const Digits& digits, ValueOfDigit value) {
  int64_t sum = 0;
  for (size_t i = digits.size(); i-- > 0;) sum = 3 * sum + value(digits[i], i);
  return sum;
}

TEST(ExpansionTest, Methods1To3KeepEverySmallExponent) {
  for (int k = 0; k < 3 * kQ; ++k) {
    const Digits ternary = TernaryVartime(k);
    const auto expect = [&](Method method, auto is_allowed) {
      const Digits digits = ExpandVartime(method, ternary, {kLogS, 1});
      EXPECT_TRUE(digits.empty() || digits.back() != 0) << k;
      EXPECT_EQ(k, Sum(digits, [&](int digit, size_t place) {
                  EXPECT_TRUE(digit == 0 || is_allowed(digit, place)) << k;
                  return digit;
                }));
    };
    expect(Method::kSignedTernary,
           [](int digit, size_t /*place*/) { return std::abs(digit) <= 2; });
    expect(Method::kSignedNonary, [](int digit, size_t place) {
      return std::abs(digit) <= 8 && place % 2 == 0;
    });
    expect(Method::kSlidingWindow, [](int digit, size_t /*place*/) {
      return 0 < digit && digit < 27 && digit % 3 != 0;
    });
  }
}

TEST(ExpansionTest, Method4HalvesEverySmallExponent) {
  for (const int mu : {1, -1}) {
    const int64_t order = kQ + 1 + mu * 81;
    for (int k = 0; k < order; ++k) {
      const Digits digits =
          ExpandVartime(Method::kFrobenius, TernaryVartime(k), {kLogS, mu});
      ASSERT_LE(digits.size(), kLogS + 2) << k;
      const int64_t sum = Sum(digits, [](int digit, size_t /*place*/) {
        EXPECT_LE(std::abs(digit), JointDigit(2, 2));
        const int j = (digit + JointDigit(2, 2)) / 5 - 2;
        return digit - JointDigit(0, j) + j * kQ;
      });
      ASSERT_EQ((sum - k) % order, 0) << k;
    }
  }
}

TEST(ExpansionTest, TakesTheStatedProductsForEachTrit) {
  constexpr int kTrits = 200'000;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  Digits ternary(kTrits, 1);
  for (int i = 0; i < kTrits - 1; ++i) ternary[i] = random() % 3;
  const auto density = [&](Method method) {
    const Digits digits = ExpandVartime(method, ternary, {kTrits / 2, 1});
    return 1.0 * (digits.size() - std::ranges::count(digits, 0)) / kTrits;
  };
  EXPECT_NEAR(density(Method::kSignedTernary), 1.0 / 2, 0.005);
  EXPECT_NEAR(density(Method::kSignedNonary), 4.0 / 5 / 2, 0.005);
  // Three trits for a window, and on average half a zero before the next.
  EXPECT_NEAR(density(Method::kSlidingWindow), 1 / 3.5, 0.005);
  EXPECT_NEAR(density(Method::kFrobenius), 3.0 / 8, 0.005);
}

}  // namespace
}  // namespace pairingd::core::gps
