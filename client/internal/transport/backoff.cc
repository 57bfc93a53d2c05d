#include "client/internal/transport/backoff.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "absl/random/random.h"
#include "absl/status/status.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/internal/transport/rpc.h"

namespace pairingd::client::internal {
namespace {

// Before a call moves on to the next replica, which may still be connecting.
constexpr absl::Duration kMoveOn = absl::Milliseconds(20);

// From `least` to half as much again, or nothing if that is not below `most`.
std::optional<absl::Duration> Jittered(absl::Duration least,
                                       absl::Duration most) {
  if (least >= most) return std::nullopt;
  // Leaves time for the attempt itself.
  thread_local absl::InsecureBitGen random;
  return least +
         std::min(least, most - least) * absl::Uniform(random, 0.0, 0.5);
}

}  // namespace

// A caller that still waits sees Cancelled or Unknown only if its answer was
// cut off: by a server that is stopping, or by a proxy that lost the server.
// ResourceExhausted comes from gRPC in a server that is short of memory.
bool IsTransient(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsCancelled(status) ||
         absl::IsUnknown(status) || absl::IsResourceExhausted(status);
}

std::optional<absl::Duration> Backoff::PauseAfter(const Outcome& outcome,
                                                  size_t replicas) {
  if (!IsTransient(outcome.status) || !retries_) return std::nullopt;
  return outcome.pushback ? AfterPushback(*outcome.pushback, replicas)
                          : AfterLoss();
}

std::optional<absl::Duration> Backoff::AfterLoss() {
  if (--left_.max_attempts <= 0) return std::nullopt;
  const std::optional<absl::Duration> pause = Jittered(
      TakeBackoff(), std::min(left_.max_total_wait, deadline_ - absl::Now()));
  if (pause) left_.max_total_wait -= *pause;
  return pause;
}

std::optional<absl::Duration> Backoff::AfterPushback(absl::Duration pushback,
                                                     size_t replicas) {
  if (pushback == absl::InfiniteDuration()) return std::nullopt;
  shortest_pushback_ = std::min(shortest_pushback_, pushback);
  if (++pushbacks_ < replicas) {
    return Jittered(kMoveOn, deadline_ - absl::Now());
  }
  pushbacks_ = 0;
  return Jittered(
      std::max(std::exchange(shortest_pushback_, absl::InfiniteDuration()),
               TakeBackoff()),
      deadline_ - absl::Now());
}

absl::Duration Backoff::TakeBackoff() {
  const absl::Duration backoff =
      std::min(left_.initial_backoff, left_.max_backoff);
  left_.initial_backoff = 2 * backoff;
  return backoff;
}

}  // namespace pairingd::client::internal
