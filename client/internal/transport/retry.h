// Tries a call on one replica after another until its outcome is final.
//
// gRPC's own retry policy will not do: it stops at five attempts, adds no
// jitter to a pushback (the wait that an overloaded server asks for), sleeps
// into the deadline, and does not resume a stream.

#ifndef PAIRINGD_CLIENT_INTERNAL_TRANSPORT_RETRY_H_
#define PAIRINGD_CLIENT_INTERNAL_TRANSPORT_RETRY_H_

#include <cstddef>
#include <memory>
#include <optional>

#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "client/internal/transport/channel.h"
#include "client/internal/transport/replicas.h"
#include "client/options.h"

namespace pairingd::client::internal {

// Whether `status` says that the call was lost, and nothing about its request.
bool IsTransient(const absl::Status& status);

// Decides whether to try one call again, and after how long.
class Backoff {
 public:
  Backoff(const RetryOptions& options, absl::Time deadline)
      : retries_(options.max_attempts > 1),
        left_(options),
        deadline_(deadline) {}

  // Returns the wait before the next attempt, or nothing if `outcome` is final.
  // After a pushback, the call first tries the other `replicas`. Once as many
  // attempts as there are replicas have had a pushback, it waits for the
  // shortest of them.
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
  // The pushbacks since the call last waited one out, and the shortest of them.
  size_t pushbacks_ = 0;
  absl::Duration shortest_pushback_ = absl::InfiniteDuration();
};

// Where and when one call, or one stream, is tried next.
class Attempts {
 public:
  Attempts(std::shared_ptr<Replicas> replicas, const RetryOptions& options,
           absl::Time deadline);

  // As Replicas::Pick, with the replica after that of the last attempt. This
  // must last until `use` runs.
  void Pick(absl::AnyInvocable<void(absl::StatusOr<Channel>)> use);

  // The wait before the next attempt, or nothing if `outcome` is final.
  std::optional<absl::Duration> PauseAfter(const Outcome& outcome);

  // Forgets the failures so far.
  void Reset() { backoff_ = Backoff(options_, deadline_); }

 private:
  std::shared_ptr<Replicas> replicas_;
  RetryOptions options_;
  absl::Time deadline_;
  Backoff backoff_;
  std::optional<size_t> last_replica_;
};

absl::Status CallWithRetries(std::shared_ptr<Replicas> replicas, const Rpc& rpc,
                             const RetryOptions& options);

// Returns at once. `done` runs on one of gRPC's threads.
void StartWithRetries(std::shared_ptr<Replicas> replicas, Rpc rpc,
                      const RetryOptions& options,
                      absl::AnyInvocable<void(absl::Status)> done);

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_TRANSPORT_RETRY_H_
