// The servers behind a client, which are called replicas. gRPC takes turns
// among the addresses of one target, but has no target for a list of host
// names, so that is done here.

#ifndef PAIRINGD_CLIENT_INTERNAL_TRANSPORT_REPLICAS_H_
#define PAIRINGD_CLIENT_INTERNAL_TRANSPORT_REPLICAS_H_

#include <atomic>
#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "absl/base/thread_annotations.h"
#include "absl/container/flat_hash_map.h"
#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "client/internal/transport/address.h"
#include "client/internal/transport/channel.h"
#include "client/options.h"

namespace pairingd::client::internal {

// Holds the channel to one target, and replaces it when it can no longer be
// trusted or would be slow to recover. Thread-safe.
class Replica {
 public:
  Replica(Target target, ClientOptions options,
          std::shared_ptr<grpc::ChannelCredentials> credentials);

  // Starts to connect, if it is idle.
  Channel::State Connect();

  // The channel for one attempt. For the default socket, it fails as
  // net::DefaultSocketPath does.
  absl::StatusOr<Channel> channel();

 private:
  const Target target_;
  const ClientOptions options_;
  const std::shared_ptr<grpc::ChannelCredentials> credentials_;

  absl::Mutex mutex_;
  Channel channel_ ABSL_GUARDED_BY(mutex_);
  // After this time, a channel that is still failing is replaced.
  absl::Time renewal_ ABSL_GUARDED_BY(mutex_) = absl::InfiniteFuture();
  // Identifies the default socket's folder as it was when `channel_` was made.
  std::string folder_ ABSL_GUARDED_BY(mutex_);
};

// Thread-safe.
class Replicas : public std::enable_shared_from_this<Replicas> {
 public:
  using Use = absl::AnyInvocable<void(absl::StatusOr<Channel>, size_t)>;

  // Fails as MakeCredentials does.
  static absl::StatusOr<std::shared_ptr<Replicas>> Create(
      std::span<const Target> targets, const ClientOptions& options);

  explicit Replicas(std::deque<Replica> replicas);

  // Calls `use` with a replica's channel and its index. A retry gets the first
  // connected replica after `last`, and new calls get each connected one in
  // turn. If none is connected yet, it waits until one is or until `deadline`,
  // so that a replica that never answers holds up nothing. If all are failing,
  // it picks any.
  void Pick(std::optional<size_t> last, absl::Time deadline, Use use);

  // Records that the server at the socket address `peer` has answered.
  void HeardFrom(const std::string& peer);

  // How many servers a call could reach. gRPC does not tell how many addresses
  // a target has, so those that have lately answered are counted too.
  size_t CountUsable();

 private:
  void PickOrWait(std::optional<size_t> last, absl::Time deadline,
                  absl::Duration pause, Use use);
  void ForgetOldPeers() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  std::deque<Replica> replicas_;
  std::atomic<size_t> turn_;

  absl::Mutex mutex_;
  absl::flat_hash_map<std::string, absl::Time> last_heard_
      ABSL_GUARDED_BY(mutex_);
};

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_TRANSPORT_REPLICAS_H_
