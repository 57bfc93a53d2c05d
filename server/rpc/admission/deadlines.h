// Refuses a call that would miss its deadline, given the work in progress.
//
// Each admitted request *books* its estimated work. The *forecast* for a new
// one is how long the workers will take over it and over the booked work that
// the scheduler will run first. Later arrivals hardly change that, because the
// scheduler gives most of its time to the oldest large request.

#ifndef PAIRINGD_SERVER_RPC_ADMISSION_DEADLINES_H_
#define PAIRINGD_SERVER_RPC_ADMISSION_DEADLINES_H_

#include <optional>

#include "absl/base/thread_annotations.h"
#include "absl/container/flat_hash_map.h"
#include "server/base/clock.h"
#include "server/base/mutex.h"
#include "server/engine/scheduler/queue.h"

namespace pairingd::server {

// Thread-safe.
class Deadlines {
 public:
  explicit Deadlines(int workers) : workers_(workers) {}

  // Books the work of `flow` and returns true, if the flow has no deadline or
  // is forecast to finish within half the time to it.
  bool TryAdmit(const Flow& flow, Estimate estimate, Clock::time_point now);

  // Ends a booking, and learns from how long it lasted. Does nothing to a flow
  // that is not booked.
  void Release(const Flow& flow, Clock::time_point now);

 private:
  struct Booking {
    Duration work;
    Clock::time_point start;
    // The forecast before `slowdown_` is applied, or zero if none was made.
    Duration forecast;
  };

  // Returns the forecast for a large request, or nothing if no other large
  // request has a deadline.
  std::optional<Duration> ForecastLarge(Duration work) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  bool Fits(Duration forecast, Duration left) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const int workers_;
  Mutex mutex_;
  absl::flat_hash_map<const Flow*, Booking> small_ ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<const Flow*, Booking> large_ ABSL_GUARDED_BY(mutex_);
  Duration small_work_ ABSL_GUARDED_BY(mutex_) = {};
  // How many times its forecast a call has lately taken. Estimates leave out
  // gRPC's work, and the other programs on the machine.
  double slowdown_ ABSL_GUARDED_BY(mutex_) = 1;
  // Until this time, a large request may be the retry of one that was refused.
  Clock::time_point retries_until_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_ADMISSION_DEADLINES_H_
