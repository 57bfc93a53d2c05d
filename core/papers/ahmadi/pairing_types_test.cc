// Every method of Table 2 against the vectors, in each group where it runs.

#include "core/papers/ahmadi/pairing_types.h"

#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "core/base/big_uint.h"
#include "core/papers/ahmadi/short_multiplier.h"
#include "core/papers/ahmadi/window_naf.h"
#include "gtest/gtest.h"
#include "tests/support/vectors.h"

namespace pairingd::core::ahm {

namespace {

using Strings = std::vector<std::string>;

struct Case {
  std::unique_ptr<PairingType> (*create)();
  int radix;
  // The first is the paper's choice for a multiplier of full length.
  std::vector<Method> methods;
  // The paper's A and M, with the squares that it counts.
  int addition_cost;
  int product_cost;
};

class PairingTypeTest : public testing::TestWithParam<Case> {
 protected:
  static bool IsIdentity(const std::string& point) { return point.size() == 1; }

  std::string Multiple(const std::string& point, const BigUint& k,
                       Method method) const {
    return type_->MultiplyVartime(point, {&k, 1}, method).results[0];
  }
  std::string Power(const std::string& value, const BigUint& k,
                    Method method) const {
    return type_->PowerVartime(value, {&k, 1}, method).results[0];
  }

  const std::unique_ptr<PairingType> type_ = GetParam().create();
  const test::SuiteVectors vectors_ = test::LoadVectors(type_->suite());
  const std::vector<Method> methods_ = GetParam().methods;
};

TEST_P(PairingTypeTest, PairsAsTheVectors) {
  EXPECT_TRUE(type_->order() == BigUint::FromBytes(vectors_.order));
  EXPECT_EQ(type_->generator(), vectors_.g1);
  int checked = 0;
  for (const test::PairVector& pair : vectors_.pair) {
    if (IsIdentity(pair.g1) || IsIdentity(pair.g2)) continue;
    for (const bool fixed : {false, true}) {
      EXPECT_EQ(type_->PairVartime(pair.g1, pair.g2, fixed).results[0],
                pair.value.full);
    }
    ++checked;
  }
  EXPECT_GE(checked, 3);
}

TEST_P(PairingTypeTest, MultipliesAsTheVectors) {
  ASSERT_FALSE(vectors_.multiply.empty());
  for (const test::MultiplyVector& known : vectors_.multiply) {
    for (const Method method : methods_) {
      if (method.kind == Method::kLucas) continue;
      EXPECT_EQ(Multiple(known.point, BigUint::FromBytes(known.scalar), method),
                known.result)
          << method.kind << " at width " << method.width;
    }
  }
}

TEST_P(PairingTypeTest, PowersAsTheVectors) {
  ASSERT_FALSE(vectors_.blind.empty());
  for (const test::BlindVector& known : vectors_.blind) {
    // With the identity, the pairing is 1 like its power.
    const std::string value =
        IsIdentity(known.g1) || IsIdentity(known.g2)
            ? known.value.full
            : type_->PairVartime(known.g1, known.g2, false).results[0];
    for (const Method method : methods_) {
      EXPECT_EQ(Power(value, BigUint::FromBytes(known.exponent), method),
                known.value.full)
          << method.kind << " at width " << method.width;
    }
  }
}

// Near the order, the last addition meets equal and opposite operands.
TEST_P(PairingTypeTest, MultiplesRepeatAfterTheOrder) {
  std::vector<BigUint> first;
  std::vector<BigUint> second;
  for (int i = 0; i <= 64; ++i) {
    first.push_back(type_->order() + i - 32);
    second.push_back(i < 32 ? first.back() + type_->order() * 6 : i - 32);
  }
  EXPECT_EQ(type_->MultiplyVartime(vectors_.g1, first, methods_[0]).results,
            type_->MultiplyVartime(vectors_.g1, second, methods_[0]).results);
}

TEST_P(PairingTypeTest, ShortMultipliersCommuteWithThePairing) {
  const test::PairVector& pair = vectors_.pair[1];
  const BigUint k = ShortMultiplierVartime(pair.value.t2.substr(1, 32));
  for (const Method method : methods_) {
    if (method.kind == Method::kLucas) continue;
    EXPECT_EQ(type_->PairVartime(Multiple(pair.g1, k, method), pair.g2, false)
                  .results,
              Strings{Power(pair.value.full, k, method)});
  }
}

// Where two multipliers differ in one more non-zero digit, and in nothing else.
TEST_P(PairingTypeTest, AnAdditionCostsWhatThePaperStates) {
  const BigUint sparse = BigUint::Power(GetParam().radix, 20);
  const auto cost = [&](auto run, const std::string& base, const BigUint& k) {
    const OperationCounts work = (*type_.*run)(base, {&k, 1}, methods_[0]).work;
    const bool free_squares = type_->suite() == "ss2-1223";
    return work.products + (free_squares ? 0 : work.squarings);
  };
  const auto step = [&](auto run, const std::string& base) {
    return cost(run, base, sparse + 1) - cost(run, base, sparse);
  };
  EXPECT_EQ(step(&PairingType::MultiplyVartime, vectors_.g1),
            GetParam().addition_cost);
  EXPECT_EQ(step(&PairingType::PowerVartime, vectors_.pair[0].value.full),
            GetParam().product_cost);
}

INSTANTIATE_TEST_SUITE_P(
    , PairingTypeTest,
    testing::Values(
        Case{CreateTypeI,
             2,
             {{Method::kNaf, 5},
              {Method::kTwoTableComb, 5},
              {Method::kTwoTableComb, 1},
              {Method::kLucas}},
             11,
             3},
        Case{CreateTypeII, 2, {{Method::kNaf, 5}, {Method::kNaf, 2}}, 9, 9},
        Case{CreateTypeIII,
             3,
             {{Method::kNaf, 4}, {Method::kNaf, 3}, {Method::kNaf, 2}},
             9,
             18}),
    [](const auto& info) { return std::string(info.index + 1, 'I'); });

TEST(ShortMultiplierTest, IsFromOneToAllOnes) {
  EXPECT_TRUE(ShortMultiplierVartime(std::string(32, 0)) == 1);
  EXPECT_TRUE(ShortMultiplierVartime(std::string(32, '\xff')) ==
              (BigUint(1) << 256) - 1);
}

}  // namespace

}  // namespace pairingd::core::ahm
