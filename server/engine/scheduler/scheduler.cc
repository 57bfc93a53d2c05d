#include "server/engine/scheduler/scheduler.h"

#include <pthread.h>

#include <algorithm>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <span>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/log/absl_check.h"
#include "server/base/clock.h"
#include "server/base/mutex.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {
namespace {

// Less work than this does not repay the waking of another worker.
constexpr Duration kWorthSharing = kQuantum / 4;

// A request misses rounds while its jobs run or it waits for the cache. It may
// make up this many of them.
constexpr int64_t kMaxRoundsOwed = 4;

// The bound on the small requests' credit, and on their debt.
constexpr Duration kMaxCredit = 8 * kQuantum;

// These take over from threads that do chores. When a stream's request ends,
// the next is often parsed at the same time.
constexpr int kSpareThreads = 2;

// A coroutine that nothing awaits, and that frees itself.
struct Detached {
  // NOLINTNEXTLINE(readability-identifier-naming): the language's name.
  struct promise_type {
    Detached get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };

  std::coroutine_handle<> handle;
};

// Locks the mutex, spinning briefly before it sleeps. The mutex is only held
// for microseconds. A worker that slept on it would be gone for longer, and
// might be woken on the processor of the worker that held it.
void Relock(Mutex& mutex) ABSL_EXCLUSIVE_LOCK_FUNCTION(mutex) {
  if (mutex.try_lock()) return;
  const Clock::time_point limit = Clock::now() + kQuantum / 16;
  while (Clock::now() < limit) {
    if (mutex.try_lock()) return;
  }
  mutex.lock();
}

// Resumes each task whose last job is among `items`.
void Complete(std::vector<Queue::Item>& items) {
  for (const Queue::Item& item : items) {
    if (const auto task = item.done->CountDown()) task.resume();
  }
  items.clear();
}

}  // namespace

struct Scheduler::Desk {
  Desk() { current = this; }
  ~Desk() { current = nullptr; }

  // Runs `task`, and leaves `done` on the desk of the thread that ends it.
  static Detached RunThen(Task task, bool small, std::function<void()> done) {
    co_await Task(std::move(task));
    (small ? current->answers : current->chores).push_back(std::move(done));
  }

  static Detached LeaveChore(std::function<void()> chore) {
    current->chores.push_back(std::move(chore));
    co_return;
  }

  // Null unless this thread is a worker or a guest.
  static inline thread_local Desk* current = nullptr;

  std::vector<std::coroutine_handle<>> tasks;
  // The jobs that its tasks have submitted since it last held the mutex.
  std::vector<Queue::Item> submitted;
  std::vector<Queue::Item> batch;
  std::vector<Queue::Item> dropped;
  // The `done` of each small request that has ended.
  Callbacks answers;
  Callbacks chores;
};

Scheduler::Scheduler(int workers, TimeSource now)
    : workers_(workers), now_(std::move(now)) {
  for (int i = 0; i < workers + kSpareThreads; ++i) {
    threads_.emplace_back([this] { Work(); });
  }
}

void Scheduler::Start(Flow& flow, Task task, std::function<void()> done,
                      Estimate estimate, Guest* guest) {
  const Detached root =
      Desk::RunThen(std::move(task), estimate.small(), std::move(done));
  {
    const MutexLock lock(mutex_);
    flow.serial_ = flows_started_++;
    // A new request joins the next round, or the current one might never end.
    flow.virtual_time_ = (round_ + 1) * kQuantum;
    if (estimate.small()) {
      flow.size_ = credit_ > Duration() ? Flow::Size::kSmallWithPriority
                                        : Flow::Size::kSmall;
    }
    if (guest != nullptr && flow.small() && busy_ == answering_ && !HasWork() &&
        Desk::current == nullptr) {
      ++busy_;
      ++guests_;
      disturbed_ = false;
      guest->host_ = this;
      guest->task_ = root.handle;
      return;
    }
    if (!MakeReady(root.handle)) return;
  }
  wake_.notify_one();
}

void Scheduler::Resume(std::coroutine_handle<> task) {
  const MutexLock lock(mutex_);
  if (MakeReady(task)) wake_.notify_one();
}

