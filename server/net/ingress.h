// The last resort against more memory than admission has allowed for.
//
// While the process is over a limit of resident memory, gRPC gets a quota, and
// cancels calls until it is within it. It does so one call at a time, and a few
// connections could meanwhile send a gigabyte, so reading slows down too. A
// standing quota would also count buffers that have never been touched.

#ifndef PAIRINGD_SERVER_NET_INGRESS_H_
#define PAIRINGD_SERVER_NET_INGRESS_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>

#include "grpc/event_engine/event_engine.h"
#include "grpcpp/resource_quota.h"
#include "server/engine/scheduler/queue.h"

namespace pairingd::server {

// Thread-safe.
class Ingress : public std::enable_shared_from_this<Ingress> {
 public:
  using EventEngine = grpc_event_engine::experimental::EventEngine;

  explicit Ingress(size_t quota_bytes) : quota_bytes_(quota_bytes) {}

  // A server needs both of these. The engine is gRPC's default one, except that
  // what its listeners read goes through Count.
  const grpc::ResourceQuota& quota() const { return quota_; }
  std::shared_ptr<EventEngine> Engine();

  void SetMemoryLimit(size_t bytes);

  // Takes note of one read from a socket. Returns how long to keep its bytes
  // from gRPC, which reads no more from that socket until it has them.
  Duration Count(size_t bytes);

  // When part of a long message last came, to judge by the size of the read.
  Clock::time_point last_bulk() const { return last_bulk_; }

 private:
  void CheckMemory();

  const size_t quota_bytes_;
  grpc::ResourceQuota quota_;
  std::atomic<size_t> memory_limit_ = SIZE_MAX;
  std::atomic<bool> over_limit_ = false;
  std::atomic<size_t> bytes_ = 0;
  std::atomic<Clock::time_point> last_bulk_{};

  // Keeps changes of the quota in order.
  std::mutex quota_mutex_;
  std::mutex pace_mutex_;
  // When the bytes that are being held back will all have been let in.
  Clock::time_point paid_until_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_NET_INGRESS_H_
