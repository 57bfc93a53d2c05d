#include "server/engine/scheduler/scheduler.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <deque>
#include <functional>
#include <latch>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/base/clock.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/task.h"
#include "server/engine/scheduler/test_requests.h"

namespace pairingd::server {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Le;
using ::testing::SizeIs;

// One worker, which starts nothing until the test calls Finish. Time passes
// only when a step says so, which makes the order of jobs the same on every
// run.
class OneWorkerTest : public testing::Test {
 protected:
  OneWorkerTest() {
    scheduler_.Start(idle_, HoldWorker(gate_), [] {});
  }

  // Each set of lanes takes `time`.
  Step<Job> AddStep(size_t lanes, Duration time = {}) {
    const auto run = [=, this](std::span<Job* const> jobs) {
      CountRuns(jobs);
      sizes_.push_back(jobs.size());
      for (const Job* job : jobs) owners_.push_back(job->owner);
      now_ += time * ((jobs.size() + lanes - 1) / lanes);
    };
    return scheduler_.AddStep<Job>({.lanes = lanes, .run = run});
  }

  Request& Start(size_t jobs, std::vector<Step<Job>> steps,
                 Estimate estimate = {}) {
    Request& request = requests_.emplace_back(requests_.size(), jobs);
    request.Start(scheduler_, std::move(steps), estimate);
    return request;
  }

  void Finish() {
    gate_.count_down();
    scheduler_.Stop();
  }

