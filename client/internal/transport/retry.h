// A call, tried on one replica after another until its outcome is final.

#ifndef PAIRINGD_CLIENT_INTERNAL_TRANSPORT_RETRY_H_
#define PAIRINGD_CLIENT_INTERNAL_TRANSPORT_RETRY_H_

#include <cstddef>
#include <memory>
#include <optional>

#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "client/internal/transport/backoff.h"
#include "client/internal/transport/channel.h"
#include "client/internal/transport/replicas.h"
#include "client/internal/transport/rpc.h"
#include "client/options.h"

namespace pairingd::client::internal {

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
