// The server without its network: it answers operations for a caller.
//
//   Engine engine({.workers = 4});
//   if (!engine.SelfTest().ok()) ...
//   Results results = engine.Run("alice", request.operations());
//
// Run blocks. A Computation does the same in stages, so that the service can
// look at a request's cost before admitting it, and need not block:
//
//   Computation computation(engine, "alice", request.operations());
//   if (computation.work() > limit) ...refuse...
//   computation.Start(flow, *response.mutable_results(), done);

#ifndef PAIRINGD_SERVER_ENGINE_ENGINE_H_
#define PAIRINGD_SERVER_ENGINE_ENGINE_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/base/clock.h"
#include "server/engine/cache/cache.h"
#include "server/engine/catalog.h"
#include "server/engine/check_stats.h"
#include "server/engine/context.h"
#include "server/engine/error.h"
#include "server/engine/plan.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {

class PublicTerms;

using Operations = google::protobuf::RepeatedPtrField<v1::Operation>;
using Results = google::protobuf::RepeatedPtrField<v1::Result>;

// The most memory that a request spends on finding its equal public operands.
inline constexpr size_t kMaxSharedBytes = 8 << 20;

// Thread-safe.
class Engine {
 public:
  struct Options {
    Catalog::Options catalog;
    size_t cache_bytes = 64 << 20;
    int workers = 1;
    // A term is *open* while it is being worked on, and then takes some 3 KiB
    // more memory. All requests together open about this many, which by default
    // is enough to fill any machine's lanes.
    size_t max_open_terms = 4096;
    // For tests: combine public checks even where that would not pay.
    bool always_combine = false;
  };

  explicit Engine(const Options& options);
  ~Engine() { Stop(); }

  // Checks each served suite against a known answer, and returns Internal if
  // one fails. It also makes the first estimates of costs, so call it before
  // serving.
  absl::Status SelfTest() const;

  // Returns a result for each operation. Callers of different names share no
  // cache entries, and the empty name is anonymous. A worker must not call
  // this.
  Results Run(std::string_view caller, const Operations& operations);

  // Calls `function` on one of the scheduler's threads.
  void Post(std::function<void()> function);
  // Finishes every computation, and joins the workers. None may start
  // afterwards.
  void Stop() { scheduler_.Stop(); }

  const Catalog& catalog() const { return catalog_; }
  CacheStats cache_stats() const { return cache_.stats(); }
  CheckStats check_stats() const { return {combined_, sets_, searched_sets_}; }
  size_t open_terms() const { return open_terms_; }

 private:
  friend class Computation;

  const size_t max_open_terms_;
  const bool always_combine_;
  Cache cache_;
  Scheduler scheduler_;
  const Catalog catalog_;
  std::atomic<size_t> operations_in_progress_ = 0;
  std::atomic<size_t> open_terms_ = 0;
  std::atomic<uint64_t> combined_ = 0;
  std::atomic<uint64_t> sets_ = 0;
  std::atomic<uint64_t> searched_sets_ = 0;
};

// The operations of one request.
class Computation {
 public:
  struct Operation {
    Plan plan;
    // Set by the constructor or, for a bad operand, while it runs.
    std::optional<Error> error;
  };

  // Validates and plans each operation, with no group arithmetic. The arguments
  // must outlive the computation.
  Computation(Engine& engine, std::string_view caller,
              const Operations& operations);

  const std::vector<Operation>& operations() const { return operations_; }

  // About how long the operations will take one worker.
  Duration work() const { return work_; }
  Estimate estimate() const;

  // The most that the results will take on the wire as a repeated field, if no
  // further operation fails.
  size_t ResultBytes() const;
  // The same, for the one operation's response as a message of its own.
  size_t SingleResponseBytes() const;

  // Adds a result for each operation to `results`, and then calls `done` on a
  // worker or on `guest`. The arguments must last until then.
  void Start(Flow& flow, Results& results, std::function<void()> done,
             Scheduler::Guest* guest = nullptr);

 private:
  // Returns how many operations the request may work on at once, as things are.
  size_t Room() const;
  Task Run(Flow& flow, Results& results);
  // Decides the public checks, given each operation's terms.
  Task VerifyTogether(const RequestContext& context,
                      std::span<const PublicTerms> loaded, Results& results);

  Engine& engine_;
  const std::string_view caller_;
  // Holds the plans' operands.
  std::pmr::monotonic_buffer_resource arena_;
  std::vector<Operation> operations_;
  Duration work_{};
  // On average, rounded up.
  size_t terms_per_operation_ = 1;
  std::atomic<int> point_tables_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_ENGINE_H_
