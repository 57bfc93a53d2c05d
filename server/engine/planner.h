// Turns a request's operations into results.
//
//   Computation computation(planner, caller, request.operations());
//   if (computation.ResultBytes() > limit) ...refuse...
//   computation.Start(flow, *response.mutable_results(), done);

#ifndef PAIRINGD_SERVER_ENGINE_PLANNER_H_
#define PAIRINGD_SERVER_ENGINE_PLANNER_H_

#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "google/protobuf/repeated_ptr_field.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/cache/cache.h"
#include "server/engine/catalog.h"
#include "server/engine/error.h"
#include "server/engine/plan.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {

// What all requests share.
struct Planner {
  const Catalog& catalog;
  Scheduler& scheduler;
  Cache& cache;
  // Of the requests that have started and not ended.
  std::atomic<size_t> operations_in_progress = 0;
  // Of the operations that those requests may be working on at once.
  std::atomic<size_t> open_terms = 0;
};

void ToProto(const Error& error, v1::Error& out);

// The operations of one request.
class Computation {
 public:
  using Operations = google::protobuf::RepeatedPtrField<v1::Operation>;
  using Results = google::protobuf::RepeatedPtrField<v1::Result>;

  struct Operation {
    Plan plan;
    // Set by the constructor or, for a bad operand, while it runs.
    std::optional<Error> error;
  };

  // Validates and plans each operation, with no group arithmetic. Callers of
  // different names share no cache entries, and the empty name is anonymous.
  // The arguments must outlive the computation.
  Computation(Planner& planner, std::string_view caller,
              const Operations& operations);

  const std::vector<Operation>& operations() const { return operations_; }

  // About how long the operations will take one worker.
  Duration work() const { return work_; }

  // The most that the results will take on the wire as a repeated field, if no
  // further operation fails.
  size_t ResultBytes() const;
  // The same, for the one operation's response as a message of its own.
  size_t SingleResponseBytes() const;

  // Adds a result for each operation to `results`, and then calls `done` on a
  // worker. The arguments must last until then.
  void Start(Flow& flow, Results& results, std::function<void()> done);

 private:
  Task Run(Flow& flow, Results& results);

  Planner& planner_;
  const std::string_view caller_;
  std::vector<Operation> operations_;
  Duration work_{};
  // On average, rounded up.
  size_t terms_per_operation_ = 1;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_PLANNER_H_
