// The jobs that wait for one step of one suite, and the rule for cutting a
// batch from them. Not thread-safe: the scheduler's mutex guards every queue.

#ifndef PAIRINGD_SERVER_ENGINE_SCHEDULER_QUEUE_H_
#define PAIRINGD_SERVER_ENGINE_SCHEDULER_QUEUE_H_

#include <atomic>
#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "server/engine/scheduler/task.h"

namespace pairingd::server {

using Clock = std::chrono::steady_clock;
using Duration = std::chrono::nanoseconds;

// The most work in a batch, unless one set of lanes takes longer. It is also
// what each request may have of a round.
inline constexpr Duration kQuantum = std::chrono::milliseconds(1);

// The most work in a small request.
inline constexpr Duration kSmallWork = 2 * kQuantum;

// The first large request by age gets this many times the time that goes round
// in turns.
inline constexpr int kOldestShare = 3;

// A place in line. Rounds are served in order, and in each the oldest request
// goes first.
struct Turn {
  auto operator<=>(const Turn&) const = default;

  int64_t round = 0;
  uint64_t request = 0;
};

// One request, as the scheduler sees it: the unit of fairness and of
// cancellation. It must outlive the request's task.
class Flow {
 public:
  explicit Flow(std::optional<Clock::time_point> deadline = std::nullopt)
      : deadline_(deadline) {}

  const std::optional<Clock::time_point>& deadline() const { return deadline_; }
  bool small() const { return size_ != Size::kLarge; }
  // The order by age: large requests that have a deadline, then the other large
  // ones, then small ones; and within each, the oldest first.
  using Age = std::tuple<bool, bool, uint64_t>;
  Age age() const { return {small(), !deadline_, serial_}; }
  // The estimated time of its jobs that have started. Any thread may call this.
  Duration work_done() const {
    return work_done_.load(std::memory_order_relaxed);
  }

  // Jobs that have not started are dropped. Any thread may call this.
  void Cancel() { cancelled_ = true; }
  bool cancelled() const { return cancelled_; }

 private:
  friend class Scheduler;

  const std::optional<Clock::time_point> deadline_;
  std::atomic<Duration> work_done_{};
  std::atomic<bool> cancelled_ = false;
  uint64_t serial_ = 0;
  enum class Size { kLarge, kSmall, kSmallAndFirst } size_ = Size::kLarge;
  // The start of this request's first round, plus the work that it has queued.
  Duration clock_{};
};

struct BatchReport {
  size_t jobs;
  // `jobs`, rounded up to whole sets of lanes.
  size_t lanes;
  // How long the job that had waited longest had waited.
  Duration waited;
  Duration ran;
};

using BatchObserver = std::function<void(const BatchReport&)>;

class Queue {
 public:
  struct Item {
    Queue* queue;
    void* job;
    // The job's work, in units that are this queue's own.
    size_t weight;
    Flow* flow;
    Latch* done;
    Turn turn;
    Duration cost;
    Clock::time_point queued;
  };

  using Runner = std::function<void(std::span<const Item>)>;

  // Between equal turns, the queue of lower `rank` is served first.
  Queue(size_t rank, size_t lanes, Runner runner, BatchObserver observer);

  enum class Order { kByTurn, kByAge };

  bool empty() const { return size_ == 0; }
  // The job that is first in that order. Small requests go by turn in both.
  const Item& Next(Order order) const {
    return NextLine(order)->second.front();
  }
  void Push(const Item& item);

  // Moves the next batch to `batch`, and any cancelled jobs that it meets to
  // `dropped`. A batch is one set of lanes, however few jobs there are for it,
  // and then further full sets that are due in the same round and fit `budget`.
  void Take(Order order, Duration budget, std::vector<Item>& batch,
            std::vector<Item>& dropped);

  // The rest is thread-safe.

  // Runs a batch, and learns from how long it took.
  void Run(std::span<Item> batch);

  // Takes note that full lanes took `ran` over jobs of that `weight` in all.
  void Learn(Duration ran, size_t weight);

  size_t rank() const { return rank_; }
  size_t lanes() const { return lanes_; }
  // The time that one unit of weight adds to a batch with full lanes. Empty
  // until it has learnt.
  std::optional<Duration> measured_cost() const;
  // The same, or else a guess that keeps the first batch to one set of lanes.
  Duration unit_cost() const;

 private:
  // Each request's jobs, in the order of their turns.
  using Lines = std::map<Flow::Age, std::deque<Item>>;

  Lines::const_iterator NextLine(Order order) const;
  // Removes the job that Next gives.
  void Pop(Order order);

  const size_t rank_;
  const size_t lanes_;
  const Runner runner_;
  const BatchObserver observer_;
  Lines lines_;
  // By the turn of each line's first job.
  std::map<Turn, Lines::iterator> turns_;
  size_t size_ = 0;
  // Zero until it has learnt.
  std::atomic<Duration> measured_cost_{};
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_SCHEDULER_QUEUE_H_
