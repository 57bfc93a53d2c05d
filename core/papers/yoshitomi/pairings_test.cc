#include "core/papers/yoshitomi/pairings.h"

#include <gtest/gtest.h>

#include <memory>
#include <random>
#include <string>
#include <vector>

#include "core/algebra/ternary_modulus.h"
#include "core/family/ternary/tower.h"
#include "core/kernel/portable/ternary_field.h"
#include "core/papers/counting_field.h"
#include "core/papers/granger_page_stam/kernel_probes.h"
#include "core/papers/granger_page_stam/probes.h"
#include "core/papers/granger_page_stam/served_suite.h"
#include "core/papers/yoshitomi/comb.h"
#include "core/papers/yoshitomi/comb_workbench.h"
#include "core/papers/yoshitomi/workbench.h"
#include "tests/support/vectors.h"

namespace pairingd::core::yoshitomi {
namespace {

void ExpectKnownAnswers(
    std::unique_ptr<gps::PairingProbe> Workbench::* method) {
  std::vector<Workbench> benches = Workbenches();
  // The paper's own fields have no m that is 5 or 7 modulo 12.
  benches.push_back(MakeWorkbench<79, Comb::kImproved>());
  benches.push_back(MakeWorkbench<353, Comb::kImproved>());
  for (const Workbench& bench : benches) {
    const gps::ServedSuite served(bench.m);
    const test::SuiteVectors vectors = test::LoadVectors(served.name());
    ASSERT_FALSE(vectors.pair.empty());
    gps::PairingProbe& probe = *(bench.*method);
    for (const test::PairVector& v : vectors.pair) {
      probe.Load(served.Uncompressed(v.g1), served.Uncompressed(v.g2));
      probe.Pair();
      EXPECT_EQ(probe.Result(), v.value.full) << served.name();
    }
  }
}

TEST(KnownAnswerTest, DuursmaLee) {
  ExpectKnownAnswers(&Workbench::duursma_lee);
}

TEST(KnownAnswerTest, EtaT) { ExpectKnownAnswers(&Workbench::eta_t); }

// Against the portable kernel, which multiplies in another way. A negation
// sets the signs of the zero trits, which must not matter.
template <typename Modulus, Comb kComb>
void ExpectProducts() {
  using Expected = PortableTernaryField<Modulus>;
  using Actual = CombField<Modulus, kComb>;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  const auto element = [&] {
    std::string bytes(Expected::kBytes, 0);
    for (char& byte : bytes) byte = static_cast<char>(random() % 243);
    bytes[0] = static_cast<char>(random() % 3);
    return bytes;
  };
  for (int i = 0; i < 100; ++i) {
    const std::string a = element();
    const std::string b = element();
    const auto product = [&]<typename F>(F x, F y) {
      gps::Read(a, &x);
      gps::Read(b, &y);
      return gps::Write(-x * y.Square());
    };
    ASSERT_EQ(product(Actual(), Actual()), product(Expected(), Expected()));
  }
}

// At m = 193 the top word has one trit, as in the paper's example.
TEST(CombTest, MultipliesWithOneTritInTheTopWord) {
  ExpectProducts<TernaryTrinomial<193, 12>, Comb::kPlain>();
  ExpectProducts<TernaryTrinomial<193, 12>, Comb::kImproved>();
}

constexpr int kM = 97;
using Fq = CountingField<PortableTernaryField<TernaryTrinomial<kM, 12>>>;
using Tower = TernaryTower<Fq, 1>;

// Table 2 gives the loop 1511 - 56 products and 972 cubings.
TEST(CostTest, DuursmaLee) {
  const AffinePoint<Fq> p = {Fq::Zero(), Fq::One(), Mask::None()};
  const OperationCounts all =
      Fq::Count([&] { Pairings<Tower>::DuursmaLee(p, p); });
  const OperationCounts final_power =
      Fq::Count([] { Pairings<Tower>::IntoTorus(Tower::Fq6::One()); });
  EXPECT_EQ(all.products + all.squarings - final_power.products -
                final_power.squarings,
            1511 - 56);
  EXPECT_EQ(all.cubings, 972);
  EXPECT_EQ(all.inversions, 1);
}

TEST(CostTest, FinalExponentiation) {
  const Tower::Fq6 k = Tower::Fq6::One();
  EXPECT_EQ(Fq::Count([&] { Pairings<Tower>::Lambda(k); }),
            OperationCounts{.products = 9});
  const OperationCounts counts =
      Fq::Count([&] { Pairings<Tower>::EtaFinalExponentiation(k); });
  EXPECT_EQ(counts.cubings, 294);
  EXPECT_EQ(counts.inversions, 1);
}

}  // namespace
}  // namespace pairingd::core::yoshitomi
