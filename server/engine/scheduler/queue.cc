#include "server/engine/scheduler/queue.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace pairingd::server {

Queue::Queue(size_t rank, size_t lanes, std::optional<Duration> fixed_cost,
             Runner runner, BatchObserver observer, TimeSource now)
    : rank_(rank),
      lanes_(lanes),
      learns_(!fixed_cost),
      runner_(std::move(runner)),
      observer_(std::move(observer)),
      now_(std::move(now)),
      measured_cost_(fixed_cost.value_or(Duration())) {}

void Queue::Push(const Item& item) {
  const auto [flow, is_new] = flows_.try_emplace(item.flow->age());
  if (is_new) turns_.emplace(item.turn, flow);
  flow->second.push_back(item);
  ++size_;
}

Queue::Flows::const_iterator Queue::NextFlow(Order order) const {
  const bool any_large = !flows_.begin()->second.front().flow->small();
  return order == Order::kByAge && any_large ? flows_.begin()
                                             : turns_.begin()->second;
}

void Queue::Pop(Order order) {
  const auto place = turns_.find(Next(order).turn);
  const Flows::iterator flow = place->second;
  std::deque<Item>& items = flow->second;
  items.pop_front();
  --size_;
  if (items.empty()) {
    turns_.erase(place);
    flows_.erase(flow);
  } else if (items.front().turn != place->first) {
    auto node = turns_.extract(place);
    node.key() = items.front().turn;
    turns_.insert(std::move(node));
  }
}

void Queue::Take(Order order, Duration budget, std::vector<Item>& batch,
                 std::vector<Item>& dropped) {
  const Turn first = Next(order).turn;
  const Duration unit = unit_cost();
  size_t weight = 0;
  for (; !empty(); Pop(order)) {
    const Item& item = Next(order);
    if (item.flow->cancelled()) {
      dropped.push_back(item);
      continue;
    }
    const bool is_filler = item.turn.ordinary && !first.ordinary;
    if (is_filler && (batch.empty() || item.weight > batch[0].weight)) return;
    if (!batch.empty() && batch.size() % lanes_ == 0) {
      const size_t next_weight = weight + lanes_ * item.weight;
      if (is_filler || size_ < lanes_ || item.turn.round > first.round ||
          unit * static_cast<int64_t>(next_weight) > budget) {
        return;
      }
    }
    batch.push_back(item);
    weight += item.weight;
  }
}

std::optional<Duration> Queue::LongestSet() const {
  if (!measured_cost()) return std::nullopt;
  const std::deque<Item>& items = NextFlow(Order::kByTurn)->second;
  return SetCost(size_, std::ranges::max(items, {}, &Item::weight).weight);
}

void Queue::Learn(std::atomic<Duration>& cost, Duration ran,
                  size_t weight) const {
  if (!learns_) return;
  // The floor keeps the average above zero, which would mean that no batch has
  // been timed.
  const Duration sample =
      std::max(ran / static_cast<int64_t>(weight), Duration(16));
  const Duration old = cost.load(std::memory_order_relaxed);
  cost.store(
      old == Duration() ? sample : (3 * old + std::min(sample, 2 * old)) / 4,
      std::memory_order_relaxed);
}

void Queue::Run(std::span<Item> batch) {
  // A set of lanes takes as long as its heaviest job, so jobs of similar weight
  // are put together.
  const auto heavier = std::ranges::greater();
  if (!std::ranges::is_sorted(batch, heavier, &Item::weight)) {
    std::ranges::sort(batch, heavier, &Item::weight);
  }
  const Clock::time_point start = now_();
  runner_(batch);
  const Duration ran = now_() - start;

  size_t lanes = 0;
  size_t weight = 0;
  for (; lanes < batch.size(); lanes += lanes_) {
    weight += lanes_ * batch[lanes].weight;
  }
  // A kernel may have quicker code for a nearly empty set of lanes. Learning
  // from that would make full lanes look cheap.
  if (2 * batch.size() > lanes_ || !measured_cost()) {
    Learn(measured_cost_, ran, weight);
  }
  if (batch.size() == 1) {
    Learn(lone_cost_, ran, batch[0].weight);
    // A job costs no more in full lanes than alone. Without this, lone requests
    // would never correct an estimate from a time when the machine was busy.
    if (lanes_ > 1 &&
        ran < unit_cost() * static_cast<int64_t>(batch[0].weight)) {
      Learn(measured_cost_, ran, batch[0].weight);
    }
  }

  if (observer_) {
    const Item& oldest = *std::ranges::min_element(batch, {}, &Item::queued);
    observer_({.jobs = batch.size(),
               .lanes = lanes,
               .waited = start - oldest.queued,
               .ran = ran});
  }
}

void Queue::Calibrate(std::span<const Item> batch, const TimeSource& now) {
  const Clock::time_point start = now();
  runner_(batch);
  if (batch.size() == lanes_) {
    Learn(measured_cost_, now() - start, lanes_ * batch[0].weight);
  }
}

std::optional<Duration> Queue::measured_cost() const {
  const Duration measured = measured_cost_.load(std::memory_order_relaxed);
  if (measured == Duration()) return std::nullopt;
  return measured;
}

Duration Queue::unit_cost() const {
  return measured_cost().value_or(kQuantum / static_cast<int64_t>(lanes_));
}

Duration Queue::SetCost(size_t jobs, size_t weight) const {
  const Duration lone = lone_cost_.load(std::memory_order_relaxed);
  const Duration full = unit_cost() * static_cast<int64_t>(lanes_);
  return (jobs == 1 && lone != Duration() ? lone : full) *
         static_cast<int64_t>(weight);
}

}  // namespace pairingd::server
