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
// A *step* is one kind of arithmetic, such as a Miller loop, and has a queue. A
// *job* is one input to a step. A *batch* is the jobs, from any requests, that
// a worker passes to the step in one call. A *task* is a coroutine that submits
// a request's jobs and awaits them.
//
// Nothing waits for a batch to fill. A free worker picks the most urgent job,
// and fills the remaining lanes with whatever else is in that job's queue. The
// worker that finishes a task's last job resumes the task, so a short request
// stays on one thread from start to end. On an idle server that can be the
// thread that started it, as a *guest*, and then no worker wakes at all.
//
// Three rules say which job is the most urgent:
//
// 1. Requests are served in *rounds*, each of which gives every request one
//    quantum of work. So no request starves.
// 2. Under rule 1 alone, equal requests would all finish at the last moment, or
//    all be late. So the oldest large request gets most of the time, outside
//    the rounds. Requests with a deadline count as older than those without.
// 3. A small request goes ahead of both if the *credit* is positive when it
//    starts. Large requests' work adds to the credit, and the small requests
//    that go ahead spend it.

#ifndef PAIRINGD_SERVER_ENGINE_SCHEDULER_SCHEDULER_H_
#define PAIRINGD_SERVER_ENGINE_SCHEDULER_SCHEDULER_H_

#include <chrono>
#include <condition_variable>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <thread>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/container/fixed_array.h"
#include "server/base/clock.h"
#include "server/base/mutex.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {

template <typename Job>
class Step;

template <typename Job>
struct StepOptions {
  // How many jobs take the same time as one.
  size_t lanes = 1;
  // Runs a batch. Several threads may call it at once.
  std::function<void(std::span<Job* const>)> run;
  // Returns a job's size, which is at least 1. Null if all jobs are alike.
  size_t (*weigh)(const Job&) = nullptr;
  // If set, what a job of weight 1 is taken to cost, whatever it does take.
  std::optional<Duration> fixed_cost;
  // Optional. Called after each batch, on the thread that ran it.
  BatchObserver observer;
};

class Scheduler {
 public:
  // Lets the thread that starts a request do its work, which saves waking a
  // worker:
  //
  //   {
  //     Scheduler::Guest guest;
  //     scheduler.Start(flow, Work(flow), done, estimate, &guest);
  //     ...whatever must not wait for the work...
  //   }  // The work is done here, so hold no lock that `done` takes.
  //
  // A guest is taken only for a small request, on an idle scheduler. It stands
  // in for a worker, and leaves the rest to them as soon as anything else
  // arrives, or if its next batch might end over kLongestVisit after its first
  // began.
  class Guest {
   public:
    Guest() = default;
    Guest(const Guest&) = delete;
    Guest& operator=(const Guest&) = delete;
    ~Guest() {
      if (host_ != nullptr) host_->Visit(task_);
    }

   private:
    friend class Scheduler;

    Scheduler* host_ = nullptr;
    std::coroutine_handle<> task_;
  };

  // Beside this much work, the waking of a worker hardly shows.
  static constexpr Duration kLongestVisit = 4 * kQuantum;

  // At most `workers` threads run tasks or jobs at once. `now` times the
  // batches, and so decides the estimates of their costs.
  explicit Scheduler(int workers, TimeSource now = Clock::now);
  ~Scheduler() { Stop(); }

  int workers() const { return workers_; }

  // Adds a queue. Add steps in the order in which operations pass through them:
  // among one request's jobs in one round, those of earlier steps run first, so
  // that they catch up with the others and share their lanes.
  template <typename Job>
  Step<Job> AddStep(StepOptions<Job> options);

  // Runs `task`, and then `done`, which may destroy `flow`. Neither runs within
  // this call. A `guest` serves for one call.
  void Start(Flow& flow, Task task, std::function<void()> done,
             Estimate estimate = {}, Guest* guest = nullptr);

  // Has a worker resume a task that waited for something other than a step.
  void Resume(std::coroutine_handle<> task);

  // Calls `function` as a *chore*: on a thread that does not count as a worker
  // meanwhile, so that no job waits for it. A large request's `done` is one
  // too.
  void Post(std::function<void()> function);

  // Finishes every task, and joins the workers. Nothing may start afterwards.
  void Stop();

 private:
  template <typename Job>
  friend class Step;

  // What one thread has in hand while it works.
  struct Desk;
  using Callbacks = std::vector<std::function<void()>>;

  // Sets a job aside. The calling thread queues it when it next takes the
  // mutex.
  static void Submit(const Queue::Item& item);

