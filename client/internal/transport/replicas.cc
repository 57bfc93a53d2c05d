#include "client/internal/transport/replicas.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/random/random.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/internal/transport/address.h"
#include "client/internal/transport/channel.h"
#include "client/internal/transport/credentials.h"
#include "client/internal/transport/replica.h"
#include "client/internal/transport/timer.h"
#include "client/options.h"
#include "client/status_macros.h"

namespace pairingd::client::internal {
namespace {

constexpr absl::Duration kFirstPause = absl::Milliseconds(1);
constexpr absl::Duration kLongestPause = absl::Milliseconds(100);
constexpr absl::Duration kPeerMemory = absl::Minutes(1);

// Clients that each make one call, or open one stream, also take turns, and
// processes start at random.
size_t FirstTurn() {
  static std::atomic<size_t> clients =
      absl::Uniform<uint32_t>(absl::InsecureBitGen());
  return clients++;
}

}  // namespace

Replicas::Replicas(std::deque<Replica> replicas)
    : replicas_(std::move(replicas)), turn_(FirstTurn()) {}

absl::StatusOr<std::shared_ptr<Replicas>> Replicas::Create(
    std::span<const Target> targets, const ClientOptions& options) {
  ASSIGN_OR_RETURN(const auto credentials, MakeCredentials(options.tls));
  std::deque<Replica> replicas;
  for (const Target& target : targets) {
    replicas.emplace_back(target, options, credentials);
  }
  return std::make_shared<Replicas>(std::move(replicas));
}

void Replicas::Pick(std::optional<size_t> last, absl::Time deadline, Use use) {
  PickOrWait(last, deadline, kFirstPause, std::move(use));
}

void Replicas::PickOrWait(std::optional<size_t> last, absl::Time deadline,
                          absl::Duration pause, Use use) {
  Channel::State best = Channel::State::kFailing;
  absl::InlinedVector<size_t, 8> candidates;
  const size_t first = last ? *last + 1 : 0;
  for (size_t i = 0; i < replicas_.size(); ++i) {
    const size_t index = (first + i) % replicas_.size();
    const Channel::State state = replicas_[index].Connect();
    if (state < best) candidates.clear();
    best = std::min(best, state);
    if (state == best) candidates.push_back(index);
  }
  const absl::Duration left = deadline - absl::Now();
  if (best != Channel::State::kConnecting || replicas_.size() == 1 ||
      left <= absl::ZeroDuration()) {
    const size_t index = candidates[last ? 0 : turn_++ % candidates.size()];
    return use(replicas_[index].channel(), index);
  }
  Timer::After(
      std::min(pause, left), [self = shared_from_this(), last, deadline, pause,
                              use = std::move(use)]() mutable {
        self->PickOrWait(last, deadline, std::min(2 * pause, kLongestPause),
                         std::move(use));
      });
}

void Replicas::HeardFrom(const std::string& peer) {
  absl::MutexLock lock(mutex_);
  if (last_heard_.insert_or_assign(peer, absl::Now()).second) ForgetOldPeers();
}

size_t Replicas::CountUsable() {
  const size_t targets = std::ranges::count_if(replicas_, [](Replica& replica) {
    return replica.Connect() != Channel::State::kFailing;
  });
  absl::MutexLock lock(mutex_);
  ForgetOldPeers();
  return std::max(targets, last_heard_.size());
}

void Replicas::ForgetOldPeers() {
  const absl::Time oldest = absl::Now() - kPeerMemory;
  absl::erase_if(last_heard_,
                 [&](const auto& peer) { return peer.second < oldest; });
}

}  // namespace pairingd::client::internal
