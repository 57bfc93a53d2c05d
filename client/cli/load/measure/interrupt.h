// Ctrl-C, as a request to finish early.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_MEASURE_INTERRUPT_H_
#define PAIRINGD_CLIENT_CLI_LOAD_MEASURE_INTERRUPT_H_

#include <chrono>
#include <future>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace pairingd::load {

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

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_MEASURE_INTERRUPT_H_
