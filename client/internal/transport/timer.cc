#include "client/internal/transport/timer.h"

#include <utility>

#include "absl/base/no_destructor.h"
#include "absl/functional/any_invocable.h"
#include "absl/time/time.h"
#include "grpc/event_engine/event_engine.h"

namespace pairingd::client::internal {
namespace {

using ::grpc_event_engine::experimental::EventEngine;

// gRPC's clocks overflow at about three of these.
constexpr absl::Duration kCentury = absl::Hours(100 * 365 * 24);

// Never released, since one of its own threads could be the last to hold it.
EventEngine& Engine() {
  static const absl::NoDestructor engine(
      grpc_event_engine::experimental::GetDefaultEventEngine());
  return **engine;
}

}  // namespace

Timer Timer::After(absl::Duration delay, absl::AnyInvocable<void()> function) {
  Timer timer;
  if (delay > kCentury) return timer;
  const EventEngine::TaskHandle handle =
      Engine().RunAfter(absl::ToChronoNanoseconds(delay), std::move(function));
  timer.handle_ = {handle.keys[0], handle.keys[1]};
  return timer;
}

void Timer::Cancel() const {
  if (handle_.has_value()) Engine().Cancel({{(*handle_)[0], (*handle_)[1]}});
}

}  // namespace pairingd::client::internal
