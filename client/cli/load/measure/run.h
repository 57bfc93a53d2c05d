// Sends calls on a schedule and times them, and chooses the rates of a sweep.
// It knows nothing of gRPC.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_MEASURE_RUN_H_
#define PAIRINGD_CLIENT_CLI_LOAD_MEASURE_RUN_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <future>
#include <optional>

#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/cli/load/measure/measurement.h"

namespace pairingd::load {

// Searches for the highest rate that meets an objective. It doubles or halves
// the rate until one has met the objective and one has missed it, and then
// bisects until the two are within 5%.
class Sweep {
 public:
  explicit Sweep(double first_rate) : first_rate_(first_rate) {}

  // The rate to try, or nothing if the search is over. It gives up after
  // halving the first rate four times in vain, or on reaching kMaxRate.
  std::optional<double> Next() const;

  void Record(double rate, bool met) { (met ? met_ : missed_) = rate; }

 private:
  const double first_rate_;
  // The highest that met it, and the lowest that missed.
  std::optional<double> met_;
  std::optional<double> missed_;
};

// From now on, SIGINT and SIGTERM only make Interrupted true.
void CatchInterrupts();

bool Interrupted();

// The future's value, or Cancelled after two seconds of waiting past Ctrl-C.
template <typename T>
absl::StatusOr<T> Await(std::future<absl::StatusOr<T>> future) {
  for (int patience = 20; patience > 0; patience -= Interrupted()) {
    if (future.wait_for(std::chrono::milliseconds(100)) ==
        std::future_status::ready) {
      return future.get();
    }
  }
  return absl::CancelledError("interrupted");
}

struct Outcome {
  // The call's error, or that of its first failed operation.
  absl::Status status;
  Totals totals = {};
};

// Runs once, on any thread, and may do so after the run has ended.
using Done = absl::AnyInvocable<void(const Outcome&)>;

// Starts a call that has been built, without waiting for it.
using Call = absl::AnyInvocable<void(Done)>;

struct Progress {
  double seconds;
  int64_t results;
  int64_t failed;
  int in_flight;
  double p99;
};

// Sends make(0), make(1) and so on. `watch` runs ten times a second on the
// caller's thread, and cuts the run short by returning false.
//
// A call that finds max_in_flight others unanswered is not dropped, and takes
// no memory: it goes when there is room, and is still timed from when it was
// due. Those left a second after the end are never sent. Calls in flight are
// then given their timeout, or no longer if the run was cut short. It is cut
// short, too, if a call is refused as invalid before any has had a result.
Measurement Run(const Load& load, const std::function<Call(uint64_t)>& make,
                const std::function<bool(const Progress&)>& watch);

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_MEASURE_RUN_H_