  Queue* AddQueue(size_t lanes, std::optional<Duration> fixed_cost,
                  Queue::Runner runner, BatchObserver observer);
  // The life of a worker, and the stay of a guest.
  void Work();
  void Visit(std::coroutine_handle<> task);
  bool HasWork() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Returns whether a worker must be woken for the task.
  bool MakeReady(std::coroutine_handle<> task)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Whether the next batch, from whichever queue, should end within `time`.
  bool NextBatchFits(Duration time) const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // These release the mutex while they run, and then queue the new jobs.
  void RunTasks(Desk& desk) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void RunBatch(Desk& desk) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Empties the list, and releases the mutex while it calls them.
  void CallAll(Callbacks& callbacks) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Enqueue(std::vector<Queue::Item>& items)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  Queue& TakeBatch(std::vector<Queue::Item>& batch,
                   std::vector<Queue::Item>& dropped)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  Queue* OldestLarge() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void UpdateCredit(const Queue& queue, std::span<const Queue::Item> batch)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const int workers_;
  const TimeSource now_;
  Mutex mutex_;
  std::condition_variable wake_;
  std::deque<Queue> queues_ ABSL_GUARDED_BY(mutex_);
  // The queues that are not empty.
  std::vector<Queue*> waiting_ ABSL_GUARDED_BY(mutex_);
  // The tasks that wait for a worker to resume them.
  std::vector<std::coroutine_handle<>> ready_ ABSL_GUARDED_BY(mutex_);
  // The current round: the latest in which a job has been served by turn.
  int64_t round_ ABSL_GUARDED_BY(mutex_) = 0;
  uint64_t flows_started_ ABSL_GUARDED_BY(mutex_) = 0;
  // The estimated work in all queues.
  Duration backlog_ ABSL_GUARDED_BY(mutex_) = {};
  // While this is positive, new small requests get priority.
  Duration credit_ ABSL_GUARDED_BY(mutex_) = {};
  // While this is positive, the oldest large request is served out of turn.
  Duration owed_to_oldest_ ABSL_GUARDED_BY(mutex_) = {};
  // How many threads count as workers now, a guest included. No worker starts
  // while this is `workers_` or more.
  int busy_ ABSL_GUARDED_BY(mutex_) = 0;
  // Those of them that are only calling a small request's `done`.
  int answering_ ABSL_GUARDED_BY(mutex_) = 0;
  // The guests that have not left. All but one are only calling `done`.
  int guests_ ABSL_GUARDED_BY(mutex_) = 0;
  // Whether a task has become ready since the latest guest was taken.
  bool disturbed_ ABSL_GUARDED_BY(mutex_) = false;
  bool stopping_ ABSL_GUARDED_BY(mutex_) = false;

  std::vector<std::thread> threads_;
};

// A handle to one queue, valid as long as its scheduler.
template <typename Job>
class Step {
 public:
  Step() = default;

  // A task awaits this to run the jobs. It yields false if the flow was
  // cancelled, in which case some of them may not have run.
  [[nodiscard]] auto Run(Flow& flow, std::span<Job> jobs) const {
    return Awaiter{.step = *this, .flow = flow, .jobs = jobs};
  }
  [[nodiscard]] auto Run(Flow& flow, Job& job) const {
    return Run(flow, std::span(&job, 1));
  }

  // Runs the jobs at once on this thread, outside any request. If they are one
  // full set of lanes, their time starts the estimate of the step's cost.
  // With no average yet to temper a stall, that is the thread's own time.
  void Calibrate(std::span<Job> jobs,
                 const TimeSource& now = ThreadTime) const {
    std::vector<Queue::Item> batch;
    for (Job& job : jobs) batch.push_back({.job = &job, .weight = Weigh(job)});
    queue_->Calibrate(batch, now);
  }

  // The estimated time of a job of weight 1, when lanes are full. The guess for
  // a step that has never run is low, so that a new server refuses no work that
  // it could do.
  Duration cost() const {
    return queue_->measured_cost().value_or(std::chrono::microseconds(50));
  }

  const Queue& queue() const { return *queue_; }

 private:
  friend class Scheduler;

  struct Awaiter {
    bool await_ready() const { return jobs.empty() || flow.cancelled(); }
    void await_suspend(std::coroutine_handle<> task) {
      done.Arm(task, jobs.size());
      for (Job& job : jobs) {
        Scheduler::Submit({.queue = step.queue_,
                           .job = &job,
                           .weight = step.Weigh(job),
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

  size_t Weigh(const Job& job) const { return weigh_ ? weigh_(job) : 1; }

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
  return Step<Job>(AddQueue(options.lanes, options.fixed_cost,
                            std::move(runner), std::move(options.observer)),
                   options.weigh);
}

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_SCHEDULER_SCHEDULER_H_
