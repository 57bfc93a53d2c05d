#include "client/internal/replicas.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/random/random.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/internal/channel.h"
#include "client/internal/credentials.h"
#include "client/internal/timer.h"
#include "client/options.h"

namespace pairingd::client::internal {
namespace {

constexpr absl::Duration kFirstPause = absl::Milliseconds(1);
constexpr absl::Duration kLongestPause = absl::Milliseconds(100);

// Clients that each make one call, or open one stream, also take turns, and
// processes start at random.
size_t FirstTurn() {
  static std::atomic<size_t> clients =
      absl::Uniform<uint32_t>(absl::InsecureBitGen());
  return clients++;
}

}  // namespace

Replicas::Replicas(std::vector<Channel> channels)
    : channels_(std::move(channels)), turn_(FirstTurn()) {}

absl::StatusOr<std::shared_ptr<Replicas>> Replicas::Create(
    std::span<const Target> targets, const ClientOptions& options) {
  const auto credentials = MakeCredentials(options.tls);
  if (!credentials.ok()) return credentials.status();
  std::vector<Channel> channels;
  for (const Target& target : targets) {
    channels.emplace_back(target.name, options, *credentials);
  }
  return std::make_shared<Replicas>(std::move(channels));
}

void Replicas::Pick(absl::Time deadline, Use use) {
  if (channels_.size() == 1) return use(channels_.front());
  PickOrWait(deadline, kFirstPause, std::move(use));
}

void Replicas::PickOrWait(absl::Time deadline, absl::Duration pause, Use use) {
  Channel::State best = Channel::State::kFailing;
  absl::InlinedVector<const Channel*, 8> candidates;
  for (const Channel& channel : channels_) {
    const Channel::State state = channel.Connect();
    if (state < best) candidates.clear();
    best = std::min(best, state);
    if (state == best) candidates.push_back(&channel);
  }
  const absl::Duration left = deadline - absl::Now();
  if (best != Channel::State::kConnecting || left <= absl::ZeroDuration()) {
    return use(*candidates[turn_++ % candidates.size()]);
  }
  Timer::After(std::min(pause, left), [self = shared_from_this(), deadline,
                                       pause, use = std::move(use)]() mutable {
    self->PickOrWait(deadline, std::min(2 * pause, kLongestPause),
                     std::move(use));
  });
}

}  // namespace pairingd::client::internal
