// Sends calls on a schedule and times them. It knows nothing of gRPC.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_MEASURE_RUN_H_
#define PAIRINGD_CLIENT_CLI_LOAD_MEASURE_RUN_H_

#include <cstdint>
#include <functional>

#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "client/cli/load/measure/measurement.h"

namespace pairingd::load {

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