  std::latch gate_{1};
  Flow idle_;
  std::deque<Request> requests_;
  std::vector<size_t> sizes_;
  // Of every job, in the order in which they ran.
  std::vector<int> owners_;
  Clock::time_point now_;
  Scheduler scheduler_{1, [this] { return now_; }};
};

TEST_F(OneWorkerTest, ALoneJobDoesNotWaitForLanesToFill) {
  const Request& request = Start(1, {AddStep(8), AddStep(8)});
  Finish();
  EXPECT_THAT(sizes_, ElementsAre(1, 1));
  EXPECT_TRUE(request.completed && request.done);
}

TEST_F(OneWorkerTest, SeparateRequestsShareLanesAtEveryStep) {
  const std::vector steps = {AddStep(8), AddStep(8), AddStep(8)};
  for (int i = 0; i < 64; ++i) Start(1, steps);
  Finish();
  EXPECT_EQ(owners_.size(), 3 * 64);
  for (const size_t size : sizes_) EXPECT_EQ(size % 8, 0);
}

TEST_F(OneWorkerTest, OnlyTheLastBatchIsPartlyFilled) {
  Start(29, {AddStep(8)});
  Finish();
  EXPECT_EQ(sizes_.back(), 5);
  EXPECT_EQ(std::reduce(sizes_.begin(), sizes_.end()), 29);
}

TEST_F(OneWorkerTest, SlowStepsRunOneSetOfLanesAtATime) {
  Start(32, {AddStep(8, kQuantum)});
  Finish();
  EXPECT_THAT(sizes_, ElementsAre(8, 8, 8, 8));
}

TEST_F(OneWorkerTest, ASmallRequestOvertakesALargeOne) {
  const Step<Job> step = AddStep(1, kQuantum / 4);
  Start(100, {step});
  Start(1, {step});
  Finish();
  EXPECT_LE(std::ranges::find(owners_, 1) - owners_.begin(), 4);
}

TEST_F(OneWorkerTest, TheOlderOfTwoLargeRequestsLeavesTheOtherItsTurns) {
  const Step<Job> step = AddStep(1, kQuantum / 4);
  Start(50, {step});
  Start(50, {step});
  Finish();
  // A quarter of the time goes round, and the older has run ahead of its turns.
  EXPECT_NEAR(std::count(owners_.begin(), owners_.begin() + 48, 1), 12, 4);
}

TEST_F(OneWorkerTest, TheOldestRequestWithADeadlineGetsMostOfTheTime) {
  const Step<Job> step = AddStep(1, kQuantum);
  Start(60, {step});
  for (int owner = 1; owner <= 9; ++owner) {
    requests_.emplace_back(owner, 60, now_).Start(scheduler_, {step});
  }
  Finish();
  // Three quarters, and its turns among ten.
  const auto first = std::span(owners_).first(60);
  EXPECT_NEAR(std::ranges::count(first, 1), 46, 3);
  for (int owner = 0; owner <= 9; ++owner) {
    EXPECT_GE(std::ranges::count(first, owner), 1) << owner;
  }
  // They end one after another, and not all in the last round.
  const auto rest = std::span(owners_).subspan(180);
  EXPECT_EQ(std::ranges::count(rest, 1) + std::ranges::count(rest, 2), 0);
  EXPECT_EQ(requests_[1].flow.work_done(), 60 * kQuantum);
}

TEST_F(OneWorkerTest, AFewJobsDoNotMakeFullLanesLookCheap) {
  const Step<Job> step = scheduler_.AddStep<Job>(
      {.lanes = 8, .run = [this](std::span<Job* const> jobs) {
         now_ += jobs.size() == 1 ? kQuantum : 8 * kQuantum;
       }});
  std::vector<Job> full(8);
  step.Calibrate(full, [this] { return now_; });
  Start(1, {step, step, step});
  Finish();
  EXPECT_EQ(step.queue().measured_cost(), kQuantum);
}

TEST_F(OneWorkerTest, LoneJobsBringDownAnEstimateThatIsTooHigh) {
  const Step<Job> step = scheduler_.AddStep<Job>(
      {.lanes = 8, .run = [this](std::span<Job* const> jobs) {
         now_ += jobs.size() == 1 ? kQuantum : 800 * kQuantum;
       }});
  std::vector<Job> full(8);
  step.Calibrate(full, [this] { return now_; });
  Start(1, std::vector(20, step));
  Finish();
  EXPECT_LT(step.cost(), 2 * kQuantum);
}

TEST_F(OneWorkerTest, OneStalledBatchBarelyMovesTheEstimate) {
  Duration time = kQuantum;
  const Step<Job> step =
      scheduler_.AddStep<Job>({.run = [&](auto) { now_ += time; }});
  Job job;
  step.Calibrate({&job, 1}, [this] { return now_; });
  time = 1000 * kQuantum;
  Start(1, {step});
  Finish();
  EXPECT_EQ(step.cost(), kQuantum * 5 / 4);
}

TEST_F(OneWorkerTest, ASmallRequestDoesNotWaitForARoundOfLargeOnes) {
  const Step<Job> slow = AddStep(1, kQuantum);
  const std::vector small_steps = {AddStep(1), AddStep(1)};
  size_t arrival = 0;
  const Step<Job> trigger = scheduler_.AddStep<Job>({.run = [&](auto) {
    arrival = owners_.size();
    Start(1, small_steps, {kQuantum});
  }});
  Start(1, {trigger});
  for (int i = 0; i < 20; ++i) Start(2, {slow});
  Finish();
  EXPECT_EQ(owners_.at(arrival), 21);
  EXPECT_EQ(owners_.at(arrival + 1), 21);
}

// The parameters are the lanes, and the microseconds that a set of them takes
// in each of a call's four steps.
class SlowCoreTest : public OneWorkerTest,
                     public testing::WithParamInterface<std::tuple<int, int>> {
};
INSTANTIATE_TEST_SUITE_P(Speeds, SlowCoreTest,
                         testing::Values(std::tuple(1, 200), std::tuple(1, 600),
                                         std::tuple(1, 1500),
                                         std::tuple(8, 400),
                                         std::tuple(8, 1200)));

TEST_P(SlowCoreTest, APlainCallWaitsOnlyForTheBatchThatIsRunning) {
  const size_t lanes = std::get<0>(GetParam());
  const Duration set = std::chrono::microseconds(std::get<1>(GetParam()));
  const Duration job = set / static_cast<int>(lanes);
  std::vector<Step<Job>> steps;
  std::deque<Request> calls;
  std::vector<Duration> latencies;
  Clock::time_point due = now_ + 50 * kQuantum;
  const auto run = [&](std::span<Job* const> jobs) {
    now_ += set * ((jobs.size() + lanes - 1) / lanes);
    if (now_ < due || calls.size() == 100) return;
    Request& call = calls.emplace_back(1, 1);
    scheduler_.Start(call.flow, call.Work(steps),
                     [&, due] { latencies.push_back(now_ - due); },
                     {.work = 4 * job, .pairing = 2 * job});
    // The calls take a third of the time, and are out of step with the rounds.
    due += 12 * set + set * (calls.size() % 7) / 7;
  };
  for (int i = 0; i < 4; ++i) {
    steps.push_back(scheduler_.AddStep<Job>({.lanes = lanes, .run = run}));
  }
  // As in the engine, a large request works on a window of its operations.
  const auto operation = [&](Flow& flow, size_t /*index*/) -> Task {
    Job job;
    for (const Step<Job>& step : steps) co_await step.Run(flow, job);
  };
  Flow large[2];
  for (Flow& flow : large) {
    scheduler_.Start(
        flow,
        ForEach(400 * lanes, 128, std::bind_front(operation, std::ref(flow))),
        [] {});
  }
  Finish();
  EXPECT_THAT(latencies, SizeIs(100));
  EXPECT_THAT(latencies, Each(Le(std::max(kQuantum, set) + 4 * set)));
}

TEST_F(OneWorkerTest, NothingWaitsForTheAnswerToALargeRequest) {
  const Step<Job> step = AddStep(1);
  Request large(0, 1);
  Request small(1, 1);
  std::latch answered(1);
  std::latch both(1);
  scheduler_.Start(large.flow, large.Work({step}), [&] {
    scheduler_.Start(small.flow, small.Work({step}),
                     [&] { answered.count_down(); }, {kQuantum});
    answered.wait();
    both.count_down();
  });
  gate_.count_down();
  both.wait();
  scheduler_.Stop();
  EXPECT_THAT(owners_, ElementsAre(0, 1));
}

TEST_F(OneWorkerTest, NothingWaitsForTwoChores) {
  const Step<Job> step = AddStep(1);
  Request small(0, 1);
  std::latch answered(1);
  std::latch chores(2);
  scheduler_.Post([&] {
    scheduler_.Post([&] {
      scheduler_.Start(small.flow, small.Work({step}),
                       [&] { answered.count_down(); }, {kQuantum});
      answered.wait();
      chores.count_down();
    });
    answered.wait();
    chores.count_down();
  });
  gate_.count_down();
  chores.wait();
  scheduler_.Stop();
  EXPECT_THAT(owners_, ElementsAre(0));
}

TEST_F(OneWorkerTest, AFixedCostSizesBatchesThatTakeNoTime) {
  const auto run = [this](std::span<Job* const> jobs) {
    sizes_.push_back(jobs.size());
  };
  Start(12,
        {scheduler_.AddStep<Job>({.run = run, .fixed_cost = kQuantum / 4})});
  Finish();
  EXPECT_THAT(sizes_, ElementsAre(4, 4, 4));
}

TEST_F(OneWorkerTest, AHeavyJobDoesNotJoinTheLanesOfASmallRequest) {
  Step<Job> step;
  step = scheduler_.AddStep<Job>({
      .lanes = 8,
      .run =
          [&](std::span<Job* const> jobs) {
            sizes_.push_back(jobs.size());
            if (requests_.size() == 1) Start(1, {step}, {kQuantum});
          },
      .weigh = [](const Job& job) -> size_t { return job.owner == 0 ? 16 : 1; },
  });
  Start(16, {step});
  Finish();
  EXPECT_THAT(sizes_, ElementsAre(8, 1, 8));
}

TEST_F(OneWorkerTest, AStringOfSmallRequestsDoesNotStarveALargeOne) {
  const Step<Job> step = AddStep(1);
  // Each of these starts its successor while it runs.
  Step<Job> relay;
  relay = scheduler_.AddStep<Job>({.run = [&](std::span<Job* const> jobs) {
    owners_.push_back(jobs.front()->owner);
    if (requests_.size() < 100) Start(1, {relay});
  }});
  Start(10, {step});
  Start(1, {relay});
  Finish();
  EXPECT_EQ(std::count(owners_.begin(), owners_.begin() + 30, 0), 10);
}

TEST_F(OneWorkerTest, SmallRequestsGoFirstOnlyWhileTheyHaveCredit) {
  const Step<Job> step = AddStep(1);
  Step<Job> relay;
  relay = scheduler_.AddStep<Job>({.run = [&](std::span<Job* const> jobs) {
    owners_.push_back(jobs.front()->owner);
    now_ += kQuantum;
    if (requests_.size() < 200) Start(1, {relay}, {kQuantum});
  }});
  Start(10, {step});
  Start(1, {relay}, {kQuantum});
  Finish();
  // Each of the ten jobs earns one turn ahead of the round, at most.
  EXPECT_EQ(std::count(owners_.begin(), owners_.begin() + 50, 0), 10);
}

TEST_F(OneWorkerTest, CancellationDropsOnlyThatRequestsJobs) {
  const Step<Job> step = scheduler_.AddStep<Job>(
      {.lanes = 8, .run = [&](std::span<Job* const> jobs) {
         CountRuns(jobs);
         requests_.front().flow.Cancel();
       }});
  const Request& cancelled = Start(80, {step, step});
  const Request& other = Start(80, {step, step});
  Finish();
  EXPECT_EQ(std::ranges::count(cancelled.jobs, 0, &Job::runs), 72);
  EXPECT_TRUE(cancelled.done);
  EXPECT_FALSE(cancelled.completed);
  EXPECT_EQ(std::ranges::count(other.jobs, 2, &Job::runs), 80);
}

TEST_F(OneWorkerTest, ReportsEachBatch) {
  std::vector<BatchReport> reports;
  Start(3, {scheduler_.AddStep<Job>({
               .lanes = 8,
               .run = [this](auto) { now_ += kQuantum; },
               .observer = [&](const auto& batch) { reports.push_back(batch); },
           })});
  Finish();
  ASSERT_EQ(reports.size(), 1);
  EXPECT_EQ(reports[0].jobs, 3);
  EXPECT_EQ(reports[0].lanes, 8);
  EXPECT_EQ(reports[0].waited, Duration());
  EXPECT_EQ(reports[0].ran, kQuantum);
}

TEST_F(OneWorkerTest, ForEachKeepsToItsWindow) {
  const Step<Job> step = AddStep(8);
  Flow flow;
  std::vector<Job> jobs(50);
  const auto body = [&](size_t i) -> Task { co_await step.Run(flow, jobs[i]); };
  scheduler_.Start(flow, ForEach(jobs.size(), 3, body), [] {});
  Finish();
  EXPECT_THAT(sizes_, Each(Le(3)));
  EXPECT_EQ(sizes_.front(), 3);
  EXPECT_EQ(std::ranges::count(jobs, 1, &Job::runs), 50);
}

TEST(SchedulerTest, AnIdleWorkerHelpsWithALargeRequest) {
  Scheduler scheduler(2);
  // Neither batch can end until both have begun.
  std::latch both(2);
  Request request(0, 2);
  std::latch done(1);
  scheduler.Start(request.flow,
                  request.Work({scheduler.AddStep<Job>(
                      {.run = [&](auto) { both.arrive_and_wait(); }})}),
                  [&] { done.count_down(); });
  done.wait();
  scheduler.Stop();
  EXPECT_TRUE(request.completed);
}

class ContentionTest : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Workers, ContentionTest, testing::Values(1, 4));

