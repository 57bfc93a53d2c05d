// Whether a call would end in time, given the work that is in progress.
//
// The scheduler gives the oldest large request with a deadline three quarters
// of the large requests' time. So later arrivals hardly delay one that has been
// admitted, and the work ahead of it tells when it will end.

#ifndef PAIRINGD_SERVER_RPC_DEADLINES_H_
#define PAIRINGD_SERVER_RPC_DEADLINES_H_

#include <mutex>

#include "absl/container/flat_hash_map.h"
#include "server/scheduler/queue.h"

namespace pairingd::server {

// Thread-safe.
class Deadlines {
 public:
  explicit Deadlines(int workers) : workers_(workers) {}

  // Books `work` for `flow` and returns true, if it should end within half the
  // time to its deadline, or has none.
  bool TryAdmit(const Flow& flow, Duration work, Clock::time_point now);

  // Does nothing to a flow that is not booked.
  void Release(const Flow& flow);

 private:
  // These need `mutex_`. `left` is the time to the deadline, of all workers.
  bool SmallFits(Duration work, double left) const;
  bool LargeFits(Duration work, double left, Clock::time_point now);

  const int workers_;
  std::mutex mutex_;
  // The estimates of the requests in progress.
  absl::flat_hash_map<const Flow*, Duration> small_;
  absl::flat_hash_map<const Flow*, Duration> large_;
  Duration small_work_{};
  // Until then, large requests that were refused may come back.
  Clock::time_point retries_until_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_DEADLINES_H_
