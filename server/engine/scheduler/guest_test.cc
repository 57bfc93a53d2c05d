#include <atomic>
#include <chrono>
#include <coroutine>
#include <deque>
#include <functional>
#include <latch>
#include <span>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "server/base/clock.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/engine/scheduler/task.h"
#include "server/engine/scheduler/test_requests.h"

namespace pairingd::server {
namespace {

// An idle scheduler, whose steps note who runs each batch: `g` for this thread,
// as a guest, and `w` for a worker.
class GuestTest : public testing::Test {
 protected:
  static constexpr Estimate kSmall = {.work = kQuantum};

  // A batch is known to take `time`. It also calls `during`.
  Step<Job> AddStep(
      Duration time = kQuantum / 10,
      const std::function<void()>& during = [] {}) {
    const auto run = [=, this](std::span<Job* const> jobs) {
      now_ = now_.load() + time;
      if (jobs.front()->owner < 0) return;
      threads_ += std::this_thread::get_id() == guest_ ? 'g' : 'w';
      during();
    };
    const Step<Job> step = scheduler_.AddStep<Job>({.run = run});
    Job trial = {.owner = -1};
    step.Calibrate({&trial, 1}, [this] { return now_.load(); });
    return step;
  }

  Request& Visit(std::vector<Step<Job>> steps, Estimate estimate = kSmall) {
    Scheduler::Guest guest;
    Request& request = requests_.emplace_back(0, 1);
    request.Start(scheduler_, std::move(steps), estimate, &guest);
    return request;
  }

  std::string Threads() {
    scheduler_.Stop();
    for (const Request& request : requests_) EXPECT_TRUE(request.done);
    return threads_;
  }

  const std::thread::id guest_ = std::this_thread::get_id();
  std::string threads_;
  std::deque<Request> requests_;
  std::atomic<Clock::time_point> now_{};
  Scheduler scheduler_{1, [this] { return now_.load(); }};
};

TEST_F(GuestTest, DoesAllOfEachLoneSmallRequest) {
  const std::vector steps = {AddStep(), AddStep()};
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(Visit(steps).completed);
  EXPECT_EQ(Threads(), "gggggg");
}

TEST_F(GuestTest, IsNotTakenForALargeRequest) {
  Visit({AddStep()}, {.work = 3 * kQuantum});
  EXPECT_EQ(Threads(), "w");
}

TEST_F(GuestTest, IsNotTakenWhileAWorkerIsBusy) {
  std::latch gate(1);
  Flow busy;
  scheduler_.Start(busy, HoldWorker(gate), [] {});
  Visit({AddStep()});
  gate.count_down();
  EXPECT_EQ(Threads(), "w");
}

TEST_F(GuestTest, IsTakenWhileTheLastAnswerIsBeingSent) {
  std::latch sending(1);
  std::latch sent(1);
  Request last(0, 1);
  scheduler_.Start(
      last.flow, last.Work({AddStep()}),
      [&] {
        sending.count_down();
        sent.wait();
      },
      kSmall);
  sending.wait();
  Visit({AddStep()});
  sent.count_down();
  EXPECT_EQ(Threads(), "wg");
}

TEST_F(GuestTest, LeavesWhenTheEstimateProvesLow) {
  Visit(std::vector(6, AddStep(kQuantum)));
  EXPECT_EQ(Threads(), "ggggww");
}

TEST_F(GuestTest, LeavesBeforeALongBatch) {
  Visit({AddStep(), AddStep(Scheduler::kLongestVisit)});
  EXPECT_EQ(Threads(), "gw");
}

TEST_F(GuestTest, LeavesBeforeAStepThatWasNeverTimed) {
  Visit({AddStep(), scheduler_.AddStep<Job>({.run = CountRuns}), AddStep()});
  EXPECT_EQ(Threads(), "gw");
}

TEST_F(GuestTest, LeavesWhenAnotherRequestArrives) {
  const Step<Job> step = AddStep();
  Visit({AddStep({}, [&] { Visit({step, step}); }), AddStep()});
  EXPECT_EQ(Threads(), "gwww");
}

TEST_F(GuestTest, DoesNotWaitWithItsTask) {
  struct Pause : std::suspend_always {
    void await_suspend(std::coroutine_handle<> task) const { paused = task; }
    std::coroutine_handle<>& paused;
  };
  std::coroutine_handle<> paused;
  const Step<Job> step = AddStep();
  Flow flow;
  const auto work = [&]() -> Task {
    Job job;
    co_await step.Run(flow, job);
    co_await Pause{.paused = paused};
    co_await step.Run(flow, job);
  };
  {
    Scheduler::Guest guest;
    scheduler_.Start(flow, work(), [] {}, kSmall, &guest);
  }
  scheduler_.Resume(paused);
  EXPECT_EQ(Threads(), "gw");
}

TEST_F(GuestTest, HeedsCancellation) {
  const auto cancel = [this] { requests_.front().flow.Cancel(); };
  EXPECT_FALSE(Visit({AddStep({}, cancel), AddStep()}).completed);
  EXPECT_EQ(Threads(), "g");
}

// Its last step is left to a worker, so that must not have gone.
TEST_F(GuestTest, StopWaitsForIt) {
  std::jthread stopper;
  const auto stop = [&] {
    stopper = std::jthread([this] { scheduler_.Stop(); });
    std::this_thread::sleep_for(20 * kQuantum);
  };
  Visit({AddStep({}, stop), AddStep(Scheduler::kLongestVisit * 2)});
  stopper.join();
  EXPECT_EQ(Threads(), "gw");
}

}  // namespace
}  // namespace pairingd::server
