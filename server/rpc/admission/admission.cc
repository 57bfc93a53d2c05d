#include "server/rpc/admission/admission.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <utility>

#include "server/base/clock.h"
#include "server/rpc/admission/budget.h"
#include "server/rpc/admission/deadlines.h"
#include "server/rpc/admission/intake.h"
#include "server/rpc/admission/pushback.h"

namespace pairingd::server {
namespace {

using std::chrono::milliseconds;
using std::chrono::nanoseconds;

// However small the queue, this many of the longest answers may be unsent.
constexpr size_t kUnsentMessages = 24;

// The bounds on reading grow with the queue and with the longest message, and
// are never below those of the default flags.
size_t Scale(const Admission::Options& options) {
  return std::max({options.queue_bytes, 16 * options.max_message_bytes,
                   Admission::Options().queue_bytes});
}

Intake::Options IntakeOptions(
    const Admission::Options& options, bool may_idle,
    std::function<Clock::time_point()> last_long_message) {
  // Under a small limit, gRPC still takes in messages of some megabytes.
  const size_t place = std::max(options.max_message_bytes,
                                Admission::Options().max_message_bytes);
  return {.place_bytes = place,
          .places = Scale(options) / place,
          .may_idle = may_idle,
          .last_long_message = std::move(last_long_message)};
}

}  // namespace

size_t TransportBytes(const Admission::Options& options) {
  return 3 * Scale(options);
}

Admission::Admission(
    const Options& options,
    const std::function<Clock::time_point()>& last_long_message)
    : workers_(options.workers),
      open_calls_(2 * Scale(options)),
      call_intake_(
          IntakeOptions(options, /*may_idle=*/false, last_long_message)),
      stream_intake_(
          IntakeOptions(options, /*may_idle=*/true, last_long_message)),
      memory_(options.queue_bytes,
              std::max(options.queue_bytes / 2 * 3,
                       kUnsentMessages * options.max_message_bytes)),
      work_(options.queue_time.count() * options.workers),
      deadlines_(options.workers),
      pushback_(options.workers) {}

size_t Admission::WorkAmount(nanoseconds estimate) const {
  return std::min<size_t>(estimate.count(), work_.capacity() / 2);
}

milliseconds Admission::RetryDelay(Pushback::Source source,
                                   size_t request_bytes) {
  return pushback_.Refuse(source, request_bytes,
                          nanoseconds(work_.usage().in_progress), Clock::now());
}

QueueStats Admission::stats() const {
  const Intake::Usage calls = call_intake_.usage();
  const Intake::Usage streams = stream_intake_.usage();
  const Budget::Usage memory = memory_.usage();
  const Budget::Usage work = work_.usage();
  return {.requests = work.admitted,
          .waiting_requests = memory.waiting + work.waiting,
          .unread_requests = calls.waiting + streams.waiting,
          .intake_bytes = calls.bytes + streams.bytes,
          .bytes = memory.in_progress,
          .unsent_bytes = memory.unsent,
          .limit_bytes = memory_.capacity(),
          .time = nanoseconds(work.in_progress / workers_),
          .limit_time = nanoseconds(work_.capacity() / workers_)};
}

}  // namespace pairingd::server
