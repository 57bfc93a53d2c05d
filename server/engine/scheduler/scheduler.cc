#include "server/engine/scheduler/scheduler.h"

#include <algorithm>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <span>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {
namespace {

// Less work than this does not repay the waking of another worker.
constexpr Duration kWorthSharing = kQuantum / 4;

// Waking a worker on an idle processor takes a quarter of a lone pairing's
// round trip. So while calls come this soon after each other, the last worker
// that is awake stays so.
constexpr Duration kLinger = kQuantum / 2;

// How many rounds a request may fall behind, while its jobs run or it waits for
// the cache, and still make them up.
constexpr int64_t kMaxRoundsOwed = 4;

// How much going first the small requests can save up, or owe.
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

// The mutex is held for microseconds. A worker that slept on it would be gone
// for longer, and might be woken on the processor of the one that held it.
void Relock(std::unique_lock<std::mutex>& lock) {
  if (lock.try_lock()) return;
  const Clock::time_point limit = Clock::now() + kQuantum / 16;
  while (Clock::now() < limit) {
    if (lock.try_lock()) return;
  }
  lock.lock();
}

void Complete(std::vector<Queue::Item>& items) {
  for (const Queue::Item& item : items) {
    if (const auto task = item.done->CountDown()) task.resume();
  }
  items.clear();
}

}  // namespace

Scheduler::Scheduler(int workers) {
  for (int i = 0; i < workers; ++i) workers_.emplace_back([this] { Work(); });
}

void Scheduler::Start(Flow& flow, Task task, std::function<void()> done,
                      Duration work) {
  const Detached root = RunThen(std::move(task), std::move(done));
  {
    const std::lock_guard lock(mutex_);
    flow.serial_ = flows_started_++;
    // Newcomers join the next round, or this one might never end.
    flow.clock_ = (round_ + 1) * kQuantum;
    if (work <= kSmallWork) flow.size_ = Flow::Size::kSmall;
    if (work <= kSmallWork && credit_ > Duration()) {
      flow.size_ = Flow::Size::kSmallAndFirst;
      flow.clock_ = (round_ - kMaxRoundsOwed) * kQuantum;
    }
    ready_.push_back(root.handle);
    // A worker takes all that is ready, so one is enough.
    if (ready_.size() > 1) return;
  }
  wake_.notify_one();
}

void Scheduler::Resume(std::coroutine_handle<> task) {
  const std::lock_guard lock(mutex_);
  ready_.push_back(task);
  if (ready_.size() == 1) wake_.notify_one();
}

void Scheduler::Post(std::function<void()> function) {
  Resume(Call(std::move(function)).handle);
}

void Scheduler::Stop() {
  {
    const std::lock_guard lock(mutex_);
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
  const std::lock_guard lock(mutex_);
  return &queues_.emplace_back(queues_.size(), lanes, std::move(runner),
                               std::move(observer));
}

void Scheduler::Work() {
  std::vector<std::coroutine_handle<>> tasks;
  std::vector<Queue::Item> submitted;
  std::vector<Queue::Item> batch;
  std::vector<Queue::Item> dropped;
  outbox = &submitted;
  // Whether work came within kLinger when this worker last had none.
  bool came_soon = false;

  std::unique_lock lock(mutex_);
  while (true) {
    Enqueue(submitted);
    submitted.clear();
    if (!ready_.empty()) {
      // New tasks go first, so that their jobs can fill the next batch.
      tasks.swap(ready_);
      lock.unlock();
      for (const std::coroutine_handle<> task : tasks) task.resume();
      tasks.clear();
      Relock(lock);
    } else if (!waiting_.empty()) {
      const bool plenty = backlog_ >= kWorthSharing;
      Queue& queue = TakeBatch(batch, dropped);
      const bool share = plenty && idle_workers_ > 0 && !waiting_.empty();
      lock.unlock();
      if (share) wake_.notify_one();
      Complete(dropped);
      if (!batch.empty()) queue.Run(batch);
      Complete(batch);
      Relock(lock);
    } else if (stopping_) {
      break;
    } else {
      came_soon = Idle(lock, /*linger=*/came_soon);
    }
  }
  outbox = nullptr;
}

bool Scheduler::Idle(std::unique_lock<std::mutex>& lock, bool linger) {
  const Clock::time_point limit = Clock::now() + kLinger;
  const auto idle = [this] {
    return ready_.empty() && waiting_.empty() && !stopping_;
  };
  if (linger && idle_workers_ + 1 == workers()) {
    while (idle() && Clock::now() < limit) {
      lock.unlock();
      for (int i = 0; i < 4; ++i) std::this_thread::yield();
      Relock(lock);
    }
  }
  ++idle_workers_;
  if (idle()) wake_.wait(lock);
  --idle_workers_;
  return Clock::now() < limit;
}

void Scheduler::Enqueue(std::span<Queue::Item> items) {
  if (items.empty()) return;
  const Clock::time_point now = Clock::now();
  for (Queue::Item& item : items) {
    Flow& flow = *item.flow;
    flow.clock_ = std::max(flow.clock_, (round_ - kMaxRoundsOwed) * kQuantum);
    item.turn = {.round = flow.clock_ / kQuantum, .request = flow.serial_};
    item.cost = item.queue->unit_cost() * static_cast<int64_t>(item.weight);
    item.queued = now;
    flow.clock_ += item.cost;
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
  Queue* const oldest =
      next.flow->size_ == Flow::Size::kSmallAndFirst ? nullptr : OldestLarge();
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
    // This was not its turn, so it must not use one up.
    if (by_age) item.flow->clock_ -= item.cost;
    item.flow->work_done_.store(item.flow->work_done() + item.cost,
                                std::memory_order_relaxed);
  }
  backlog_ -= cost;
  for (const Queue::Item& item : dropped) backlog_ -= item.cost;
  if (oldest != nullptr)
    owed_to_oldest_ += by_age ? -cost : kOldestShare * cost;
  if (!batch.empty()) UpdateCredit(queue, batch);
  return queue;
}

// The queue with the next job of the first large request by age, or null.
Queue* Scheduler::OldestLarge() const {
  Queue* const queue = std::ranges::min(waiting_, {}, [](const Queue* each) {
    const Queue::Item& item = each->Next(Queue::Order::kByAge);
    return std::tuple(item.flow->age(), item.turn.round, each->rank());
  });
  return queue->Next(Queue::Order::kByAge).flow->small() ? nullptr : queue;
}

// Large requests earn credit by their own jobs. One that goes first spends it
// on the rest of the batch that it leads, empty lanes too.
void Scheduler::UpdateCredit(const Queue& queue,
                             std::span<const Queue::Item> batch) {
  Duration large{};
  Duration small{};
  for (const Queue::Item& item : batch) {
    (item.flow->small() ? small : large) += item.cost;
  }
  credit_ += large;
  if (batch.front().flow->size_ == Flow::Size::kSmallAndFirst) {
    const int64_t empty_lanes =
        queue.lanes() - 1 - (batch.size() - 1) % queue.lanes();
    credit_ -= small + empty_lanes * batch.front().cost;
  }
  credit_ = std::clamp(credit_, -kMaxCredit, kMaxCredit);
}

}  // namespace pairingd::server
