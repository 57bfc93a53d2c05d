// The channel to one target, which is replaced when it can no longer be trusted
// or would be slow to recover.

#ifndef PAIRINGD_CLIENT_INTERNAL_TRANSPORT_REPLICA_H_
#define PAIRINGD_CLIENT_INTERNAL_TRANSPORT_REPLICA_H_

#include <memory>
#include <string>

#include "absl/base/thread_annotations.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "client/internal/transport/address.h"
#include "client/internal/transport/channel.h"
#include "client/internal/transport/credentials.h"
#include "client/options.h"

namespace pairingd::client::internal {

// Thread-safe.
class Replica {
 public:
  Replica(Target target, ClientOptions options,
          std::shared_ptr<grpc::ChannelCredentials> credentials);

  // Starts to connect, if it is idle.
  Channel::State Connect();

  // For one attempt. For the default socket, it fails as net::DefaultSocketPath
  // does.
  absl::StatusOr<Channel> channel();

 private:
  const Target target_;
  const ClientOptions options_;
  const std::shared_ptr<grpc::ChannelCredentials> credentials_;

  absl::Mutex mutex_;
  Channel channel_ ABSL_GUARDED_BY(mutex_);
  // From when a failing channel is replaced.
  absl::Time renewal_ ABSL_GUARDED_BY(mutex_) = absl::InfiniteFuture();
  // Identifies the default socket's folder as it was when `channel_` was made.
  std::string folder_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_TRANSPORT_REPLICA_H_
