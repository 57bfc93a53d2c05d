// How much work sums and public checks take. tests/e2e checks their results on
// every suite.

#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "client/requests.h"
#include "core/base/big_uint.h"
#include "core/group/public_scalar.h"
#include "core/suite/multi_scalar.h"
#include "core/suite/registry.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/engine.h"
#include "server/engine/vartime/weights.h"
#include "server/testing/toy_suite.h"
#include "server/tests/engine_fixture.h"

namespace pairingd::server {
namespace {

template <typename Request>
Request Public(Request request) {
  request.set_public_operands(true);
  return request;
}

class VartimeTest : public EngineTest {
 protected:
  // The sum of [i]g1 times `scalar`, for i from `first` to `last`.
  v1::Point SumOf(uint32_t first, uint32_t last, uint32_t scalar) {
    v1::Point point;
    for (uint32_t i = first; i <= last; ++i) {
      *point.mutable_sum()->mutable_points() += P(i).encoded();
      *point.mutable_sum()->mutable_scalars() +=
          core::BigUint(scalar).ToBytes(math().order().bytes());
    }
    return point;
  }

  v1::MultiplyRequest Reencode(const v1::Point& point) {
    return MakeMultiplyRequest(suite_, v1::GROUP_G1, {MakeTerm(point)});
  }

  // Checks of `count` signatures, which are false at `forged`.
  std::vector<v1::Operation> Signatures(uint32_t count,
                                        const std::set<uint32_t>& forged = {}) {
    std::vector<v1::Operation> checks;
    checks.reserve(count);
    for (uint32_t i = 0; i < count; ++i) {
      const uint32_t message = 1000 + i % messages_;
      checks.push_back(MakeOperation(Public(MakeCheckRequest(
          suite_, {MakeFactor(Pairing(P(i + 2), Q(message)))},
          {MakeFactor(Pairing(Generator(),
                              Q(message * (i + 2) + forged.count(i))))}))));
    }
    return checks;
  }

  // Returns how many final exponentiations it takes to find `forged`.
  size_t Find(uint32_t count, const std::set<uint32_t>& forged) {
    const size_t before = Jobs("final_power");
    const Results results = Ask(engine_, Signatures(count, forged));
    for (uint32_t i = 0; i < count; ++i) {
      EXPECT_TRUE(results[i].check().has_equal());
      EXPECT_EQ(results[i].check().equal(), !forged.contains(i)) << i;
    }
    return Jobs("final_power") - before;
  }

  size_t VartimeJobs() const { return Jobs("buckets") + Jobs("interleave"); }

