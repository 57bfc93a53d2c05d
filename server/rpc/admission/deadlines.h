// Whether a call would end in time, given the work that is in progress.
//
// The scheduler gives the oldest large request three quarters
// of the large requests' time. So later arrivals hardly delay one that has been
// admitted, and the work ahead of it tells when it will end.

#ifndef PAIRINGD_SERVER_RPC_ADMISSION_DEADLINES_H_
#define PAIRINGD_SERVER_RPC_ADMISSION_DEADLINES_H_

#include <mutex>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "server/engine/scheduler/queue.h"

namespace pairingd::server {

// Thread-safe.
class Deadlines {
 public:
  explicit Deadlines(int workers) : workers_(workers) {}

  // Books `work` for `flow` and returns true, if it should end within half the
  // time to its deadline, or has none.
  bool TryAdmit(const Flow& flow, Duration work, Clock::time_point now);

  // Ends a booking, and learns from how long it lasted. Does nothing to a flow
  // that is not booked.
  void Release(const Flow& flow, Clock::time_point now);

 private:
  struct Booking {
    Duration work;
    Clock::time_point start;
    // How long it should last, by the estimates alone.
    Duration forecast;
  };

  // These need `mutex_`.
  // The forecast for a large request, or nothing if no other has a deadline.
  std::optional<Duration> ForecastLarge(Duration work) const;
  bool Fits(Duration forecast, Duration left) const;

  const int workers_;
  std::mutex mutex_;
  absl::flat_hash_map<const Flow*, Booking> small_;
  absl::flat_hash_map<const Flow*, Booking> large_;
  Duration small_work_{};
  // How many times its forecast a call has lately taken. Estimates leave out
  // gRPC's work, and the other programs on the machine.
  double slowdown_ = 1;
  // Until then, large requests that were refused may come back.
  Clock::time_point retries_until_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_ADMISSION_DEADLINES_H_
