#include "server/engine/cache/cache.h"

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "core/suite/suite.h"
#include "server/engine/cache/key.h"

namespace pairingd::server {

Cache::Cache(size_t capacity_bytes, size_t slack_bytes)
    : capacity_(capacity_bytes),
      protected_capacity_(capacity_bytes / 5 * 4),
      ceiling_(capacity_bytes + slack_bytes) {}

Cache::Found Cache::Find(const CacheKey& key, Kind kind) {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Entry>& slot = entries_[key];
  if (slot == nullptr) {
    ++LookupsOf(kind).misses;
    slot = std::make_shared<Entry>(key, kind);
    return {.entry = slot, .is_new = true};
  }
  Found found = {.entry = slot, .is_new = false};
  if (slot->settled_) {
    ++LookupsOf(kind).hits;
    MoveToFront(*slot, protected_);
    Shrink();
  } else {
    ++slot->early_lookups_;
  }
  return found;
}

void Cache::Publish(Entry& entry, std::optional<Content> content) {
  std::vector<std::function<void()>> waiters;
  {
    const std::lock_guard lock(mutex_);
    entry.content_ = std::move(content);
    entry.settled_ = true;
    waiters.swap(entry.waiters_);
    CacheStats::Lookups& lookups = LookupsOf(entry.kind_);
    if (entry.content_) {
      lookups.hits += entry.early_lookups_;
      entry.segment_ = &probation_;
      entry.position_ =
          probation_.entries.insert(probation_.entries.begin(), &entry);
      element_bytes_ += entry.element_bytes();
      Recharge(entry);
      Shrink();
    } else {
      lookups.misses += entry.early_lookups_;
      entries_.erase(entry.key_);
    }
  }
  for (const auto& waiter : waiters) waiter();
}

bool Cache::Wait(Entry& entry, std::function<void()> settled) {
  const std::lock_guard lock(mutex_);
  if (entry.settled_) return false;
  entry.waiters_.push_back(std::move(settled));
  return true;
}

template <typename Aid>
Cache::Advice<Aid> Cache::Use(Entry& entry, size_t uses, size_t payoff,
                              size_t aid_bytes) {
  const std::lock_guard lock(mutex_);
  auto& slot = std::get<Slot<Aid>>(entry.aids_);
  if (slot.aid != nullptr) return {.aid = slot.aid};
  slot.uses += uses;
  if (slot.building || slot.uses < payoff || entry.segment_ == nullptr ||
      entry.bytes_ + aid_bytes > capacity_ - protected_capacity_) {
    return {};
  }
  Advice<Aid> advice = {.blank = ReserveAid<Aid>(aid_bytes)};
  slot.building = advice.blank != nullptr;
  return advice;
}

template <typename Aid>
std::shared_ptr<Aid> Cache::NewAid(size_t bytes) {
  const std::lock_guard lock(mutex_);
  return ReserveAid<Aid>(bytes);
}

template <typename Aid>
std::shared_ptr<Aid> Cache::ReserveAid(size_t bytes) {
  if (element_bytes_ + aid_bytes_ + bytes > ceiling_) return nullptr;
  aid_bytes_ += bytes;
  return std::shared_ptr<Aid>(new Aid, [this, bytes](const Aid* aid) {
    delete aid;
    aid_bytes_ -= bytes;
  });
}

template <typename Aid>
void Cache::Attach(Entry& entry, std::shared_ptr<const Aid> aid) {
  const std::lock_guard lock(mutex_);
  auto& slot = std::get<Slot<Aid>>(entry.aids_);
  slot.building = false;
  if (entry.segment_ == nullptr) return;
  slot.aid = std::move(aid);
  Recharge(entry);
  MoveToFront(entry, *entry.segment_);
  Shrink();
}

template Cache::Advice<core::Table> Cache::Use(Entry&, size_t, size_t, size_t);
template Cache::Advice<core::Lines> Cache::Use(Entry&, size_t, size_t, size_t);
template std::shared_ptr<core::Table> Cache::NewAid(size_t);
template void Cache::Attach(Entry&, std::shared_ptr<const core::Table>);
template void Cache::Attach(Entry&, std::shared_ptr<const core::Lines>);

CacheStats Cache::stats() const {
  const std::lock_guard lock(mutex_);
  CacheStats stats = stats_;
  stats.entries = probation_.entries.size() + protected_.entries.size();
  stats.bytes = probation_.bytes + protected_.bytes;
  stats.limit_bytes = capacity_;
  return stats;
}

CacheStats::Lookups& Cache::LookupsOf(Kind kind) {
  return kind == Kind::kValue ? stats_.values : stats_.points;
}

void Cache::MoveToFront(Entry& entry, Segment& segment) {
  segment.entries.splice(segment.entries.begin(), entry.segment_->entries,
                         entry.position_);
  entry.segment_->bytes -= entry.bytes_;
  segment.bytes += entry.bytes_;
  entry.segment_ = &segment;
}

void Cache::Recharge(Entry& entry) {
  const auto& [table, lines] = entry.aids_;
  entry.segment_->bytes -= entry.bytes_;
  entry.bytes_ = entry.element_bytes() + table.bytes() + lines.bytes();
  entry.segment_->bytes += entry.bytes_;
}

void Cache::Shrink() {
  while (protected_.bytes > protected_capacity_) {
    Entry& entry = *protected_.entries.back();
    auto& [table, lines] = entry.aids_;
    table = {.building = table.building};
    lines = {.building = lines.building};
    Recharge(entry);
    MoveToFront(entry, probation_);
  }
  // Only a new entry, which is on probation, can break the ceiling.
  while (probation_.bytes + protected_.bytes > capacity_ ||
         element_bytes_ + aid_bytes_ > ceiling_) {
    Entry& entry = *probation_.entries.back();
    probation_.entries.pop_back();
    probation_.bytes -= entry.bytes_;
    element_bytes_ -= entry.element_bytes();
    entry.segment_ = nullptr;
    ++stats_.evictions;
    entries_.erase(entries_.find(entry.key_));
  }
}

}  // namespace pairingd::server
