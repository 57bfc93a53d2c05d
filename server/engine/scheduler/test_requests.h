// Requests for the scheduler's tests.

#ifndef PAIRINGD_SERVER_ENGINE_SCHEDULER_TEST_REQUESTS_H_
#define PAIRINGD_SERVER_ENGINE_SCHEDULER_TEST_REQUESTS_H_

#include <cstddef>
#include <latch>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "server/base/clock.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {

struct Job {
  int owner = 0;
  int runs = 0;
};

inline void CountRuns(std::span<Job* const> jobs) {
  for (Job* job : jobs) ++job->runs;
}

// Takes its jobs through a list of steps.
struct Request {
  Request(int owner, size_t count,
          std::optional<Clock::time_point> deadline = std::nullopt)
      : flow(deadline), jobs(count, {.owner = owner}) {}

  Task Work(std::vector<Step<Job>> steps) {
    for (const Step<Job>& step : steps) {
      if (!co_await step.Run(flow, jobs)) co_return;
    }
    completed = true;
  }

  void Start(Scheduler& scheduler, std::vector<Step<Job>> steps,
             Estimate estimate = {}, Scheduler::Guest* guest = nullptr) {
    scheduler.Start(
        flow, Work(std::move(steps)), [this] { done = true; }, estimate, guest);
  }

  Flow flow;
  std::vector<Job> jobs;
  bool completed = false;
  bool done = false;
};

// Keeps a worker busy until the gate opens.
inline Task HoldWorker(const std::latch& gate) {
  gate.wait();
  co_return;
}

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_SCHEDULER_TEST_REQUESTS_H_
