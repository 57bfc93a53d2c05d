// The last resort when requests take more memory than admission allowed for.
//
// While the process is over a limit of resident memory, gRPC is given a quota,
// and cancels calls until it is within that quota. It cancels them one at a
// time, and a few connections could meanwhile send a gigabyte, so reading is
// slowed too. The quota is not permanent, because gRPC also counts buffers that
// have never been touched, and would cancel calls needlessly.

#ifndef PAIRINGD_SERVER_NET_INGRESS_H_
#define PAIRINGD_SERVER_NET_INGRESS_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "absl/base/thread_annotations.h"
#include "grpcpp/resource_quota.h"
#include "grpcpp/server_builder.h"
#include "server/base/clock.h"
#include "server/base/mutex.h"

namespace pairingd::server {

// Thread-safe.
class Ingress : public std::enable_shared_from_this<Ingress> {
 public:
  explicit Ingress(size_t quota_bytes) : quota_bytes_(quota_bytes) {}

  // Gives the server the quota, and passes all that its sockets read through
  // Count.
  void Register(grpc::ServerBuilder& builder);

  void SetMemoryLimit(size_t bytes);

  // Records one read from a socket. Returns how long to keep its bytes
  // from gRPC, which reads no more from that socket until it has them.
  Duration Count(size_t bytes);

  // When part of a long message last came, to judge by the size of the read.
  Clock::time_point last_long_message() const { return last_long_message_; }

 private:
  void CheckMemory();

  const size_t quota_bytes_;
  std::atomic<size_t> memory_limit_ = SIZE_MAX;
  std::atomic<bool> over_limit_ = false;
  std::atomic<size_t> bytes_ = 0;
  std::atomic<Clock::time_point> last_long_message_{};

  // Keeps changes of the quota in order.
  Mutex quota_mutex_;
  grpc::ResourceQuota quota_ ABSL_GUARDED_BY(quota_mutex_);
  Mutex pace_mutex_;
  // When the bytes that are being held back will all have been let in.
  Clock::time_point paid_until_ ABSL_GUARDED_BY(pace_mutex_);
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_NET_INGRESS_H_
