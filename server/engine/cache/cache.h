// Pairing values and fixed points, kept by content within a budget of bytes.
//
//   auto [entry, is_new] = cache.Find(key, kind);
//   if (is_new) cache.Publish(*entry, Compute());
//   else if (cache.Wait(*entry, callback)) ...suspend until the callback...
//   if (entry->content()) ...
//
// Eviction is segmented LRU. An entry starts on probation, and a hit moves it
// to the protected segment, so keys that are used once displace only each
// other. An entry that is pushed out of the protected segment gives up its
// table and lines, which are large and cheap, and keeps its element, which is
// small and dear. Thread-safe.

#ifndef PAIRINGD_SERVER_ENGINE_CACHE_CACHE_H_
#define PAIRINGD_SERVER_ENGINE_CACHE_CACHE_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/suite/suite.h"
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
    core::Element element;
    // Of a pairing: whether its point in that group was the identity.
    bool g1_is_identity = false;
    bool g2_is_identity = false;
  };

  struct Found {
    // Stays usable after it is evicted.
    std::shared_ptr<Entry> entry;
    // A miss: the caller must compute the content, and Publish.
    bool is_new;
  };

  // An aid is a core::Table or core::Lines.
  template <typename Aid>
  struct Advice {
    std::shared_ptr<const Aid> aid;
    // Set if there is none and one would pay: the caller must fill this in,
    // and Attach.
    std::shared_ptr<Aid> blank;
  };

  // The bytes that an entry is charged besides its element and aids.
  static constexpr size_t kEntryOverhead = 384;

  // An aid that is being built, or has outlived its eviction, is memory too. So
  // the entries and all aids that exist stay within `capacity_bytes` plus
  // `slack_bytes`.
  explicit Cache(size_t capacity_bytes, size_t slack_bytes = 16 << 20);

  Found Find(const CacheKey& key, Kind kind);

  // Settles a new entry. Without content, the entry is forgotten, and those who
  // waited for it must fend for themselves.
  void Publish(Entry& entry, std::optional<Content> content);

  // Returns false if the entry is settled. Otherwise Publish will call
  // `settled`, on its own thread.
  bool Wait(Entry& entry, std::function<void()> settled);

  // Counts `uses` that an aid of `aid_bytes` would make cheaper. Once there
  // have been `payoff`, one caller is told to build it, unless the entry would
  // then outgrow a fifth of the cache, or NewAid has no room.
  template <typename Aid>
  Advice<Aid> Use(Entry& entry, size_t uses, size_t payoff, size_t aid_bytes);

  // An empty aid, or null if there is no room for its `bytes`. It must not
  // outlive the cache.
  template <typename Aid>
  std::shared_ptr<Aid> NewAid(size_t bytes);

  // Ends the building of an aid; with null, unsuccessfully.
  template <typename Aid>
  void Attach(Entry& entry, std::shared_ptr<const Aid> aid);

  CacheStats stats() const;

 private:
  struct Segment {
    // The most recently used is first.
    std::list<Entry*> entries;
    size_t bytes = 0;
  };

  template <typename Aid>
  struct Slot {
    size_t bytes() const { return aid ? aid->bytes() : 0; }

    std::shared_ptr<const Aid> aid;
    size_t uses = 0;
    bool building = false;
  };

  struct KeyHash {
    size_t operator()(const CacheKey& key) const noexcept { return key[0]; }
  };

  // These need `mutex_`.
  template <typename Aid>
  std::shared_ptr<Aid> ReserveAid(size_t bytes);
  CacheStats::Lookups& LookupsOf(Kind kind);
  void MoveToFront(Entry& entry, Segment& segment);
  void Recharge(Entry& entry);
  void Shrink();

  const size_t capacity_;
  const size_t protected_capacity_;
  const size_t ceiling_;
  // Of all aids that exist, kept or not.
  std::atomic<size_t> aid_bytes_ = 0;

  mutable std::mutex mutex_;
  std::unordered_map<CacheKey, std::shared_ptr<Entry>, KeyHash> entries_;
  Segment probation_;
  Segment protected_;
  // Of the resident entries, without their aids.
  size_t element_bytes_ = 0;
  CacheStats stats_;
};

class Cache::Entry {
 public:
  Entry(const CacheKey& key, Kind kind) : key_(key), kind_(kind) {}

  // May be read once the entry is settled, and never changes afterwards.
  const std::optional<Content>& content() const { return content_; }

 private:
  friend class Cache;

  size_t element_bytes() const {
    return kEntryOverhead + (content_ ? content_->element.bytes() : 0);
  }

  const CacheKey key_;
  const Kind kind_;

  // The cache's mutex guards the rest.
  std::optional<Content> content_;
  bool settled_ = false;
  // Look-ups that came before it was settled.
  uint64_t early_lookups_ = 0;
  std::vector<std::function<void()>> waiters_;
  std::tuple<Slot<core::Table>, Slot<core::Lines>> aids_;
  // Null unless it is resident.
  Segment* segment_ = nullptr;
  std::list<Entry*>::iterator position_;
  size_t bytes_ = 0;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_CACHE_CACHE_H_