void Scheduler::Post(std::function<void()> function) {
  Resume(Desk::LeaveChore(std::move(function)).handle);
}

void Scheduler::Stop() {
  {
    const MutexLock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) {
    if (thread.joinable()) thread.join();
  }
}

void Scheduler::Submit(const Queue::Item& item) {
  ABSL_CHECK(Desk::current != nullptr)
      << "only a started task may await a step";
  Desk::current->submitted.push_back(item);
}

Queue* Scheduler::AddQueue(size_t lanes, std::optional<Duration> fixed_cost,
                           Queue::Runner runner, BatchObserver observer) {
  const MutexLock lock(mutex_);
  return &queues_.emplace_back(queues_.size(), lanes, fixed_cost,
                               std::move(runner), std::move(observer), now_);
}

void Scheduler::Work() {
  pthread_setname_np(pthread_self(), "worker");
  Desk desk;
  const MutexLock lock(mutex_);
  while (!stopping_ || guests_ > 0 || HasWork()) {
    if (!HasWork() || busy_ >= workers_) {
      mutex_.Wait(wake_);
      continue;
    }
    ++busy_;
    // New tasks go first, so that their jobs can fill the next batch.
    desk.tasks.swap(ready_);
    if (desk.tasks.empty()) {
      RunBatch(desk);
    } else {
      RunTasks(desk);
    }
    // Sending an answer often costs a thread its processor, so the caller's
    // next request may come first. That must find the scheduler idle.
    ++answering_;
    CallAll(desk.answers);
    --answering_;
    --busy_;
    // A long message takes milliseconds to parse, or to write out and wipe.
    if (!desk.chores.empty() && HasWork()) wake_.notify_one();
    CallAll(desk.chores);
  }
  wake_.notify_all();
}

// Until it is disturbed, every job in the queues is the guest's own.
void Scheduler::Visit(std::coroutine_handle<> task) {
  const Clock::time_point limit = now_() + kLongestVisit;
  Desk desk;
  desk.tasks = {task};
  const MutexLock lock(mutex_);
  RunTasks(desk);
  while (!disturbed_ && !waiting_.empty() && NextBatchFits(limit - now_())) {
    RunBatch(desk);
  }
  --busy_;
  if (HasWork()) wake_.notify_one();
  CallAll(desk.answers);
  // Once the mutex is free, Stop may return and the scheduler be destroyed.
  if (--guests_ == 0 && stopping_) wake_.notify_all();
}

bool Scheduler::HasWork() const { return !ready_.empty() || !waiting_.empty(); }

bool Scheduler::MakeReady(std::coroutine_handle<> task) {
  ready_.push_back(task);
  disturbed_ = true;
  // A worker takes all ready tasks at once, so only the first must wake one.
  return ready_.size() == 1 && busy_ < workers_;
}

// A batch is a quantum or one set of lanes, whichever is longer.
bool Scheduler::NextBatchFits(Duration time) const {
  return time >= kQuantum &&
         std::ranges::all_of(waiting_, [&](const Queue* queue) {
           return queue->LongestSet().value_or(Duration::max()) <= time;
         });
}

void Scheduler::RunTasks(Desk& desk) {
  mutex_.unlock();
  for (const std::coroutine_handle<> task : desk.tasks) task.resume();
  desk.tasks.clear();
  Relock(mutex_);
  Enqueue(desk.submitted);
}

void Scheduler::RunBatch(Desk& desk) {
  const Duration before = backlog_;
  Queue& queue = TakeBatch(desk.batch, desk.dropped);
  // Unless much is left, a second worker saves only the shorter of this batch
  // and the rest.
  const bool share =
      busy_ < workers_ &&
      (backlog_ >= kQuantum ||
       2 * std::min(before - backlog_, backlog_) >= kWorthSharing);
  mutex_.unlock();
  if (share) wake_.notify_one();
  Complete(desk.dropped);
  if (!desk.batch.empty()) queue.Run(desk.batch);
  Complete(desk.batch);
  Relock(mutex_);
  Enqueue(desk.submitted);
}

