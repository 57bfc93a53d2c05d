// The jobs that wait for one step of one suite, and the rule for cutting a
// batch from them. scheduler.h explains the terms.

#ifndef PAIRINGD_SERVER_ENGINE_SCHEDULER_QUEUE_H_
#define PAIRINGD_SERVER_ENGINE_SCHEDULER_QUEUE_H_

#include <algorithm>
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

#include "server/base/clock.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {

// Tells the time. Tests substitute a clock that they control.
using TimeSource = std::function<Clock::time_point()>;

// The work that each request may have in one round. It is also the most work in
// a batch, unless one set of lanes takes longer.
inline constexpr Duration kQuantum = std::chrono::milliseconds(1);

// What a request is expected to cost, before it starts.
struct Estimate {
  // A request is *small* or *large*. The bound grows with the time of a
  // pairing, so that a plain call is small on a slow processor too.
  bool small() const {
    return work <= std::clamp(4 * pairing, 2 * kQuantum, 8 * kQuantum);
  }

  // About how long its jobs will take one worker, when lanes are full.
  Duration work = Duration::max();
  // The same for one pairing in its suite.
  Duration pairing{};
};

// The oldest large request gets this many units of time for each unit that is
// shared out in rounds.
inline constexpr int kOldestShare = 3;

// When a job is due. Jobs with priority precede all ordinary ones. Then rounds
// are served in order, and within a round requests are served in the order in
// which they started.
struct Turn {
  auto operator<=>(const Turn&) const = default;

  bool ordinary = true;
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

  // Sorts the "oldest" request first. Large requests precede small ones, then
  // those with a deadline precede those without, and then earlier precede
  // later.
  using Age = std::tuple<bool, bool, uint64_t>;
  Age age() const { return {small(), !deadline_, serial_}; }

  // The estimated time of its jobs that have started. Any thread may call this.
  Duration work_done() const {
    return work_done_.load(std::memory_order_relaxed);
  }

  // Drops the jobs that have not started. Any thread may call this.
  void Cancel() { cancelled_ = true; }
  bool cancelled() const { return cancelled_; }

 private:
  friend class Scheduler;

  const std::optional<Clock::time_point> deadline_;
  std::atomic<Duration> work_done_{};
  std::atomic<bool> cancelled_ = false;
  // How many requests started before this one.
  uint64_t serial_ = 0;
  enum class Size { kLarge, kSmall, kSmallWithPriority } size_ = Size::kLarge;
  // As in fair queueing: each job that is queued advances this by its cost, and
  // the next job is due in round `virtual_time_ / kQuantum`.
  Duration virtual_time_{};
};

struct BatchReport {
  size_t jobs;
  // `jobs`, rounded up to whole sets of lanes.
  size_t lanes;
  // The longest time that any of the jobs spent in the queue.
  Duration waited;
  Duration ran;
};

using BatchObserver = std::function<void(const BatchReport&)>;

// The scheduler's mutex guards a queue, except where a method says otherwise.
class Queue {
 public:
  // A job in the queue.
  struct Item {
    Queue* queue;
    void* job;
    // The job's size, such as the number of pairs in a Miller loop.
    size_t weight;
    Flow* flow;
    // Counted down once the job has run or been dropped.
    Latch* done;
    Turn turn;
    // The estimated time that the job adds to a batch.
    Duration cost;
    Clock::time_point queued;
  };

  using Runner = std::function<void(std::span<const Item>)>;

  // The order of service: by rounds, or the oldest large request first.
  enum class Order { kByTurn, kByAge };

  // Between equal turns, the queue of lower `rank` is served first.
  Queue(size_t rank, size_t lanes, std::optional<Duration> fixed_cost,
        Runner runner, BatchObserver observer, TimeSource now);

  bool empty() const { return size_ == 0; }
  // The first job in that order. If only small requests wait, both orders are
  // by turn. The queue must not be empty.
  const Item& Next(Order order) const {
    return NextFlow(order)->second.front();
  }
  void Push(const Item& item);

  // Moves the next batch to `batch`, and any cancelled jobs that it meets to
  // `dropped`. A batch is one set of lanes, however few jobs there are for it,
  // and then further full sets that are due in the same round and fit `budget`.
  // A job with priority is joined by no ordinary job that would delay it more
  // than a job like itself.
  void Take(Order order, Duration budget, std::vector<Item>& batch,
            std::vector<Item>& dropped);

  // How long one set of lanes may take for the jobs of the request whose turn
  // is next. It is empty until a batch has been timed.
  std::optional<Duration> LongestSet() const;

  // The remaining methods are thread-safe.

  // Runs a batch, learns from how long it took, and tells the observer.
  void Run(std::span<Item> batch);
  // Runs jobs that were never queued, without telling the observer. If they are
  // exactly one set of lanes, it learns from how long they took.
  void Calibrate(std::span<const Item> batch, const TimeSource& now);

  size_t rank() const { return rank_; }
  size_t lanes() const { return lanes_; }
  // The time that one unit of weight adds to a batch with full lanes. Unless
  // that is fixed, it is empty until a batch has been timed.
  std::optional<Duration> measured_cost() const;
  // The same, or else a guess that keeps the first batch to one set of lanes.
  Duration unit_cost() const;
  // The time of one set of lanes, for `jobs` jobs of at most that `weight`.
  Duration SetCost(size_t jobs, size_t weight) const;

 private:
  // Each request's jobs, in the order in which they were queued.
  using Flows = std::map<Flow::Age, std::deque<Item>>;

  Flows::const_iterator NextFlow(Order order) const;
  // Removes the job that Next gives.
  void Pop(Order order);
  // Records that jobs of that total `weight` took `ran`. `cost` is a moving
  // average. A batch in which the thread lost its processor looks slow, so no
  // sample counts for more than twice the average.
  void Learn(std::atomic<Duration>& cost, Duration ran, size_t weight) const;

  const size_t rank_;
  const size_t lanes_;
  // False if the cost is fixed.
  const bool learns_;
  const Runner runner_;
  const BatchObserver observer_;
  const TimeSource now_;
  Flows flows_;
  // The same requests, sorted by the turn of each one's first job.
  std::map<Turn, Flows::iterator> turns_;
  size_t size_ = 0;
  // Zero until a batch has been timed.
  std::atomic<Duration> measured_cost_{};
  // The same for a job that runs alone, for which a kernel may have quicker
  // code.
  std::atomic<Duration> lone_cost_{};
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_SCHEDULER_QUEUE_H_
