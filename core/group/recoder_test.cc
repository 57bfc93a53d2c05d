#include "core/group/recoder.h"

#include <random>
#include <set>
#include <string>
#include <vector>

#include "core/base/big_uint.h"
#include "core/group/scalar.h"
#include "core/group/splitter.h"
#include "gtest/gtest.h"

namespace pairingd::core {

namespace {

// Recodes k, and checks that the digits are in the table and add up to it.
void ExpectRecoded(const Recoder& recoder, const BigUint& r,
                   const BigUint& eigenvalue, int base, const BigUint& k) {
  std::vector<Digit> digits(recoder.size());
  recoder.Recode({k.ToLimbs<Scalar::kMaxWords>()}, digits);
  BigUint sum;
  for (int i = recoder.parts() - 1; i >= 0; --i) {
    BigUint part;
    for (int j = recoder.windows() - 1; j >= 0; --j) {
      const Digit digit = digits[i * recoder.windows() + j];
      ASSERT_LE(digit.entry, base / 2);
      ASSERT_TRUE(base % 2 == 1 || digit.entry != 0);
      const BigUint size = base % 2 == 0 ? 2 * digit.entry - 1 : digit.entry;
      part = base * part + (digit.negative ? -size : size);
    }
    sum = (sum * eigenvalue + part).SignedMod(r);
  }
  ASSERT_TRUE(sum == k) << "base " << base << ", low word " << k.word(0);
}

// r = x^4 - x^2 + 1, with x as the eigenvalue.
Split Quartic(const BigUint& x) {
  return Split::FromRelation(x, {x, -BigUint(1), 0, 0}, {-1, 0, 1, 0});
}

TEST(RecoderTest, EveryScalarOfASmallOrder) {
  const BigUint r = 601;
  for (const Split& split :
       {Split::Whole(r), Quartic(5), Quartic(-BigUint(5)),
        Split::FromRelation(-BigUint(25), {25, 1}, {-1, -1})}) {
    for (const int base : {2, 3, 9, 16, 27, 32}) {
      const Recoder recoder(Order(r), split, base);
      for (int k = 0; k < r; ++k) {
        ASSERT_NO_FATAL_FAILURE(
            ExpectRecoded(recoder, r, split.eigenvalue, base, k));
      }
    }
  }
}

TEST(RecoderTest, EdgeAndRandomScalarsOfLargeOrders) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (const BigUint& x : {-BigUint(0xd201000000010000), BigUint(~uint64_t{0}),
                           (BigUint(1) << 305) + 1}) {
    const BigUint r = x * x * (x * x - 1) + 1;
    std::vector<BigUint> scalars = {0, 1, r >> 1, (r >> 1) + 1, r - 2, r - 1};
    while (scalars.size() < 50) {
      std::string bytes(r.ByteLength() + 8, 0);
      for (char& byte : bytes) byte = static_cast<char>(random());
      scalars.push_back(BigUint::FromBytes(bytes) % r);
    }
    for (const Split& split : {Split::Whole(r), Quartic(x)}) {
      for (const int base : {16, 27, 32}) {
        const Recoder recoder(Order(r), split, base);
        for (const BigUint& k : scalars) {
          ASSERT_NO_FATAL_FAILURE(
              ExpectRecoded(recoder, r, split.eigenvalue, base, k));
        }
      }
    }
  }
}

TEST(RecoderTest, Bls12381TakesAQuarterOfTheWindows) {
  const BigUint x = -BigUint(0xd201000000010000);
  const Order order(x * x * (x * x - 1) + 1);
  EXPECT_EQ(Recoder(order, Split::Whole(order.value()), 16).windows(), 64);
  EXPECT_EQ(Recoder(order, Quartic(x), 16).windows(), 16);
}

TEST(SplitterTest, PartsThatItSeparatesGiveDifferentScalars) {
  // r = x^4 - x^2 + 1 for x = 9.
  const Order order(6481);
  const Splitter splitter(order,
                          Split::FromRelation(-BigUint(81), {81, 1}, {-1, -1}));
  ASSERT_TRUE(splitter.Separates(6));
  std::set<BigUint> scalars;
  for (int i = 0; i < 1 << 12; ++i) {
    scalars.insert(splitter.Join({i % 64, i / 64}));
  }
  EXPECT_EQ(scalars.size(), 1 << 12);
  // There are fewer scalars than such pairs of parts.
  EXPECT_FALSE(splitter.Separates(7));
  // A sublattice lacks the short vectors that would make two scalars equal.
  EXPECT_FALSE(
      Splitter(order, Split::FromRelation(-BigUint(81), {4 * 81, 4}, {-1, -1}))
          .Separates(7));
}

TEST(RecoderDeathTest, RefusesTheSplitOfAnotherOrder) {
  EXPECT_DEATH(Recoder(Order(607), Quartic(5), 16), "Join");
}

}  // namespace

}  // namespace pairingd::core
