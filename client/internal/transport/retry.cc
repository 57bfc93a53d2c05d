#include "client/internal/transport/retry.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>

#include "absl/functional/any_invocable.h"
#include "absl/random/random.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/notification.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/internal/transport/channel.h"
#include "client/internal/transport/replicas.h"
#include "client/internal/transport/timer.h"
#include "client/options.h"

namespace pairingd::client::internal {
namespace {

// The pause before a refused call moves on to the next replica, which may still
// be connecting.
constexpr absl::Duration kMoveOn = absl::Milliseconds(20);

// Returns a random wait from `least` to half as much again, or nothing if
// `least` is not below `most`. The wait stays short of `most`, which leaves
// time for the attempt itself.
std::optional<absl::Duration> Jittered(absl::Duration least,
                                       absl::Duration most) {
  if (least >= most) return std::nullopt;
  thread_local absl::InsecureBitGen random;
  return least +
         std::min(least, most - least) * absl::Uniform(random, 0.0, 0.5);
}

struct PendingCall {
  Attempts attempts;
  Rpc rpc;
  absl::AnyInvocable<void(absl::Status)> done;
};

void Attempt(const std::shared_ptr<PendingCall>& call) {
  call->attempts.Pick([call](const absl::StatusOr<Channel>& channel) {
    auto on_end = [call](Outcome outcome) {
      const auto pause = call->attempts.PauseAfter(outcome);
      if (!pause.has_value()) return call->done(std::move(outcome.status));
      Timer::After(*pause, [call] { Attempt(call); });
    };
    if (channel.ok()) return channel->Start(call->rpc, std::move(on_end));
    Timer::After(absl::ZeroDuration(),
                 [on_end, status = channel.status()] { on_end({status}); });
  });
}

absl::StatusOr<Channel> AwaitPick(Attempts& attempts) {
  absl::StatusOr<Channel> picked;
  absl::Notification done;
  attempts.Pick([&](absl::StatusOr<Channel> channel) {
    picked = std::move(channel);
    done.Notify();
  });
  done.WaitForNotification();
  return picked;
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

Attempts::Attempts(std::shared_ptr<Replicas> replicas,
                   const RetryOptions& options, absl::Time deadline)
    : replicas_(std::move(replicas)),
      options_(options),
      deadline_(deadline),
      backoff_(options, deadline) {}

void Attempts::Pick(absl::AnyInvocable<void(absl::StatusOr<Channel>)> use) {
  replicas_->Pick(last_replica_, deadline_,
                  [this, use = std::move(use)](absl::StatusOr<Channel> channel,
                                               size_t index) mutable {
                    last_replica_ = index;
                    use(std::move(channel));
                  });
}

std::optional<absl::Duration> Attempts::PauseAfter(const Outcome& outcome) {
  if (!outcome.peer.empty()) replicas_->HeardFrom(outcome.peer);
  if (outcome.status.ok()) return std::nullopt;
  return backoff_.PauseAfter(outcome, replicas_->CountUsable());
}

absl::Status CallWithRetries(std::shared_ptr<Replicas> replicas, const Rpc& rpc,
                             const RetryOptions& options) {
  Attempts attempts(std::move(replicas), options, rpc.deadline);
  for (;;) {
    const absl::StatusOr<Channel> channel = AwaitPick(attempts);
    const Outcome outcome =
        channel.ok() ? channel->Call(rpc) : Outcome{channel.status()};
    const auto pause = attempts.PauseAfter(outcome);
    if (!pause.has_value()) return outcome.status;
    absl::SleepFor(*pause);
  }
}

void StartWithRetries(std::shared_ptr<Replicas> replicas, Rpc rpc,
                      const RetryOptions& options,
                      absl::AnyInvocable<void(absl::Status)> done) {
  Attempts attempts(std::move(replicas), options, rpc.deadline);
  Attempt(std::make_shared<PendingCall>(std::move(attempts), std::move(rpc),
                                        std::move(done)));
}

}  // namespace pairingd::client::internal
