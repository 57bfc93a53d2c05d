// Gathers the jobs of all requests into batches, and runs them on its workers.
//
//   Step<MillerJob> miller = scheduler.AddStep<MillerJob>({...});
//
//   Task Work(Flow& flow) {
//     MillerJob job = ...;
//     if (!co_await miller.Run(flow, job)) co_return;  // Cancelled.
//     ...job.out...
//   }
//   scheduler.Start(flow, Work(flow), done);
//
// There is no timer. A free worker goes to the queue that holds the earliest
// turn, and fills its lanes with whatever else waits there. The worker that
// finishes a task's last job resumes that task, so a lone request stays on one
// thread from start to end.
//
// Requests are served in rounds, each of which gives every request one quantum
// of work. A large request's jobs spread over many rounds; a small one passes
// through all its steps within one. Small requests also go ahead of the round,
// for as long as that has taken less time than the large ones have had.
//
// By turns alone, equal requests would all end at the last moment, or all be
// late. So most of the large requests' time goes to the oldest, where those
// that have a deadline count as older than any that have none.

#ifndef PAIRINGD_SERVER_ENGINE_SCHEDULER_SCHEDULER_H_
#define PAIRINGD_SERVER_ENGINE_SCHEDULER_SCHEDULER_H_

#include <condition_variable>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <span>
#include <thread>
#include <utility>
#include <vector>

#include "absl/container/fixed_array.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {

template <typename Job>
class Step;

template <typename Job>
struct StepOptions {
  // How many jobs take the same time as one.
  size_t lanes = 1;
  // Runs a batch. Several workers may call it at once.
  std::function<void(std::span<Job* const>)> run;
  // How much work a job is, at least 1. Null if all jobs are alike.
  size_t (*weigh)(const Job&) = nullptr;
  // Optional. Called on the worker after each batch.
  BatchObserver observer;
};

class Scheduler {
 public:
  explicit Scheduler(int workers);
  ~Scheduler() { Stop(); }

  int workers() const { return workers_.size(); }

  // Of one request's jobs in one round, those of steps added earlier run first.
  // So add steps in the order of their use, and stragglers catch up with the
  // jobs whose lanes they can share.
  template <typename Job>
  Step<Job> AddStep(StepOptions<Job> options);

  // Runs `task` on the workers, and then `done`, which may destroy `flow`.
  // `work` is about how long its jobs will take.
  void Start(Flow& flow, Task task, std::function<void()> done,
             Duration work = Duration::max());

  // Has a worker resume a task that waited for something other than a step.
  void Resume(std::coroutine_handle<> task);

  // Has a worker call `function`, ahead of any batch.
  void Post(std::function<void()> function);

  // Finishes every task, and joins the workers. Nothing may start afterwards.
  void Stop();

 private:
  template <typename Job>
  friend class Step;

  // Queues a job, once the calling worker has run out of tasks to resume.
  static void Submit(const Queue::Item& item);

  Queue* AddQueue(size_t lanes, Queue::Runner runner, BatchObserver observer);
  void Work();
  // Waits for work, and returns whether it came soon. With `linger`, the last
  // worker that is awake polls for that long before it sleeps.
  bool Idle(std::unique_lock<std::mutex>& lock, bool linger);
  // These need `mutex_`.
  void Enqueue(std::span<Queue::Item> items);
  Queue& TakeBatch(std::vector<Queue::Item>& batch,
                   std::vector<Queue::Item>& dropped);
  Queue* OldestLarge() const;
  void UpdateCredit(const Queue& queue, std::span<const Queue::Item> batch);

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Queue> queues_;
  // The queues that are not empty.
  std::vector<Queue*> waiting_;
  std::vector<std::coroutine_handle<>> ready_;
  // The latest round of any job that has led a batch.
  int64_t round_ = 0;
  uint64_t flows_started_ = 0;
  // The estimated work in all queues.
  Duration backlog_{};
  // While this is positive, small requests go first.
  Duration credit_{};
  // While this is positive, the oldest large request goes before the round.
  Duration owed_to_oldest_{};
  int idle_workers_ = 0;
  bool stopping_ = false;

  std::vector<std::thread> workers_;
};

// A handle to one queue, valid as long as its scheduler.
template <typename Job>
class Step {
 public:
  Step() = default;

  // Awaited by a task, runs the jobs. Yields false if the flow was cancelled,
  // in which case any of them may not have run.
  [[nodiscard]] auto Run(Flow& flow, std::span<Job> jobs) const {
    return Awaiter{.step = *this, .flow = flow, .jobs = jobs};
  }
  [[nodiscard]] auto Run(Flow& flow, Job& job) const {
    return Run(flow, std::span(&job, 1));
  }

  const Queue& queue() const { return *queue_; }

  // Starts the estimate of its cost from one set of lanes that ran elsewhere.
  void Seed(Duration ran, const Job& typical) const {
    queue_->Learn(ran, queue_->lanes() * (weigh_ ? weigh_(typical) : 1));
  }

 private:
  friend class Scheduler;

  struct Awaiter {
    bool await_ready() const { return jobs.empty() || flow.cancelled(); }
    void await_suspend(std::coroutine_handle<> task) {
      done.Arm(task, jobs.size());
      for (Job& job : jobs) {
        Scheduler::Submit({.queue = step.queue_,
                           .job = &job,
                           .weight = step.weigh_ ? step.weigh_(job) : 1,
                           .flow = &flow,
                           .done = &done});
      }
    }
    bool await_resume() const { return !flow.cancelled(); }

    const Step& step;
    Flow& flow;
    std::span<Job> jobs;
    Latch done;
  };

  Step(Queue* queue, size_t (*weigh)(const Job&))
      : queue_(queue), weigh_(weigh) {}

  Queue* queue_ = nullptr;
  size_t (*weigh_)(const Job&) = nullptr;
};

template <typename Job>
Step<Job> Scheduler::AddStep(StepOptions<Job> options) {
  auto runner =
      [run = std::move(options.run)](std::span<const Queue::Item> batch) {
        absl::FixedArray<Job*, 128> jobs(batch.size());
        for (size_t i = 0; i < batch.size(); ++i) {
          jobs[i] = static_cast<Job*>(batch[i].job);
        }
        run(jobs);
      };
  return Step<Job>(
      AddQueue(options.lanes, std::move(runner), std::move(options.observer)),
      options.weigh);
}

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_SCHEDULER_SCHEDULER_H_
