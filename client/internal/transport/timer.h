// Runs a function later, on one of gRPC's threads.

#ifndef PAIRINGD_CLIENT_INTERNAL_TRANSPORT_TIMER_H_
#define PAIRINGD_CLIENT_INTERNAL_TRANSPORT_TIMER_H_

#include <array>
#include <optional>

#include "absl/functional/any_invocable.h"
#include "absl/time/time.h"

namespace pairingd::client::internal {

// Destroying it cancels nothing.
class Timer {
 public:
  Timer() = default;

  // A delay of over a century never ends.
  static Timer After(absl::Duration delay, absl::AnyInvocable<void()> function);

  // Drops the function, unless it has begun or is about to.
  void Cancel() const;

 private:
  std::optional<std::array<intptr_t, 2>> handle_;
};

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_TRANSPORT_TIMER_H_
