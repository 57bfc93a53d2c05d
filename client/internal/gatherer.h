// Puts small operations from concurrent callers into shared Batch messages.

#ifndef PAIRINGD_CLIENT_INTERNAL_GATHERER_H_
#define PAIRINGD_CLIENT_INTERNAL_GATHERER_H_

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "client/internal/limits.h"
#include "client/internal/sums.h"
#include "client/internal/transport/timer.h"
#include "client/methods.h"
#include "client/options.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client::internal {

// An operation goes at once if no message is in flight. Otherwise it waits
// until one is answered, a message is full, or `max_delay` passes. Thread-safe.
class Gatherer : public std::enable_shared_from_this<Gatherer> {
 public:
  // If `by_route`, only operations with the same route share a message.
  Gatherer(const GatherOptions& options, bool by_route, BatchSender send)
      : options_(options), by_route_(by_route), send_(std::move(send)) {}

  // Whether an operation with this cost and these sums is cheap enough to share
  // a message. All that share one wait for the slowest.
  bool IsSmall(const Cost& cost, const Sums& sums) const;

  // `done` runs by `deadline`, whatever becomes of the shared message.
  void Add(v1::Operation operation, const Limits& limits, absl::Time deadline,
           Callback<v1::Result> done);

 private:
  class Caller;
  struct Entry {
    v1::Operation operation;
    std::shared_ptr<Caller> caller;
  };

  void Flush() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Send(std::vector<Entry> entries) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void OnResponse(const std::shared_ptr<v1::BatchRequest>& request,
                  const std::vector<std::shared_ptr<Caller>>& callers,
                  absl::StatusOr<v1::BatchResponse> response);

  const GatherOptions options_;
  const bool by_route_;
  const BatchSender send_;

  absl::Mutex mutex_;
  // The operations that wait for a message, keyed by their route.
  std::map<std::string, std::vector<Entry>> waiting_ ABSL_GUARDED_BY(mutex_);
  Cost waiting_cost_ ABSL_GUARDED_BY(mutex_);
  Timer flush_timer_ ABSL_GUARDED_BY(mutex_);
  int in_flight_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_GATHERER_H_
