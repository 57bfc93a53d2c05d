#include "client/internal/transport/replica.h"

#include <sys/stat.h>

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/internal/transport/address.h"
#include "client/internal/transport/channel.h"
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
  // It connects only once its folder has been checked.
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

}  // namespace pairingd::client::internal