  // How many messages the signatures have among them.
  uint32_t messages_ = 1;
};

TEST_P(VartimeTest, TrueChecksMergeUnderOneFinalExponentiation) {
  EXPECT_EQ(Find(300, {}), 1);
  EXPECT_LE(Jobs("miller_loop"), 2);
  EXPECT_EQ(Jobs("decode"), 2 * 300 + 1);
  EXPECT_EQ(engine_.check_stats().combined, 300);
  EXPECT_EQ(engine_.check_stats().searched_sets, 0);

  Find(300, {7, 299});
  EXPECT_EQ(Jobs("decode"), 2 * (2 * 300 + 1));
  EXPECT_EQ(engine_.check_stats().sets, 2);
  EXPECT_EQ(engine_.check_stats().searched_sets, 1);
}

TEST_P(VartimeTest, MoreChecksThanOnePieceHoldsAreAllCounted) {
  EXPECT_EQ(Find(2500, {}), 2);
  Find(2500, {2499});
}

TEST_P(VartimeTest, ALoneCheckGetsNoWeight) {
  EXPECT_EQ(Find(1, {}), 1);
  EXPECT_EQ(VartimeJobs() + Jobs("multiply"), 0);
  EXPECT_EQ(engine_.check_stats().sets, 0);
}

TEST_P(VartimeTest, OnlyPublicOperandsAreComparedOrTakeVariableTime) {
  const v1::Point sum = SumOf(1, 100, 1001);
  const v1::Factor factor = MakeFactor(Pairing(sum, Q(1)), Scalar(5));
  const std::vector checks(4, MakeOperation(AllowingIdentity(MakeCheckRequest(
                                  suite_, {factor}, {factor}))));
  std::vector operations = checks;
  operations.push_back(MakeOperation(Reencode(sum)));
  // Public neighbours change nothing.
  const auto trivial = MakeFactor(Pairing(Generator(), Generator()));
  operations.insert(
      operations.end(), 2,
      MakeOperation(Public(MakeCheckRequest(suite_, {trivial}, {trivial}))));
  const Results results = Ask(engine_, operations);
  EXPECT_TRUE(results[0].check().equal());
  EXPECT_EQ(results[4].multiply().point(), P(5050 * 1001).encoded());
  EXPECT_EQ(VartimeJobs(), 0);
  EXPECT_EQ(Jobs("decode"), 4 * 2 * 101 + 100);

  EXPECT_EQ(Run(Public(Reencode(sum))).multiply().point(),
            results[4].multiply().point());
  EXPECT_GT(VartimeJobs(), 0);
}

TEST_P(VartimeTest, AFixedListIsOneLookUpAndANewOneReusesItsMembers) {
  Run(Reencode(Fixed(SumOf(1, 600, 2))));
  EXPECT_EQ(Jobs("decode"), 600);
  for (int i = 0; i < 20; ++i) Run(Reencode(Fixed(SumOf(1, 600, 3 + i))));
  EXPECT_EQ(engine_.cache_stats().points.hits, 20);
  EXPECT_EQ(Jobs("tabulate"), 0);

  EXPECT_EQ(Run(Reencode(Fixed(SumOf(2, 601, 1)))).multiply().point(),
            P(601 * 301 - 1).encoded());
  EXPECT_EQ(Jobs("decode"), 601);
}

TEST_P(VartimeTest, ASumsWorkGrowsWithItsPoints) {
  const auto work = [&](const v1::MultiplyRequest& request) {
    Operations operations;
    *operations.Add() = MakeOperation(request);
    return Computation(engine_, "someone", operations).work();
  };
  const v1::MultiplyRequest few = Reencode(SumOf(1, 10, 2));
  const v1::MultiplyRequest many = Reencode(SumOf(1, 1000, 2));
  EXPECT_GT(work(many), 50 * work(few));
  EXPECT_GT(work(Public(many)), 50 * work(Public(few)));
}

TEST_P(VartimeTest, ACancelledSumStopsAndLeavesTheCacheSound) {
  const v1::MultiplyRequest request = Reencode(Fixed(SumOf(1, 9000, 99)));
  Abandon({MakeOperation(request)}, "g1_decode");
  EXPECT_LT(Jobs("decode"), 1000);
  Abandon({MakeOperation(request)}, "g1_multiply");
  EXPECT_LT(Jobs("multiply"), 1000);
  Abandon({MakeOperation(Public(request))}, "g1_buckets");
  Abandon(Signatures(100, {50}), "miller_loop");
  EXPECT_EQ(Jobs("encode") + Jobs("final_power"), 0);
  EXPECT_EQ(Run(Public(request)).multiply().point(),
            P(uint32_t{4500} * 9001 * 99).encoded());
}

// A toy's order is too small for a search by halves.
class SearchTest : public VartimeTest {};

TEST_P(SearchTest, GoesByHalvesWhileFewAreFalse) {
  // The whole set, four halves, and the last two checks one by one.
  EXPECT_EQ(Find(32, {21}), 1 + 4 + 2);
  EXPECT_LT(Find(64, {0, 63}), 32);
  Find(32, {1, 2, 9, 10, 17, 18, 31});
  EXPECT_EQ(Find(8, {0, 1, 2, 3, 4, 5, 6, 7}), 2 + 8);
}

TEST_P(SearchTest, ProbesFirstWhereAHalfIsDear) {
  std::set<uint32_t> all;
  for (uint32_t i = 0; i < 128; ++i) all.insert(i);
  // The whole set, one half, and each check.
  EXPECT_EQ(Find(128, all), 1 + 1 + 128);
  messages_ = 128;
  EXPECT_EQ(Find(128, all), 1 + 128);
  EXPECT_EQ(Find(128, {}), 1);
  // The whole set, eight probes, six halves, and the last two checks.
  EXPECT_EQ(Find(128, {21}), 1 + 8 + 6 + 2);
  // A probe that is false does not hide its neighbour.
  Find(128, {16, 17});
}

class WeightsTest : public EngineTest {};

TEST_P(WeightsTest, AreFreshAndShort) {
  const Weights weights(math());
  const bool wide = math().order().value().BitLength() > 132;
  EXPECT_EQ(weights.max_tests(), wide ? 16 : 1);
  std::set<std::vector<uint64_t>> seen;
  for (int round = 0; round < 2; ++round) {
    for (const core::PublicScalar& weight : weights.Draw(100)) {
      seen.emplace(weight.words().begin(), weight.words().end());
      if (math().order().value().BitLength() < 200) continue;
      EXPECT_TRUE(
          core::IsShort(math().order(), math().g1().splitter(), weight));
    }
  }
  EXPECT_EQ(seen.size(), 200);
}

INSTANTIATE_TEST_SUITE_P(Toy, VartimeTest, Each(ToySuites()), Name);
INSTANTIATE_TEST_SUITE_P(Real, SearchTest, Each(core::AllSuites().first(1)),
                         Name);
INSTANTIATE_TEST_SUITE_P(Real, WeightsTest, Each(core::AllSuites()), Name);

}  // namespace
}  // namespace pairingd::server
