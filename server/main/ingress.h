// Watches the bytes that come in on all of a listener's connections.
//
// At its memory quota gRPC cancels one call at a time, and goes on reading
// meanwhile. A few connections can then send a gigabyte past the quota. So
// reading slows down while the process is over a limit of resident memory.

#ifndef PAIRINGD_SERVER_MAIN_INGRESS_H_
#define PAIRINGD_SERVER_MAIN_INGRESS_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>

#include "server/scheduler/queue.h"

namespace grpc_event_engine::experimental {
class EventEngine;
}  // namespace grpc_event_engine::experimental

namespace pairingd::server {

// Thread-safe.
class Ingress {
 public:
  void set_memory_limit(size_t bytes) { memory_limit_ = bytes; }

  // Takes note of one read from a socket. Returns how long to keep its bytes
  // from gRPC, which reads no more from that socket until it has them.
  Duration Count(size_t bytes);

  // When part of a long message last came, to judge by the size of the read.
  Clock::time_point last_bulk() const { return last_bulk_; }

 private:
  std::atomic<size_t> memory_limit_ = SIZE_MAX;
  std::atomic<Clock::time_point> last_bulk_{};
  std::atomic<size_t> bytes_ = 0;
  std::atomic<bool> over_limit_ = false;

  std::mutex mutex_;
  // When the bytes that are being held back will all have been let in.
  Clock::time_point paid_until_;
};

// gRPC's default engine, except that what its listeners read passes `ingress`.
std::shared_ptr<grpc_event_engine::experimental::EventEngine> WatchedEngine(
    std::shared_ptr<Ingress> ingress);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_MAIN_INGRESS_H_
