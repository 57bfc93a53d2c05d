// The statements of the paper's section 3, on every basis of its own search.

#include "core/papers/ahmadi/gauss_period.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "gtest/gtest.h"

namespace pairingd::core::ahm {

namespace {

bool IsPrime(int n) {
  for (int d = 2; d * d <= n; ++d) {
    if (n % d == 0) return false;
  }
  return n > 1;
}

int Negatives(const GaussPeriod::Matrix& matrix) {
  return std::ranges::count_if(
      matrix, [](const auto& entry) { return entry.second == -1; });
}

// Calls visit(m, T_0) for each prime m from k to 1000 with a basis of type k.
template <typename Visit>
void ForEachBasis(int k, Visit visit) {
  int bases = 0;
  for (int m = k + 1; m <= 1000; ++m) {
    if (!IsPrime(m) || !IsPrime(m * k + 1)) continue;
    if (const auto period = GaussPeriod::Create(m, k)) {
      SCOPED_TRACE(testing::Message() << "m = " << m << ", k = " << k);
      visit(m, period->MultiplicationMatrix());
      ++bases;
    }
  }
  EXPECT_GT(bases, 10);
}

// `matrix` plus `sign` times the identity.
GaussPeriod::Matrix AddIdentity(GaussPeriod::Matrix matrix, int m, int sign) {
  for (int i = 0; i < m; ++i) {
    int& entry = matrix[{i, i}];
    entry = (entry + sign + 4) % 3 - 1;
    if (entry == 0) matrix.erase({i, i});
  }
  return matrix;
}

TEST(GaussPeriodTest, RefusesWhatIsNoBasis) {
  EXPECT_FALSE(GaussPeriod::Create(17, 2));  // 35 is composite.
  EXPECT_FALSE(GaussPeriod::Create(6, 2));   // 3 has order 3 modulo 13.
  EXPECT_FALSE(GaussPeriod::Create(1, 2));   // r is the characteristic.
  EXPECT_FALSE(GaussPeriod::Create(0, 2));
}

TEST(GaussPeriodTest, LeastTypesAreAsPrinted) {
  for (const auto& [m, type] :
       {std::pair{239, 2}, {509, 2}, {317, 26}, {353, 14}}) {
    for (int k = 1; k <= type; ++k) {
      EXPECT_EQ(GaussPeriod::Create(m, k).has_value(), k == type) << m;
    }
  }
}

// For k = 2 and 4 the lower bounds are 3 m - 2 and Corollary 4's 5 m - 7.
TEST(GaussPeriodTest, Theorems2And3) {
  std::set<std::pair<int, int>> above_the_bound;
  for (int k = 2; k <= 26; k += 2) {
    ForEachBasis(k, [&](int m, const GaussPeriod::Matrix& matrix) {
      const int half = k / 2 - 1;
      const int lower[] = {m * k - 1 - half * (k - 1),
                           (k + 1) * m - k - 1 - half * (k - 2),
                           (k + 1) * m - k - half * (k - 1)};
      const int complexity = matrix.size();
      EXPECT_LE(complexity, k % 3 == 0 ? m * k - 1 : (k + 1) * m - k);
      EXPECT_GE(complexity, lower[k % 3]);
      if (complexity > lower[k % 3]) above_the_bound.insert({m, k});
    });
  }
  const std::set<std::pair<int, int>> printed = {
      {17, 14}, {53, 20}, {31, 22}, {103, 24}};
  EXPECT_EQ(above_the_bound, printed);
}

TEST(GaussPeriodTest, Theorem5ForType2) {
  ForEachBasis(2, [](int m, const GaussPeriod::Matrix& matrix) {
    EXPECT_EQ(Negatives(matrix), 1);
    const GaussPeriod::Matrix q = AddIdentity(matrix, m, -1);
    EXPECT_EQ(q.size(), 2 * m - 1);
    EXPECT_EQ(Negatives(q), 0);
  });
}

TEST(GaussPeriodTest, Theorem5ForType4) {
  ForEachBasis(4, [](int m, const GaussPeriod::Matrix& matrix) {
    EXPECT_EQ(Negatives(matrix), m);
    const GaussPeriod::Matrix q = AddIdentity(matrix, m, 1);
    EXPECT_EQ(q.size(), 4 * m - 4);
    EXPECT_EQ(Negatives(q), 3);
  });
}

}  // namespace

}  // namespace pairingd::core::ahm
