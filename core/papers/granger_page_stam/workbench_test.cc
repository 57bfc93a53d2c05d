#include "core/papers/granger_page_stam/workbench.h"

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/kernel/kernel.h"
#include "core/papers/granger_page_stam/expansion.h"
#include "core/papers/granger_page_stam/probes.h"
#include "core/papers/granger_page_stam/served_suite.h"
#include "tests/support/vectors.h"

namespace pairingd::core::gps {
namespace {

// Table 1's curves have both signs of b, and every class of m modulo 12.
class KnownAnswerTest : public testing::TestWithParam<std::string> {
 protected:
  struct Curve {
    // Checks every method's `exponent`-th power of `base`.
    void ExpectPowers(PowerProbe& group, const std::string& base,
                      const std::string& exponent,
                      const std::string& expected) const {
      const Digits k = TernaryVartime(BigUint::FromBytes(exponent));
      group.Load(base);
      for (const Method method : kMethods) {
        group.Precompute(method);
        group.PowerVartime(ExpandVartime(method, k, bench.order));
        group.Normalize();
        EXPECT_EQ(group.Result(), expected)
            << served.name() << ", Method " << static_cast<int>(method);
      }
    }

    Workbench bench;
    ServedSuite served{bench.m};
    test::SuiteVectors vectors = test::LoadVectors(served.name());
  };

  static std::vector<Workbench> Workbenches(bool avx512) {
    if constexpr (kHasVectorKernels) {
      if (avx512) return Avx512Workbenches();
    }
    return PortableWorkbenches();
  }

  void SetUp() override {
    const bool avx512 = GetParam() == "avx512";
    if (avx512 && !CpuRuns(Kernel::kAvx512)) {
      GTEST_SKIP() << "this processor has no AVX-512 IFMA";
    }
    for (Workbench& bench : Workbenches(avx512)) {
      const Curve& curve = curves_.emplace_back(Curve{std::move(bench)});
      ASSERT_FALSE(curve.vectors.pair.empty() || curve.vectors.blind.empty() ||
                   curve.vectors.multiply.empty());
    }
    ASSERT_EQ(curves_.size(), 6);
  }

  void ExpectPairings(std::unique_ptr<PairingProbe> Workbench::* algorithm) {
    for (const Curve& curve : curves_) {
      PairingProbe& probe = *(curve.bench.*algorithm);
      for (const test::PairVector& v : curve.vectors.pair) {
        probe.Load(curve.served.Uncompressed(v.g1),
                   curve.served.Uncompressed(v.g2));
        probe.Pair();
        EXPECT_EQ(probe.Result(), v.value.t2) << curve.served.name();
      }
    }
  }

  std::vector<Curve> curves_;
};

TEST_P(KnownAnswerTest, Bkls) { ExpectPairings(&Workbench::bkls); }

TEST_P(KnownAnswerTest, Algorithm2) { ExpectPairings(&Workbench::duursma_lee); }

TEST_P(KnownAnswerTest, Algorithm3) { ExpectPairings(&Workbench::unrolled); }

TEST_P(KnownAnswerTest, PowersInTheExtensionField) {
  for (const Curve& curve : curves_) {
    for (const test::BlindVector& v : curve.vectors.blind) {
      curve.ExpectPowers(*curve.bench.extension,
                         curve.served.Pair(v.g1, v.g2, Encoding::kFull),
                         v.exponent, v.value.full);
    }
  }
}

TEST_P(KnownAnswerTest, PowersInTheQuotientGroup) {
  for (const Curve& curve : curves_) {
    for (const test::BlindVector& v : curve.vectors.blind) {
      curve.ExpectPowers(*curve.bench.quotient,
                         curve.served.Pair(v.g1, v.g2, Encoding::kT2),
                         v.exponent, v.value.t2);
    }
  }
}

TEST_P(KnownAnswerTest, MultiplesOnTheCurve) {
  for (const Curve& curve : curves_) {
    for (const test::MultiplyVector& v : curve.vectors.multiply) {
      curve.ExpectPowers(*curve.bench.curve, curve.served.Uncompressed(v.point),
                         v.scalar, v.result_uncompressed);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Kernels, KnownAnswerTest,
                         testing::Values("portable", "avx512"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace pairingd::core::gps