TEST_P(ContentionTest, EveryJobRunsOnce) {
  Scheduler scheduler(GetParam());
  std::atomic<int> running = 0;
  const auto run = [&](std::span<Job* const> jobs) {
    EXPECT_LE(++running, scheduler.workers());
    CountRuns(jobs);
    --running;
  };
  const std::vector steps = {scheduler.AddStep<Job>({.lanes = 8, .run = run}),
                             scheduler.AddStep<Job>({.lanes = 1, .run = run})};
  std::vector<std::deque<Request>> requests(4);
  {
    std::vector<std::jthread> callers;
    callers.reserve(requests.size());
    for (std::deque<Request>& mine : requests) {
      callers.emplace_back([&] {
        for (int i = 0; i < 500; ++i) {
          Scheduler::Guest guest;
          mine.emplace_back(
                  i, i % 40,
                  i % 3 == 0 ? std::optional(Clock::now()) : std::nullopt)
              .Start(scheduler, steps, {i % 5 * kQuantum}, &guest);
          if (i % 7 == 0) mine.back().flow.Cancel();
        }
      });
    }
  }
  scheduler.Stop();
  for (const std::deque<Request>& mine : requests) {
    for (const Request& request : mine) {
      ASSERT_TRUE(request.done);
      if (request.flow.cancelled()) continue;
      ASSERT_EQ(std::ranges::count(request.jobs, 2, &Job::runs),
                request.jobs.size());
    }
  }
}

}  // namespace
}  // namespace pairingd::server
