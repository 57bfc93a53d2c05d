#include "core/papers/barreto/methods.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/algebra/ternary_modulus.h"
#include "core/base/big_uint.h"
#include "core/kernel/kernel.h"
#include "core/kernel/portable/ternary_field.h"
#include "core/papers/barreto/ternary.h"
#include "core/papers/counting_field.h"
#include "gtest/gtest.h"
#include "tests/support/vectors.h"

namespace pairingd::core::bkls {
namespace {

const std::string_view kIdentity("\0", 1);

struct Case {
  std::string_view suite;
  bool avx512;
};

class MethodsTest : public testing::TestWithParam<Case> {
 protected:
  void SetUp() override {
    if (GetParam().avx512 && !CpuRuns(Kernel::kAvx512)) GTEST_SKIP();
    vectors_ = test::LoadVectors(GetParam().suite);
  }

  static Methods MethodsOn(const Operands& operands) {
    if constexpr (kHasVectorKernels) {
      if (GetParam().avx512) return Avx512Methods(GetParam().suite, operands);
    }
    return PortableMethods(GetParam().suite, operands);
  }

  static std::string Result(const Methods& methods, Method method) {
    const Computation& computation = methods.computations.at(method);
    computation.run();
    return computation.result();
  }

  test::SuiteVectors vectors_;
};

TEST_P(MethodsTest, EveryPairingGivesTheKnownValues) {
  std::vector<Method> pairings = {
      Method::kWithDenominators, Method::kWithoutDenominators,
      Method::kFromStoredLines, Method::kFinalExponentiation,
      Method::kPlainFinalExponentiation};
  if (GetParam().suite.starts_with("ss3")) {
    pairings.push_back(Method::kByTripling);
  }
  int checked = 0;
  for (const test::PairVector& c : vectors_.pair) {
    if (c.g1 == kIdentity || c.g2 == kIdentity) continue;
    const Methods methods = MethodsOn({c.g1, c.g2, ""});
    for (const Method method : pairings) {
      EXPECT_EQ(Result(methods, method), c.value.full)
          << "method " << static_cast<int>(method);
    }
    ++checked;
  }
  EXPECT_GE(checked, 3);
}

class RootsTest : public MethodsTest {};

TEST_P(RootsTest, BothMethodsFindTheKnownOrdinates) {
  int checked = 0;
  for (const test::MultiplyVector& c : vectors_.multiply) {
    if (c.result == kIdentity || c.result.size() != vectors_.g2.size() ||
        c.result_uncompressed.empty()) {
      continue;
    }
    const std::string y = c.result_uncompressed.substr(c.result.size());
    const Methods methods = MethodsOn({kIdentity, c.result, ""});
    for (const Method method :
         {Method::kSquareRoot, Method::kPlainSquareRoot}) {
      const std::string roots = Result(methods, method);
      EXPECT_TRUE(roots.starts_with(y) || roots.ends_with(y));
    }
    ++checked;
  }
  EXPECT_GE(checked, 1);
}

class MultiplesTest : public MethodsTest {
 protected:
  static void ExpectMultiple(std::string_view p, std::string_view k,
                             std::string_view expected) {
    const Methods methods = MethodsOn({p, kIdentity, k});
    EXPECT_EQ(Result(methods, Method::kDoubleAndAdd), expected);
    EXPECT_EQ(Result(methods, Method::kTripleAndAdd), expected);
  }
};

TEST_P(MultiplesTest, BothMethodsGiveTheKnownMultiples) {
  ASSERT_FALSE(vectors_.multiply.empty());
  for (const test::MultiplyVector& c : vectors_.multiply) {
    ExpectMultiple(c.point, c.scalar, c.result);
  }
}

// Near a multiple of r, the last addition meets the identity, the same point
// and its opposite.
TEST_P(MultiplesTest, MultiplesOfTheOrderChangeNothing) {
  const BigUint r = BigUint::FromBytes(vectors_.order);
  const size_t size = vectors_.order.size() + 1;
  for (int k = 0; k < 3; ++k) {
    const std::string expected =
        Result(MethodsOn({vectors_.g1, kIdentity, BigUint(k).ToBytes(size)}),
               Method::kDoubleAndAdd);
    for (int i = 0; i < 4; ++i) {
      ExpectMultiple(vectors_.g1, (r * i + k).ToBytes(size), expected);
    }
  }
}

TEST(AddInNineProductsTest, TakesNineProducts) {
  using F = CountingField<PortableTernaryField<TernaryTrinomial<97, 12>>>;
  const F one = F::One();
  const OperationCounts counts = F::Count(
      [&] { AddInNineProducts<F>({one, one, one}, {one, one, Mask::None()}); });
  EXPECT_EQ(counts,
            (OperationCounts{.products = 8, .squarings = 1, .cubings = 1}));
}

std::vector<Case> Cases(const std::vector<std::string_view>& suites) {
  std::vector<Case> cases = {{"ss3-193", false}};
  for (const std::string_view suite : suites) {
    cases.insert(cases.end(), {{suite, false}, {suite, true}});
  }
  return cases;
}

std::string CaseName(const testing::TestParamInfo<Case>& info) {
  return absl::StrCat(absl::StrReplaceAll(info.param.suite, {{"-", "_"}}),
                      info.param.avx512 ? "_avx512" : "_portable");
}

INSTANTIATE_TEST_SUITE_P(Bkls, MethodsTest,
                         testing::ValuesIn(Cases({"ss3-97", "ss2-271",
                                                  "ssp-512", "mnt6-159"})),
                         CaseName);
INSTANTIATE_TEST_SUITE_P(Bkls, RootsTest,
                         testing::ValuesIn(Cases({"ss3-97", "mnt6-159"})),
                         CaseName);
INSTANTIATE_TEST_SUITE_P(Bkls, MultiplesTest,
                         testing::ValuesIn(Cases({"ss3-97"})), CaseName);

}  // namespace
}  // namespace pairingd::core::bkls
