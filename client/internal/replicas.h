// The servers behind a client. gRPC takes turns among the addresses of one
// target, but has no target for a list of host names, so that is done here.

#ifndef PAIRINGD_CLIENT_INTERNAL_REPLICAS_H_
#define PAIRINGD_CLIENT_INTERNAL_REPLICAS_H_

#include <atomic>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "client/internal/address.h"
#include "client/internal/channel.h"
#include "client/options.h"

namespace pairingd::client::internal {

// Thread-safe.
class Replicas : public std::enable_shared_from_this<Replicas> {
 public:
  using Use = absl::AnyInvocable<void(const Channel&)>;

  // Fails as Client::Create does.
  static absl::StatusOr<std::shared_ptr<Replicas>> Create(
      std::span<const Target> targets, const ClientOptions& options);

  explicit Replicas(std::vector<Channel> channels);

  // Calls `use` with the next connected replica, at once if there is one. While
  // some are still connecting, it waits for the first or for `deadline`, so
  // that a silent one holds up nothing. If all fail, any is as good.
  void Pick(absl::Time deadline, Use use);

 private:
  void PickOrWait(absl::Time deadline, absl::Duration pause, Use use);

  const std::vector<Channel> channels_;
  std::atomic<size_t> turn_;
};

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_REPLICAS_H_
