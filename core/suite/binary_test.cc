#include <memory>
#include <string>
#include <string_view>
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

// The answers come from a separate affine implementation of the map.
void ExpectHashes(std::unique_ptr<Suite> (*portable)(),
                  std::unique_ptr<Suite> (*avx512)(), std::string_view of_empty,
                  std::string_view of_abc) {
  for (const auto create : {portable, CpuHasAvx512() ? avx512 : portable}) {
    const std::unique_ptr<Suite> suite = create();
    const std::vector<HashJob> jobs = {{"", "PAIRINGD-TEST"},
                                       {"abc", "PAIRINGD-TEST"}};
    EXPECT_EQ(
        EncodeAll(suite->g1(), Results(suite->g1(), &PointGroup::Hash, jobs)),
        (std::vector{test::FromHex(of_empty), test::FromHex(of_abc)}));
  }
}

TEST(BinaryHashTest, Ss2271) {
  ExpectHashes(
      CreatePortableSs2271, CreateAvx512Ss2271,
      "030b0883b01a22c477cd440739adf3ffbf83d4af2354ce67d9137fb176c914fe7a"
      "6ac9",
      "037663f8a063083701d4a18d3c10fd306a94a8aa681d803198fe24eb49c06a466e"
      "2598");
}

TEST(BinaryHashTest, Ss21223) {
  ExpectHashes(
      CreatePortableSs21223, CreateAvx512Ss21223,
      "032eae1c3a23fc7b37576a92922fe09c24cc4a9e9e659a3bd1702c84a43b372c7a"
      "33890e5615bbaf1fcd0ac12e6553c0e5824d39738cad9689c50984fb58d778e85a"
      "90a6a7e9e4a2af51d5e79c5735305fa1bbae4a276fd4589482e87b4121a68c6dca"
      "685700058d72b2d236a13f29a61d40e6447a543e61f252b5f696190dc57e9f8c83"
      "f92dd9f0443dd45662be38f37b2b4e98c4085b60801d",
      "0341148876684f1c52168986a65098e2c3c089fe89415254a20c76843df0e88526"
      "377c6cbb0852801ea490ab1a8cb363cd8c103d96ee26dd7d7e11d8b31ce2c6a082"
      "a79a4b8afaa8bb148e9bea9d5e029227728eeb73d2234fe09fafc00f330509a98b"
      "a402875da3ea635e8930bfdf6310f997dd9340b6524cccaca1614fd41b5b7765a5"
      "77fa0116d8b21123d3457674b6d28914731992616398");
}

TEST(BinaryHashTest, Tz2103) {
  ExpectHashes(CreatePortableTz2103, CreateAvx512Tz2103,
               "0a352bf8e712843b984122f031e979efd7202d210d67f3ba817f01",
               "0a4d894a57666492baef3658bf5863dbc7882689e2595971ab23b0");
}

}  // namespace
}  // namespace pairingd::core
