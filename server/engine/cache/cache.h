// Pairing values, and fixed points and lists, kept by content within a budget
// of bytes.
//
//   auto [entry, is_new] = cache.Find(key, kind);
//   if (is_new) cache.Publish(*entry, Compute());
//   else if (cache.Wait(*entry, callback)) ...suspend until the callback...
//   if (entry->content()) ...
//
// An entry that is used often gains *precomputations*: a core::Table for scalar
// multiplication, and core::Lines for the Miller loop.
//
// Eviction is segmented LRU. An entry starts on probation, and a hit moves it
// to the protected segment, so keys that are used once displace only each
// other. An entry that is pushed out of the protected segment loses its
// precomputations, which are large and quick to rebuild, but keeps its element.
// All methods are thread-safe.

#ifndef PAIRINGD_SERVER_ENGINE_CACHE_CACHE_H_
#define PAIRINGD_SERVER_ENGINE_CACHE_CACHE_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "core/suite/suite.h"
#include "server/base/mutex.h"
#include "server/engine/cache/key.h"

namespace pairingd::server {

struct CacheStats {
  struct Lookups {
    // Includes those that waited for another's computation.
    uint64_t hits = 0;
    uint64_t misses = 0;
  };

  Lookups values;
  Lookups points;
  uint64_t evictions = 0;
  size_t entries = 0;
  size_t bytes = 0;
  size_t limit_bytes = 0;
};

class Cache {
 public:
  class Entry;

  enum class Kind { kValue, kPoint };

  struct Content {
    size_t bytes() const;

    core::Element element;
    // A list of points has these instead.
    std::vector<core::Element> members;
    // Whether it was computed from an identity, or is one. A hit must refuse
    // what a miss would have refused.
    bool has_identity = false;
  };

  struct Found {
    // Stays usable after it is evicted.
    std::shared_ptr<Entry> entry;
    // A miss: the caller must compute the content, and Publish.
    bool is_new;
  };

  // In these templates, T is core::Table or core::Lines.
  template <typename T>
  struct Precomputation {
    // Set if the entry has one.
    std::shared_ptr<const T> ready;
    // Set if it is time to build one. The caller must fill it in, and Attach
    // it.
    std::shared_ptr<T> to_build;
  };

  // The bytes that an entry is charged besides its element and precomputations.
  static constexpr size_t kEntryOverhead = 448;

  // The entries stay within `capacity_bytes`. Precomputations that are being
  // built, or are still in use after their eviction, may add `slack_bytes`.
  explicit Cache(size_t capacity_bytes, size_t slack_bytes = 16 << 20);

  // Returns the entry of that key, adding an unsettled one on a miss.
  Found Find(const CacheKey& key, Kind kind);

  // Settles a new entry. Without content, the entry is forgotten, and those who
  // waited for it must compute the element themselves.
  void Publish(Entry& entry, std::optional<Content> content);

  // Returns false if the entry is settled. Otherwise Publish will call
  // `settled`, on the publisher's thread.
  bool Wait(Entry& entry, std::function<void()> settled);

  // Counts `uses` of the entry that a T of `bytes` would make cheaper. Once
  // there have been `payoff` uses, one caller is told to build it, unless the
  // entry would then outgrow a fifth of the cache, or there is no room. Room is
  // made only from entries that were idle during all those uses, so that
  // precomputations which do not all fit never push each other out in turn.
  template <typename T>
  Precomputation<T> Use(Entry& entry, size_t uses, size_t payoff, size_t bytes);

  // Returns an empty T that belongs to no entry, or null if there is no room
  // for its `bytes`. It must not outlive the cache.
  template <typename T>
  std::shared_ptr<T> Allocate(size_t bytes);

  // Stores what Use asked for. Null means that it was not built after all.
  template <typename T>
  void Attach(Entry& entry, std::shared_ptr<const T> built);

  CacheStats stats() const;

 private:
  struct Segment {
    // The most recently used is first.
    std::list<Entry*> entries;
    size_t bytes = 0;
  };

  template <typename T>
  struct Slot {
    size_t bytes() const { return ready ? ready->bytes() : 0; }

    std::shared_ptr<const T> ready;
    // The uses since the look-up numbered `counted_since`.
    size_t uses = 0;
    uint64_t counted_since = 0;
    // The size of the one that is being built, if any is.
    size_t building = 0;
  };

  struct KeyHash {
    size_t operator()(const CacheKey& key) const noexcept { return key[0]; }
  };

  template <typename T>
  std::shared_ptr<T> Reserve(size_t bytes)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Whether `bytes` more would fit in the protected segment, without the
  // entries that have not been looked up since `since`.
  bool CanMakeRoom(size_t bytes, uint64_t since) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  CacheStats::Lookups& LookupsOf(Kind kind)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void MoveToFront(Entry& entry, Segment& segment)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Updates what the entry counts against its segment.
  void Recharge(Entry& entry) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Demotes and evicts entries until every bound holds.
  void Shrink() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const size_t capacity_;
  const size_t protected_capacity_;
  const size_t ceiling_;
  // The size of all precomputations that exist, whether or not an entry has
  // them.
  std::atomic<size_t> precomputed_bytes_ = 0;

  mutable Mutex mutex_;
  std::unordered_map<CacheKey, std::shared_ptr<Entry>, KeyHash> entries_
      ABSL_GUARDED_BY(mutex_);
  Segment probation_ ABSL_GUARDED_BY(mutex_);
  Segment protected_ ABSL_GUARDED_BY(mutex_);
  // The size of the resident entries, without their precomputations.
  size_t element_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  // The size of the precomputations that are being built.
  size_t building_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  // Look-ups are numbered, and serve as a clock.
  uint64_t lookups_ ABSL_GUARDED_BY(mutex_) = 0;
  CacheStats stats_ ABSL_GUARDED_BY(mutex_);
};

class Cache::Entry {
 public:
  Entry(const CacheKey& key, Kind kind) : key_(key), kind_(kind) {}

  // May be read once the entry is settled, and never changes afterwards.
  const std::optional<Content>& content() const { return content_; }

 private:
  friend class Cache;

  size_t element_bytes() const {
    return kEntryOverhead + (content_ ? content_->bytes() : 0);
  }

  const CacheKey key_;
  const Kind kind_;

  // The cache's mutex guards the rest.
  std::optional<Content> content_;
  bool settled_ = false;
  uint64_t last_lookup_ = 0;
  // Look-ups that came before it was settled.
  uint64_t early_lookups_ = 0;
  std::vector<std::function<void()>> waiters_;
  std::tuple<Slot<core::Table>, Slot<core::Lines>> slots_;
  // Null unless it is resident.
  Segment* segment_ = nullptr;
  std::list<Entry*>::iterator position_;
  size_t bytes_ = 0;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_CACHE_CACHE_H_
