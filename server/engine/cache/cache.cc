#include "server/engine/cache/cache.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <ranges>
#include <tuple>
#include <utility>
#include <vector>

#include "core/suite/suite.h"
#include "server/base/mutex.h"
#include "server/engine/cache/key.h"

namespace pairingd::server {

size_t Cache::Content::bytes() const {
  if (members.empty()) return element.bytes();
  // The allocator adds two words to each member's.
  return members.size() *
         (sizeof(core::Element) + members.front().bytes() + 2 * sizeof(void*));
}

Cache::Cache(size_t capacity_bytes, size_t slack_bytes)
    : capacity_(capacity_bytes),
      protected_capacity_(capacity_bytes / 5 * 4),
      ceiling_(capacity_bytes + slack_bytes) {}

Cache::Found Cache::Find(const CacheKey& key, Kind kind) {
  const MutexLock lock(mutex_);
  std::shared_ptr<Entry>& slot = entries_[key];
  const bool is_new = slot == nullptr;
  if (is_new) slot = std::make_shared<Entry>(key, kind);
  slot->last_lookup_ = ++lookups_;
  Found found = {.entry = slot, .is_new = is_new};
  if (is_new) {
    ++LookupsOf(kind).misses;
  } else if (slot->settled_) {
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
    const MutexLock lock(mutex_);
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
  const MutexLock lock(mutex_);
  if (entry.settled_) return false;
  entry.waiters_.push_back(std::move(settled));
  return true;
}

template <typename T>
Cache::Precomputation<T> Cache::Use(Entry& entry, size_t uses, size_t payoff,
                                    size_t bytes) {
  const MutexLock lock(mutex_);
  auto& slot = std::get<Slot<T>>(entry.slots_);
  if (slot.ready != nullptr) return {.ready = slot.ready};
  if (slot.uses == 0) slot.counted_since = lookups_;
  slot.uses += uses;
  if (slot.building > 0 || slot.uses < payoff || entry.segment_ == nullptr ||
      entry.bytes_ + bytes > capacity_ - protected_capacity_) {
    return {};
  }
  if (!CanMakeRoom(bytes, slot.counted_since)) {
    slot.uses = 0;
    return {};
  }
  Precomputation<T> found = {.to_build = Reserve<T>(bytes)};
  if (found.to_build) slot.building = bytes;
  building_bytes_ += slot.building;
  return found;
}

bool Cache::CanMakeRoom(size_t bytes, uint64_t since) const {
  size_t needed = protected_.bytes + building_bytes_ + bytes;
  for (const Entry* entry : std::views::reverse(protected_.entries)) {
    if (needed <= protected_capacity_ || entry->last_lookup_ >= since) break;
    needed -= entry->bytes_;
  }
  return needed <= protected_capacity_;
}

template <typename T>
std::shared_ptr<T> Cache::Allocate(size_t bytes) {
  const MutexLock lock(mutex_);
  return Reserve<T>(bytes);
}

template <typename T>
std::shared_ptr<T> Cache::Reserve(size_t bytes) {
  if (element_bytes_ + precomputed_bytes_ + bytes > ceiling_) return nullptr;
  precomputed_bytes_ += bytes;
  return std::shared_ptr<T>(new T, [this, bytes](const T* unused) {
    delete unused;
    precomputed_bytes_ -= bytes;
  });
}

template <typename T>
void Cache::Attach(Entry& entry, std::shared_ptr<const T> built) {
  const MutexLock lock(mutex_);
  auto& slot = std::get<Slot<T>>(entry.slots_);
  building_bytes_ -= std::exchange(slot.building, 0);
  if (entry.segment_ == nullptr) return;
  slot.ready = std::move(built);
  Recharge(entry);
  MoveToFront(entry, *entry.segment_);
  Shrink();
}

template Cache::Precomputation<core::Table> Cache::Use(Entry&, size_t, size_t,
                                                       size_t);
template Cache::Precomputation<core::Lines> Cache::Use(Entry&, size_t, size_t,
                                                       size_t);
template std::shared_ptr<core::Table> Cache::Allocate(size_t);
template void Cache::Attach(Entry&, std::shared_ptr<const core::Table>);
template void Cache::Attach(Entry&, std::shared_ptr<const core::Lines>);

CacheStats Cache::stats() const {
  const MutexLock lock(mutex_);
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
  const auto& [table, lines] = entry.slots_;
  entry.segment_->bytes -= entry.bytes_;
  entry.bytes_ = entry.element_bytes() + table.bytes() + lines.bytes();
  entry.segment_->bytes += entry.bytes_;
}

void Cache::Shrink() {
  while (protected_.bytes > protected_capacity_) {
    Entry& entry = *protected_.entries.back();
    auto& [table, lines] = entry.slots_;
    table = {.building = table.building};
    lines = {.building = lines.building};
    Recharge(entry);
    MoveToFront(entry, probation_);
  }
  // Probation cannot run empty here: Reserve respects the ceiling, so only a
  // new entry can have exceeded it, and new entries are on probation.
  while (probation_.bytes + protected_.bytes > capacity_ ||
         element_bytes_ + precomputed_bytes_ > ceiling_) {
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