void Scheduler::CallAll(Callbacks& callbacks) {
  if (callbacks.empty()) return;
  mutex_.unlock();
  for (const std::function<void()>& callback : callbacks) callback();
  callbacks.clear();
  Relock(mutex_);
}

void Scheduler::Enqueue(std::vector<Queue::Item>& items) {
  if (items.empty()) return;
  const Clock::time_point now = now_();
  for (Queue::Item& item : items) {
    Flow& flow = *item.flow;
    flow.virtual_time_ =
        std::max(flow.virtual_time_, (round_ - kMaxRoundsOwed) * kQuantum);
    item.turn = {.ordinary = flow.size_ != Flow::Size::kSmallWithPriority,
                 .round = flow.virtual_time_ / kQuantum,
                 .request = flow.serial_};
    item.cost = item.queue->unit_cost() * static_cast<int64_t>(item.weight);
    item.queued = now;
    flow.virtual_time_ += item.cost;
    backlog_ += item.cost;
    if (item.queue->empty()) waiting_.push_back(item.queue);
    item.queue->Push(item);
  }
  items.clear();
}

Queue& Scheduler::TakeBatch(std::vector<Queue::Item>& batch,
                            std::vector<Queue::Item>& dropped) {
  using enum Queue::Order;
  Queue* const due = std::ranges::min(waiting_, {}, [](const Queue* queue) {
    return std::pair(queue->Next(kByTurn).turn, queue->rank());
  });
  const Turn next = due->Next(kByTurn).turn;
  Queue* const oldest = next.ordinary ? OldestLarge() : nullptr;
  const bool by_age = oldest != nullptr && owed_to_oldest_ > Duration();
  if (next.ordinary && !by_age) round_ = std::max(round_, next.round);

  Queue& queue = by_age ? *oldest : *due;
  // A smaller batch leaves something for the idle workers.
  queue.Take(by_age ? kByAge : kByTurn,
             busy_ < workers_ ? kWorthSharing : kQuantum, batch, dropped);
  if (queue.empty()) std::erase(waiting_, &queue);
  Duration cost{};
  for (const Queue::Item& item : batch) {
    cost += item.cost;
    // Work that is served out of turn does not count towards the request's
    // virtual time, so it keeps its share of the rounds.
    if (by_age) item.flow->virtual_time_ -= item.cost;
    item.flow->work_done_.store(item.flow->work_done() + item.cost,
                                std::memory_order_relaxed);
  }
  backlog_ -= cost;
  for (const Queue::Item& item : dropped) backlog_ -= item.cost;
  if (oldest != nullptr) {
    owed_to_oldest_ += by_age ? -cost : kOldestShare * cost;
  }
  if (!batch.empty()) UpdateCredit(queue, batch);
  return queue;
}

// Returns the queue that holds the oldest large request's next job, or null if
// only small requests wait.
Queue* Scheduler::OldestLarge() const {
  Queue* const queue = std::ranges::min(waiting_, {}, [](const Queue* each) {
    const Queue::Item& item = each->Next(Queue::Order::kByAge);
    return std::tuple(item.flow->age(), item.turn.round, each->rank());
  });
  return queue->Next(Queue::Order::kByAge).flow->small() ? nullptr : queue;
}

// The time of large requests' jobs adds to the credit. A batch that runs
// because a small request had priority is charged to the credit, for its small
// requests' jobs and for its empty lanes.
void Scheduler::UpdateCredit(const Queue& queue,
                             std::span<const Queue::Item> batch) {
  Duration large{};
  Duration small{};
  for (const Queue::Item& item : batch) {
    (item.flow->small() ? small : large) += item.cost;
  }
  credit_ += large;
  if (const Queue::Item& first = batch.front(); !first.turn.ordinary) {
    const size_t last_set = (batch.size() - 1) % queue.lanes() + 1;
    const Duration empty_lanes = queue.SetCost(last_set, first.weight) -
                                 static_cast<int64_t>(last_set) * first.cost;
    credit_ -= small + empty_lanes;
  }
  credit_ = std::clamp(credit_, -kMaxCredit, kMaxCredit);
}

}  // namespace pairingd::server
