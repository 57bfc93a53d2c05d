// Laws that hold on every suite, real and toy. Every element here is a known
// multiple of a generator, so the expected results are sums of small integers.

#include "server/engine/engine.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "client/requests.h"
#include "core/suite/registry.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/testing/toy_suite.h"
#include "server/tests/engine_fixture.h"

namespace pairingd::server {
namespace {

TEST_P(EngineTest, EveryKindOfFactorCountsColdAndCached) {
  const v1::ProductRequest request = MakeProductRequest(
      suite_,
      {MakeFactor(Pairing(P(2), Q(3))),
       MakeFactor(Pairing(Fixed(P(5)), Q(7)), Scalar(10)),
       Inverted(MakeFactor(Pairing(P(1), Fixed(Q(4))), Scalar(3))),
       MakeFactor(Pairing(Fixed(P(9)), Generator()), Scalar(100)),
       Inverted(MakeFactor(Pairing(P(2), Q(8), kUse))),
       MakeFactor(Pairing(Generator(), Generator(), kBypass), Scalar(0)),
       MakeFactor(EncodedValue(G(11), {}, kUse), Scalar(1000)),
       Inverted(MakeFactor(EncodedValue(G(13))))});
  const std::string expected = G(6 + 350 - 12 + 900 - 16 + 0 + 11000 - 13);
  // Often enough for the fixed operands to gain their tables and lines.
  for (int i = 0; i <= std::max(math().gt().table_payoff(), 4); ++i) {
    ASSERT_EQ(Run(request).product().value(), expected) << "round " << i;
  }
  EXPECT_GT(Jobs("gt_multiply_with_table"), 0);
  EXPECT_EQ(Jobs("lines") > 0, math().lines_group() != nullptr);
}

TEST_P(EngineTest, MultiplyAddsAndSubtractsInEitherGroup) {
  for (const v1::Group group : {v1::GROUP_G1, v1::GROUP_G2}) {
    const v1::MultiplyRequest request = MakeMultiplyRequest(
        suite_, group,
        {MakeTerm(Fixed(Multiple(group, 3)), Scalar(20)),
         Negated(MakeTerm(Generator())), MakeTerm(Multiple(group, 7))});
    EXPECT_EQ(Run(request).multiply().point(), Multiple(group, 66).encoded());
  }
}

TEST_P(EngineTest, BothSidesOfACheckShareOneFinalExponentiation) {
  const auto check = [&](uint32_t k) {
    return Run(MakeCheckRequest(suite_,
                                {MakeFactor(Pairing(P(2), Q(3)), Scalar(5)),
                                 MakeFactor(Pairing(P(4), Generator()))},
                                {MakeFactor(Pairing(P(k), Q(2)))}))
        .check();
  };
  EXPECT_TRUE(check(17).equal());
  EXPECT_EQ(Jobs("final_power"), 1);
  EXPECT_EQ(Jobs("gt_multiply"), 0);
  const v1::CheckResponse wrong = check(18);
  EXPECT_TRUE(wrong.has_equal() && !wrong.equal());
}

TEST_P(EngineTest, BlindComputesItsBaseOnce) {
  const v1::BlindRequest request = MakeBlindRequest(
      suite_, Pairing(P(2), Q(3)), {Scalar(1), Scalar(0), Scalar(50)});
  for (const bool hit : {false, true}) {
    const v1::BlindResponse response = Run(request).blind();
    EXPECT_THAT(response.values(), testing::ElementsAre(G(6), G(0), G(300)));
    EXPECT_EQ(response.cache_hit(), hit);
  }
  EXPECT_EQ(Jobs("miller_loop"), 1);
  EXPECT_EQ(Jobs("decode"), 2);
}

TEST_P(EngineTest, FollowsTheCachePolicy) {
  const auto hits_second_time = [&](const v1::PairRequest& request) {
    EXPECT_FALSE(Run(request).pair().cache_hit());
    return Run(request).pair().cache_hit();
  };
  EXPECT_FALSE(hits_second_time(PairOf(P(2), Q(3))));
  EXPECT_FALSE(hits_second_time(PairOf(Fixed(P(2)), Generator(), kBypass)));
  EXPECT_EQ(engine_.cache_stats().entries, 0);

  EXPECT_FALSE(hits_second_time(PairOf(Fixed(P(2)), Q(3))));
  EXPECT_EQ(engine_.cache_stats().points.hits, 1);
  EXPECT_TRUE(hits_second_time(PairOf(Fixed(P(2)), Generator())));
  EXPECT_TRUE(hits_second_time(PairOf(P(4), Q(5), kUse)));

  const CacheStats before = engine_.cache_stats();
  EXPECT_FALSE(hits_second_time(PairOf(Fixed(P(2)), Generator(), kBypass)));
  EXPECT_EQ(engine_.cache_stats().points.hits, before.points.hits);
}

TEST_P(EngineTest, KeysTellCallersAndHashInputsApart) {
  const auto pair = [&](std::string_view message, std::string_view dst,
                        std::string_view caller) {
    return Run(PairOf(HashedPoint(message, dst), Generator(), kUse), caller)
        .pair();
  };
  const std::string value = pair("ab", "c", "alice").value();
  EXPECT_TRUE(pair("ab", "c", "alice").cache_hit());
  EXPECT_FALSE(pair("ab", "c", "bob").cache_hit());
  EXPECT_NE(pair("a", "bc", "alice").value(), value);
  const v1::Point keccak = HashedPoint("ab", "c", v1::HASH_FUNCTION_KECCAK_256);
  EXPECT_NE(Run(PairOf(keccak, Generator(), kUse), "alice").pair().value(),
            value);
}

TEST_P(EngineTest, ConcurrentMissesComputeOnce) {
  const std::vector same(20, MakeOperation(PairOf(P(2), Q(3), kUse)));
  const std::string expected = G(6);
  for (const v1::Result& result : Ask(engine_, same)) {
    EXPECT_EQ(result.pair().value(), expected);
  }
  EXPECT_EQ(Jobs("miller_loop"), 1);
}

TEST_P(EngineTest, ACachedIdentityIsStillRefused) {
  const auto check = [&](const auto& request, std::string_view field) {
    const std::string blame = "IDENTITY_NOT_ALLOWED " + std::string(field);
    EXPECT_EQ(Blame(Run(request)), blame);
    EXPECT_FALSE(Run(AllowingIdentity(request)).has_error());
    EXPECT_EQ(Blame(Run(request)), blame);
  };
  check(PairOf(P(0), Q(0), kUse), "g1");
  check(PairOf(P(1), Q(0), kUse), "g2");
  check(PairOf(P(1), Fixed(Q(0))), "g2");
  check(MakeBlindRequest(suite_, EncodedValue(G(0)), {Scalar(1)}),
        "base.value");
  check(MakeMultiplyRequest(suite_, v1::GROUP_G1,
                            {MakeTerm(P(1)), MakeTerm(Fixed(P(0)))}),
        "terms[1].point");
  check(MakeMultiplyRequest(suite_, v1::GROUP_G1,
                            {MakeTerm(P(1)), Negated(MakeTerm(Generator()))}),
        "terms");
}

TEST_P(EngineTest, BlamesTheFirstBadOperandAndHarmsNoOtherOperation) {
  const v1::Factor good = MakeFactor(Pairing(P(1), Q(1)));
  const v1::Factor identity = MakeFactor(Pairing(P(1), Fixed(Q(0)), kUse));
  const v1::Factor junk = MakeFactor(Pairing(Fixed(EncodedPoint("xyz")), Q(1)));
  const std::vector operations = {
      MakeOperation(MakeCheckRequest(suite_, {good, junk}, {identity})),
      MakeOperation(MakeCheckRequest(suite_, {good}, {good, identity, junk})),
      MakeOperation(
          AllowingIdentity(MakeProductRequest(suite_, {identity, good})))};
  for (int round = 0; round < 2; ++round) {
    const Results results = Ask(engine_, operations);
    EXPECT_EQ(Blame(results[0]), "WRONG_LENGTH left[1].base.pairing.g1");
    EXPECT_EQ(Blame(results[1]),
              "IDENTITY_NOT_ALLOWED right[1].base.pairing.g2");
    EXPECT_EQ(results[2].product().value(), G(1));
  }
}

TEST_P(EngineTest, KnowsTheSizeOfItsResultsBeforehand) {
  const std::vector operations = {
      MakeOperation(PairOf(Generator(), Generator())),
      MakeOperation(
          MakeBlindRequest(suite_, EncodedValue(G(2)), {"a", "b", "c"})),
      MakeOperation(
          MakeProductRequest(suite_, {MakeFactor(EncodedValue(G(2)))})),
      MakeOperation(MakeCheckRequest(suite_, {MakeFactor(EncodedValue(G(2)))})),
      MakeOperation(
          MakeMultiplyRequest(suite_, v1::GROUP_G2, {MakeTerm(Q(2))})),
      v1::Operation()};
  Ask(engine_, operations);
  v1::BatchResponse response;
  for (const v1::Result& result : Ask(engine_, operations)) {
    *response.add_results() = result;
  }
  const Operations request(operations.begin(), operations.end());
  EXPECT_EQ(Computation(engine_, "someone", request).ResultBytes(),
            response.ByteSizeLong());
}

// Long requests, on the toys alone.
class LongRequestTest : public EngineTest {};

TEST_P(LongRequestTest, ALongProductIsRightAndBlamesInOrder) {
  std::vector<v1::Factor> factors;
  uint32_t total = 0;
  for (uint32_t i = 1; i <= 700; ++i) {
    factors.push_back(i % 5 == 0 ? MakeFactor(EncodedValue(G(2)), Scalar(i))
                                 : MakeFactor(Pairing(P(i), Fixed(Q(2)))));
    total += 2 * i;
  }
  EXPECT_EQ(Run(MakeProductRequest(suite_, factors)).product().value(),
            G(total));
  factors[699] = factors[300] = MakeFactor(EncodedValue(G(0)));
  EXPECT_EQ(Blame(Run(MakeProductRequest(suite_, factors))),
            "IDENTITY_NOT_ALLOWED factors[300].base.value");
}

TEST_P(LongRequestTest, ALongBlindKeepsItsOrderAndUsesATableOfItsOwn) {
  v1::BlindRequest request =
      MakeBlindRequest(suite_, Pairing(P(2), Q(3), kBypass), {});
  for (uint32_t i = 0; i < 1000; ++i) request.add_exponents(Scalar(i));
  const v1::BlindResponse response = Run(request).blind();
  ASSERT_EQ(response.values_size(), 1000);
  for (uint32_t i = 0; i < 1000; ++i) ASSERT_EQ(response.values(i), G(6 * i));
  EXPECT_EQ(Jobs("multiply_with_table"), 1000);
  EXPECT_EQ(engine_.cache_stats().bytes, 0);
}

TEST_P(LongRequestTest, ATinyCacheChangesNoResult) {
  Engine engine(
      {.catalog = Options().catalog, .cache_bytes = 8000, .workers = 4});
  std::vector<v1::Operation> operations;
  operations.reserve(2000);
  const auto log_of = [](uint32_t i) { return 1 + i % (i % 2 == 0 ? 3 : 40); };
  for (uint32_t i = 0; i < 2000; ++i) {
    operations.push_back(MakeOperation(MakeBlindRequest(
        suite_, Pairing(Fixed(P(log_of(i))), Generator()), {Scalar(i)})));
  }
  const Results results = Ask(engine, operations);
  for (uint32_t i = 0; i < 2000; ++i) {
    ASSERT_EQ(results[i].blind().values(0), G(log_of(i) * i));
  }
  EXPECT_GT(engine.cache_stats().evictions, 0);
}

TEST_P(LongRequestTest, ARequestWithLittleRoomKeepsItsOrder) {
  std::vector<v1::Operation> operations;
  for (uint32_t i = 1; i <= 100; ++i) {
    operations.push_back(MakeOperation(PairOf(P(i), Q(1))));
  }
  Engine engine(
      {.catalog = Options().catalog, .workers = 2, .max_open_terms = 0});
  const Results results = Ask(engine, operations);
  for (uint32_t i = 1; i <= 100; ++i) {
    ASSERT_EQ(results[i - 1].pair().value(), G(i));
  }
  EXPECT_EQ(engine.open_terms(), 0);
}

TEST_P(LongRequestTest, CancellationDropsWorkAndLeavesTheCacheSound) {
  std::vector<v1::Operation> operations;
  for (uint32_t i = 1; i <= 1000; ++i) {
    operations.push_back(MakeOperation(PairOf(P(1 + i / 2), Q(1), kUse)));
  }
  Abandon(operations, "miller_loop");
  EXPECT_EQ(Jobs("final_power"), 0);

  const Results results = Ask(engine_, operations);
  for (uint32_t i = 1; i <= 1000; ++i) {
    ASSERT_EQ(results[i - 1].pair().value(), G(1 + i / 2));
  }
}

TEST_P(LongRequestTest, OneCallBuildsFewOfItsPointsTables) {
  std::vector<v1::Term> terms;
  for (uint32_t i = 1; i <= 320; ++i) {
    terms.push_back(MakeTerm(Fixed(P(i)), Scalar(2)));
  }
  const auto request = MakeMultiplyRequest(suite_, v1::GROUP_G1, terms);
  for (int round = 0; round < 50; ++round) {
    const size_t before = Jobs("tabulate");
    ASSERT_EQ(Run(request).multiply().point(), P(320 * 321).encoded());
    // Two workers may both take the last that is allowed.
    ASSERT_LE(Jobs("tabulate") - before, 1 + 320 / 32 + 1);
  }
  EXPECT_EQ(Jobs("tabulate"), 320);
}

TEST_P(LongRequestTest, ALoneUseCountsForTheLanesThatItLeavesEmpty) {
  const auto request =
      MakeBlindRequest(suite_, Pairing(P(2), Q(3)), {Scalar(7)});
  const int due = math().lanes() > 1 ? 2 : math().gt().table_payoff();
  for (int use = 1; use <= due; ++use) {
    EXPECT_EQ(Run(request).blind().values(0), G(42));
    EXPECT_EQ(Jobs("tabulate"), use == due);
  }
}

TEST(EngineStartTest, ServesAnySubsetOfTheSuites) {
  const std::span<const core::SuiteInfo> all = core::AllSuites();
  for (const auto suites : {all.first(0), all.first(1), all.last(1)}) {
    const Engine engine(
        {.catalog = {.suites = suites, .allow_broken_suites = true}});
    EXPECT_EQ(engine.SelfTest(), absl::OkStatus());
    EXPECT_EQ(engine.catalog().Describe().suites_size(), suites.size());
  }
}

TEST(EngineStartTest, TheSelfTestNamesASuiteThatGivesTheWrongAnswer) {
  core::SuiteInfo impostor = ToySuites().front();
  impostor.name = "bls12-381";
  const Engine engine({.catalog = {.suites = {&impostor, 1}}});
  EXPECT_EQ(engine.SelfTest(),
            absl::InternalError(
                "the portable kernel failed its self-test on bls12-381"));
}

INSTANTIATE_TEST_SUITE_P(Real, EngineTest, Each(core::AllSuites()), Name);
INSTANTIATE_TEST_SUITE_P(Toy, EngineTest, Each(ToySuites()), Name);
INSTANTIATE_TEST_SUITE_P(Toy, LongRequestTest, Each(ToySuites()), Name);

}  // namespace
}  // namespace pairingd::server
