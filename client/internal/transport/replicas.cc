#include "client/internal/transport/replicas.h"

#include <sys/stat.h>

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
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/internal/transport/address.h"
#include "client/internal/transport/channel.h"
#include "client/internal/transport/timer.h"
#include "client/options.h"
#include "client/status_macros.h"
#include "net/local.h"

namespace pairingd::client::internal {
namespace {

// How long calls to a remote target fail at once before it is tried afresh.
constexpr absl::Duration kRenewalPause = absl::Seconds(2);

// Changes if the folder that holds `path` is replaced, even by one that reuses
// its inode.
absl::StatusOr<std::string> FolderStamp(const std::string& path) {
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  struct stat file = {};
  if (stat(folder.c_str(), &file) != 0) {
    return absl::UnavailableError(folder + " has just been removed");
  }
  return absl::StrCat(folder, file.st_ino, " ", file.st_ctim.tv_sec, " ",
                      file.st_ctim.tv_nsec);
}

constexpr absl::Duration kFirstPause = absl::Milliseconds(1);
constexpr absl::Duration kLongestPause = absl::Milliseconds(100);
constexpr absl::Duration kPeerMemory = absl::Minutes(1);

// Each client of a process starts one replica further on, from a random first
// one. That spreads the load even if every client makes only one call.
size_t FirstTurn() {
  static std::atomic<size_t> clients =
      absl::Uniform<uint32_t>(absl::InsecureBitGen());
  return clients++;
}

}  // namespace

Replica::Replica(Target target, ClientOptions options,
                 std::shared_ptr<grpc::ChannelCredentials> credentials)
    : target_(std::move(target)),
      options_(std::move(options)),
      credentials_(std::move(credentials)),
      channel_(target_.name, options_, credentials_) {}

// After a failed look-up, gRPC's resolver waits for up to two minutes. Only a
// new channel ends that wait.
Channel::State Replica::Connect() {
  // The default socket must not connect here: channel() first checks its
  // folder.
  if (target_.kind == Target::Kind::kDefaultSocket) {
    return Channel::State::kConnecting;
  }
  absl::MutexLock lock(mutex_);
  Channel::State state = channel_.Connect();
  if (target_.kind == Target::Kind::kLocal) return state;
  const absl::Time now = absl::Now();
  if (state == Channel::State::kFailing && now >= renewal_) {
    channel_ = Channel(target_.name, options_, credentials_);
    renewal_ = absl::InfiniteFuture();
    state = channel_.Connect();
  }
  if (state == Channel::State::kConnecting) {
    renewal_ = absl::InfiniteFuture();
  } else {
    renewal_ = std::min(renewal_, now + kRenewalPause);
  }
  return state;
}

// gRPC reconnects by itself, so it may have reached another user's socket while
// the folder was gone. A changed folder therefore gets a new channel.
absl::StatusOr<Channel> Replica::channel() {
  absl::MutexLock lock(mutex_);
  if (target_.kind != Target::Kind::kDefaultSocket) return channel_;
  ASSIGN_OR_RETURN(const std::string path, net::DefaultSocketPath());
  ASSIGN_OR_RETURN(std::string folder, FolderStamp(path));
  if (folder != folder_) {
    folder_ = std::move(folder);
    channel_ = Channel(net::UnixTarget(path), options_, credentials_);
  }
  return channel_;
}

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
