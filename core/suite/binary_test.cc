#include <memory>
#include <utility>
#include <vector>

#include "core/common/cpu.h"
#include "core/suite/binary_factories.h"
#include "core/suite/suite.h"
#include "core/suite/testing/conformance.h"
#include "core/suite/testing/steps.h"
#include "gtest/gtest.h"
#include "tests/support/vectors.h"

namespace pairingd::core {
namespace {

INSTANTIATE_TEST_SUITE_P(
    Binary, ConformanceTest,
    testing::Values(Subject{"ss2-271", "portable", CreatePortableSs2271},
                    Subject{"ss2-271", "avx512", CreateAvx512Ss2271},
                    Subject{"ss2-1223", "portable", CreatePortableSs21223},
                    Subject{"ss2-1223", "avx512", CreateAvx512Ss21223},
                    Subject{"tz2-103", "portable", CreatePortableTz2103},
                    Subject{"tz2-103", "avx512", CreateAvx512Tz2103}),
    SubjectName);

// A request that runs alone is spread over the lanes.
TEST(BinaryLoneTest, GivesTheKnownAnswers) {
  if (!CpuHasAvx512()) GTEST_SKIP() << "no AVX-512";
  for (const auto& [name, create] :
       {std::pair("ss2-271", &CreateAvx512Ss2271),
        std::pair("ss2-1223", &CreateAvx512Ss21223)}) {
    const std::unique_ptr<Suite> suite = create();
    for (const test::PairVector& pair : test::LoadVectors(name).pair) {
      EXPECT_EQ(EncodeAll(suite->gt(),
                          PairAll(*suite, DecodeAll(suite->g1(), {pair.g1}),
                                  DecodeAll(suite->g2(), {pair.g2}))),
                std::vector{pair.value.t2});
    }
  }
}

}  // namespace
}  // namespace pairingd::core
