// The schedule, the statistics and the search, against stand-ins for a server.
// A slow machine only lengthens times, so each bound on one is from below.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/cli/load/measure/measurement.h"
#include "client/cli/load/measure/plan.h"
#include "client/cli/load/measure/questions.h"
#include "client/cli/load/measure/run.h"
#include "client/cli/load/measure/timeline.h"
#include "client/cli/load/measure/verifier.h"
#include "gtest/gtest.h"

namespace pairingd::load {
namespace {

bool GoOn(const Progress&) { return true; }

TEST(MeasureTest, SplitMixGivesItsPublishedSequence) {
  Random random(1234567);
  EXPECT_EQ(random.Next(), 6457827717110365317U);
  EXPECT_EQ(random.Next(), 3203168211198807973U);
}

TEST(MeasureTest, ScalarsAreBelowTheOrderAndNotZero) {
  Random random(1);
  for (const std::string order : {"\x01\x01", "\x73\x01", "\xff\x01"}) {
    for (int i = 0; i < 2000; ++i) {
      const std::string scalar = random.Scalar(order);
      ASSERT_LT(scalar, order);
      ASSERT_GT(scalar, std::string(2, 0));
    }
  }
}

TEST(MeasureTest, BasesFollowTheirDistribution) {
  constexpr int kDraws = 40'000;
  const std::pair<Distribution, std::vector<double>> cases[] = {
      {Distribution::kUniform, {1 / 3.0, 1 / 3.0, 1 / 3.0}},
      // 1, 1/4 and 1/9, over their sum.
      {Distribution::kZipf, {36 / 49.0, 9 / 49.0, 4 / 49.0}}};
  for (const auto& [distribution, shares] : cases) {
    const Questions questions(
        {.bases = 3, .distribution = distribution, .zipf_exponent = 2});
    std::vector<double> seen(3);
    for (int call = 0; call < kDraws; ++call) {
      seen.at(questions.Of(call)[0].base) += 1.0 / kDraws;
    }
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(seen[i], shares[i], 0.01);
  }
}

TEST(MeasureTest, AsManyChecksAreFalseAsWasAsked) {
  for (const int one_in : {0, 1, 8}) {
    const Questions questions({.batch = 8000, .false_one_in = one_in});
    const int found =
        std::ranges::count(questions.Of(0), false, &Question::equal);
    EXPECT_NEAR(found, one_in == 0 ? 0 : 8000 / one_in, one_in == 8 ? 100 : 0);
  }
}

TEST(MeasureTest, TheSampleReachesTheLastAnswers) {
  Verifier verifier(/*sample_size=*/100, /*value_bytes=*/1, /*seed=*/1);
  const Question question = {Workload::kBlind, 0, true, Random(0)};
  for (int i = 0; i < 10'000; ++i) {
    verifier.OnValue(question, 0, i < 8000 ? "y" : "n");
  }
  const auto oracle = [](const std::vector<Sample>& samples) {
    return std::vector<std::string>(samples.size(), "y");
  };
  const Verification found = verifier.Verify(oracle);
  EXPECT_EQ(found.values, 100);
  EXPECT_NEAR(found.wrong, 20, 12);

  verifier.OnValue(question, 0, "too long");
  EXPECT_EQ(verifier.Verify(oracle).wrong, found.wrong + 1);
}

TEST(MeasureTest, ALongTimelineStaysSmallAndLosesNothing) {
  Timeline timeline;
  for (int second = 0; second < 3600; ++second) {
    timeline.RecordEnd(second, /*answered=*/true);
    timeline.RecordLatency(second, second == 1000 ? 2 : 0.001, 1);
  }
  const std::vector<Interval> intervals = timeline.Finish(3599);
  EXPECT_LE(intervals.size(), Timeline::kMaxIntervals);
  int64_t answered = 0;
  for (const Interval& interval : intervals) {
    answered += interval.answered;
    const bool stalled =
        interval.start <= 1000 && 1000 < interval.start + interval.seconds;
    EXPECT_NEAR(interval.max / (stalled ? 2 : 0.001), 1, 0.01);
  }
  EXPECT_EQ(answered, 3600);
}

// The highest rate that meets the objective on a server of that capacity.
std::optional<double> Search(double first_rate, double capacity) {
  Sweep sweep(first_rate);
  std::optional<double> best;
  for (int step = 0; step < 30; ++step) {
    const std::optional<double> rate = sweep.Next();
    if (!rate) return best;
    sweep.Record(*rate, *rate <= capacity);
    if (*rate <= capacity) best = rate;
  }
  ADD_FAILURE() << "the sweep does not end";
  return std::nullopt;
}

TEST(MeasureTest, ASweepEndsWithinFivePercent) {
  for (const double capacity : {13.0, 100.0, 199.0, 77'777.0}) {
    const double found = Search(100, capacity).value_or(0);
    EXPECT_LE(found, capacity);
    EXPECT_GE(1.05 * found, capacity);
  }
  EXPECT_EQ(Search(100, 0), std::nullopt);
  EXPECT_EQ(Search(100, INFINITY), kMaxRate);
}

TEST(MeasureTest, AnObjectiveTakesMoreThanALowPercentile) {
  Measurement run;
  run.load = {.rate = 100, .seconds = 10};
  run.seconds = 10;
  run.answered = 1000;
  run.latency.Record(0.5, 1000);
  EXPECT_EQ(run.Shortfall(1), "");
  EXPECT_EQ(run.Shortfall(0.4), "p99 too high");
  run.seconds = 11;
  EXPECT_EQ(run.Shortfall(1), "fell behind");
  run.unsent = 1;
  EXPECT_EQ(run.Shortfall(1), "calls went unsent");
  run.errors["UNAVAILABLE"].calls = 1;
  EXPECT_EQ(run.Shortfall(1), "UNAVAILABLE errors");
}

TEST(MeasureTest, ASilentServerHoldsFewCallsAndLosesNone) {
  std::vector<Done> unanswered;
  const Measurement run = load::Run(
      {.rate = 1e7, .max_in_flight = 8, .seconds = 0.25},
      [&](uint64_t) {
        return [&](Done done) { unanswered.push_back(std::move(done)); };
      },
      GoOn);
  EXPECT_LE(unanswered.size(), 8);
  EXPECT_EQ(run.failed, unanswered.size());
  EXPECT_EQ(run.failed + run.unsent, 2'500'000);
  EXPECT_EQ(run.latency.count(), 2'500'000);
  EXPECT_GE(run.latency.Percentile(1), 1);
  for (Done& late : unanswered) late({});
}

TEST(MeasureTest, ASlowSenderIsBlamed) {
  const auto slow = [](uint64_t) {
    absl::SleepFor(absl::Milliseconds(20));
    return [](Done done) { done({}); };
  };
  const Measurement open = load::Run({.rate = 100, .seconds = 0.2}, slow, GoOn);
  EXPECT_GE(open.latency.Percentile(99), 0.2);
  EXPECT_NE(open.ToolBottleneck(), std::nullopt);
  EXPECT_NE(load::Run({.seconds = 0.2}, slow, GoOn).ToolBottleneck(),
            std::nullopt);
}

TEST(MeasureTest, ASlowServerIsNotBlamedOnTheTool) {
  Measurement run;
  run.seconds = 10;
  run.cpu_seconds = 1;
  run.latency.Record(2);
  run.lag.Record(0.01);
  EXPECT_EQ(run.ToolBottleneck(), std::nullopt);
  run.answered = 1000;
  run.unsent = 1000;
  EXPECT_EQ(run.ToolBottleneck(), std::nullopt);
  run.unsent = 20'000;
  EXPECT_NE(run.ToolBottleneck(), std::nullopt);
  run.unsent = 0;
  run.cpu_seconds = 9;
  EXPECT_NE(run.ToolBottleneck(), std::nullopt);
}

TEST(MeasureTest, FiguresRoundToTheRightUnit) {
  EXPECT_EQ(Number(1234567.4), "1,234,567");
  EXPECT_EQ(Number(99.99), "100");
  EXPECT_EQ(Time(0.0009999), "1 ms");
  EXPECT_EQ(Time(0.000412), "412 µs");
  EXPECT_EQ(Percent(NAN), "-");
}

}  // namespace
}  // namespace pairingd::load
