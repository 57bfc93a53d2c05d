#include "core/papers/cesena/pairings.h"

#include <cstddef>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "core/kernel/kernel.h"
#include "gtest/gtest.h"
#include "tests/support/vectors.h"

namespace pairingd::core::cesena {
namespace {

std::unique_ptr<Pairings> CreatePairings(bool avx512) {
  if constexpr (kHasVectorKernels) {
    if (avx512) return CreateAvx512Pairings();
  }
  return CreatePortablePairings();
}

// The parameters are whether the kernel is AVX-512, and the method.
class PairingsTest : public testing::TestWithParam<std::tuple<bool, Method>> {};

TEST_P(PairingsTest, GivesTheKnownAnswers) {
  const auto [avx512, method] = GetParam();
  if (avx512 && !CpuRuns(Kernel::kAvx512)) GTEST_SKIP() << "no AVX-512";
  const std::unique_ptr<Pairings> pairings = CreatePairings(avx512);

  std::vector<test::PairVector> known = test::LoadVectors("tz2-103").pair;
  std::erase_if(known, [](const test::PairVector& pair) {
    return pair.g1.size() == 1 || pair.g2.size() == 1;
  });
  ASSERT_GE(known.size(), 3);

  for (size_t first = 0; first < known.size(); ++first) {
    std::vector<std::string> p, q, expected;
    for (int lane = 0; lane < pairings->lanes(); ++lane) {
      const test::PairVector& pair = known[(first + lane) % known.size()];
      p.push_back(pair.g1);
      q.push_back(pair.g2);
      expected.push_back(pair.value.full);
    }
    pairings->SetOperands(p, q);
    pairings->Compute(method);
    EXPECT_EQ(pairings->TateValues(), expected);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Cesena, PairingsTest,
    testing::Combine(testing::Bool(),
                     testing::Values(Method::kTateOnL, Method::kTateOnN,
                                     Method::kEta, Method::kEtaByHalving,
                                     Method::kEtaT, Method::kEtaTByHalving,
                                     Method::kOptimalAte, Method::kTateBySigma,
                                     Method::kTzv, Method::kTzvInThreeLoops,
                                     Method::kTzvWithStoredMultiples)));

}  // namespace
}  // namespace pairingd::core::cesena
