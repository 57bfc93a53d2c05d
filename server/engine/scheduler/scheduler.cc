#include "server/engine/scheduler/scheduler.h"

#include <algorithm>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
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

// Waking a worker on an idle processor takes a quarter of a lone pairing's
// round trip. So while work keeps arriving this soon after the server falls
// idle, one worker polls instead of sleeping.
constexpr Duration kLinger = kQuantum / 2;

// A request misses rounds while its jobs run or it waits for the cache. It may
// make up this many of them.
constexpr int64_t kMaxRoundsOwed = 4;

// The bound on the small requests' credit, and on their debt.
constexpr Duration kMaxCredit = 8 * kQuantum;

// The jobs that this worker's tasks have submitted since it last held the
// mutex. Null on other threads.
thread_local std::vector<Queue::Item>* outbox = nullptr;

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

Detached RunThen(Task task, std::function<void()> done) {
  co_await Task(std::move(task));
  done();
}

Detached Call(std::function<void()> function) {
  function();
  co_return;
}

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

Scheduler::Scheduler(int workers, TimeSource now) : now_(std::move(now)) {
  for (int i = 0; i < workers; ++i) workers_.emplace_back([this] { Work(); });
}

void Scheduler::Start(Flow& flow, Task task, std::function<void()> done,
                      Duration work) {
  const Detached root = RunThen(std::move(task), std::move(done));
  {
    const MutexLock lock(mutex_);
    flow.serial_ = flows_started_++;
    // A new request joins the next round, or the current one might never end.
    flow.virtual_time_ = (round_ + 1) * kQuantum;
    if (work <= kSmallWork) flow.size_ = Flow::Size::kSmall;
    if (work <= kSmallWork && credit_ > Duration()) {
      // Dating it back puts its jobs ahead of the current round.
      flow.size_ = Flow::Size::kSmallWithPriority;
      flow.virtual_time_ = (round_ - kMaxRoundsOwed) * kQuantum;
    }
    ready_.push_back(root.handle);
    // A worker takes all ready tasks at once, so only the first must wake one.
    if (ready_.size() > 1) return;
  }
  wake_.notify_one();
}

void Scheduler::Resume(std::coroutine_handle<> task) {
  const MutexLock lock(mutex_);
  ready_.push_back(task);
  if (ready_.size() == 1) wake_.notify_one();
}

void Scheduler::Post(std::function<void()> function) {
  Resume(Call(std::move(function)).handle);
}

void Scheduler::Stop() {
  {
    const MutexLock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  for (std::thread& worker : workers_) {
    if (worker.joinable()) worker.join();
  }
}

void Scheduler::Submit(const Queue::Item& item) {
  ABSL_CHECK(outbox != nullptr) << "only a started task may await a step";
  outbox->push_back(item);
}

Queue* Scheduler::AddQueue(size_t lanes, Queue::Runner runner,
                           BatchObserver observer) {
  const MutexLock lock(mutex_);
  return &queues_.emplace_back(queues_.size(), lanes, std::move(runner),
                               std::move(observer), now_);
}

void Scheduler::Work() {
  std::vector<std::coroutine_handle<>> tasks;
  std::vector<Queue::Item> submitted;
  std::vector<Queue::Item> batch;
  std::vector<Queue::Item> dropped;
  outbox = &submitted;
  // Whether work came within kLinger when this worker last had none.
  bool came_soon = false;

  mutex_.lock();
  while (true) {
    Enqueue(submitted);
    submitted.clear();
    if (!ready_.empty()) {
      // New tasks go first, so that their jobs can fill the next batch.
      tasks.swap(ready_);
      mutex_.unlock();
      for (const std::coroutine_handle<> task : tasks) task.resume();
      tasks.clear();
      Relock(mutex_);
    } else if (!waiting_.empty()) {
      const bool plenty = backlog_ >= kWorthSharing;
      Queue& queue = TakeBatch(batch, dropped);
      const bool share = plenty && idle_workers_ > 0 && !waiting_.empty();
      mutex_.unlock();
      if (share) wake_.notify_one();
      Complete(dropped);
      if (!batch.empty()) queue.Run(batch);
      Complete(batch);
      Relock(mutex_);
    } else if (stopping_) {
      break;
    } else {
      came_soon = Idle(/*linger=*/came_soon);
    }
  }
  mutex_.unlock();
  outbox = nullptr;
}

bool Scheduler::HasWork() const {
  return !ready_.empty() || !waiting_.empty() || stopping_;
}

// Polling takes real time, so this does not use `now_`.
bool Scheduler::Idle(bool linger) {
  const Clock::time_point limit = Clock::now() + kLinger;
  if (linger && idle_workers_ + 1 == workers()) {
    while (!HasWork() && Clock::now() < limit) {
      mutex_.unlock();
      for (int i = 0; i < 4; ++i) std::this_thread::yield();
      Relock(mutex_);
    }
  }
  ++idle_workers_;
  if (!HasWork()) mutex_.Wait(wake_);
  --idle_workers_;
  return Clock::now() < limit;
}

void Scheduler::Enqueue(std::span<Queue::Item> items) {
  if (items.empty()) return;
  const Clock::time_point now = now_();
  for (Queue::Item& item : items) {
    Flow& flow = *item.flow;
    flow.virtual_time_ =
        std::max(flow.virtual_time_, (round_ - kMaxRoundsOwed) * kQuantum);
    item.turn = {.round = flow.virtual_time_ / kQuantum,
                 .request = flow.serial_};
    item.cost = item.queue->unit_cost() * static_cast<int64_t>(item.weight);
    item.queued = now;
    flow.virtual_time_ += item.cost;
    backlog_ += item.cost;
    if (item.queue->empty()) waiting_.push_back(item.queue);
    item.queue->Push(item);
  }
}

Queue& Scheduler::TakeBatch(std::vector<Queue::Item>& batch,
                            std::vector<Queue::Item>& dropped) {
  using enum Queue::Order;
  Queue* const due = std::ranges::min(waiting_, {}, [](const Queue* queue) {
    return std::pair(queue->Next(kByTurn).turn, queue->rank());
  });
  const Queue::Item& next = due->Next(kByTurn);
  Queue* const oldest = next.flow->size_ == Flow::Size::kSmallWithPriority
                            ? nullptr
                            : OldestLarge();
  const bool by_age = oldest != nullptr && owed_to_oldest_ > Duration();
  if (!by_age) round_ = std::max(round_, next.turn.round);

  Queue& queue = by_age ? *oldest : *due;
  // A smaller batch leaves something for the idle workers.
  queue.Take(by_age ? kByAge : kByTurn,
             idle_workers_ > 0 ? kWorthSharing : kQuantum, batch, dropped);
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
  if (batch.front().flow->size_ == Flow::Size::kSmallWithPriority) {
    const int64_t empty_lanes =
        queue.lanes() - 1 - (batch.size() - 1) % queue.lanes();
    credit_ -= small + empty_lanes * batch.front().cost;
  }
  credit_ = std::clamp(credit_, -kMaxCredit, kMaxCredit);
}

}  // namespace pairingd::server
