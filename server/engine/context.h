// What the tasks of one request share, and what they pass to one another.

#ifndef PAIRINGD_SERVER_ENGINE_CONTEXT_H_
#define PAIRINGD_SERVER_ENGINE_CONTEXT_H_

#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "core/suite/suite.h"
#include "server/engine/cache/cache.h"
#include "server/engine/error.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"

namespace pairingd::server {

struct RequestContext {
  // How many like tasks to have in progress at a time: enough to fill the
  // workers' batches, few enough to stay in the processor's cache.
  size_t window() const { return 128 * scheduler.workers(); }

  Scheduler& scheduler;
  Cache& cache;
  // The request's public operands, so that equal ones are computed once.
  Cache& shared;
  Flow& flow;
  // Callers of different names share no cache entries.
  std::string_view caller;
  // Whether this is the only operation in progress, so that it may spread its
  // work over lanes that would otherwise be empty.
  bool alone;
  // How many more tables of points the request may build.
  std::atomic<int>& point_tables;
};

// A borrowed element.
struct ElementRef {
  const core::Element* element = nullptr;
  // Set if it is in the cache, where it may have precomputations.
  Cache::Entry* entry = nullptr;
};

// What a task yields: a group element, its own or an entry's, or else an error.
// If the request has been cancelled, it may hold neither.
struct Value {
  const Cache::Content& content() const {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): set with `entry`.
    return entry ? *entry->content() : own;
  }
  const core::Element& element() const { return content().element; }
  ElementRef ref() const {
    return {&element(), cached ? entry.get() : nullptr};
  }

  std::optional<Error> error;
  Cache::Content own;
  std::shared_ptr<Cache::Entry> entry;
  // Whether `entry` is the cache's, and not just shared within the request.
  bool cached = false;
  bool cache_hit = false;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_CONTEXT_H_
