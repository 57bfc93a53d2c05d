// Whether to try a call again, and when. gRPC's own retry policy stops at five
// attempts, adds no jitter to a pushback, sleeps into the deadline, and does
// not resume a stream.

#ifndef PAIRINGD_CLIENT_INTERNAL_TRANSPORT_BACKOFF_H_
#define PAIRINGD_CLIENT_INTERNAL_TRANSPORT_BACKOFF_H_

#include <cstddef>
#include <optional>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "client/internal/transport/rpc.h"
#include "client/options.h"

namespace pairingd::client::internal {

// Whether `status` says that the call was lost, and nothing about its request.
bool IsTransient(const absl::Status& status);

// Counts the attempts at one call.
class Backoff {
 public:
  Backoff(const RetryOptions& options, absl::Time deadline)
      : retries_(options.max_attempts > 1),
        left_(options),
        deadline_(deadline) {}

  // The wait before the next attempt, or nothing if `outcome` is final. A
  // pushback is heeded once as many attempts as there are `replicas` have had
  // one, and then the shortest counts.
  std::optional<absl::Duration> PauseAfter(const Outcome& outcome,
                                           size_t replicas = 1);

 private:
  std::optional<absl::Duration> AfterLoss();
  std::optional<absl::Duration> AfterPushback(absl::Duration pushback,
                                              size_t replicas);
  // Returns the backoff, and doubles it.
  absl::Duration TakeBackoff();

  bool retries_;
  // The options as they stand for what remains of the call.
  RetryOptions left_;
  absl::Time deadline_;
  // The pushbacks that are still to be heeded.
  size_t pushbacks_ = 0;
  absl::Duration shortest_pushback_ = absl::InfiniteDuration();
};

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_TRANSPORT_BACKOFF_H_
