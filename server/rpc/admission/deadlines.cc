#include "server/rpc/admission/deadlines.h"

#include <algorithm>
#include <chrono>
#include <optional>

#include "server/base/mutex.h"
#include "server/engine/scheduler/queue.h"
#include "server/rpc/admission/pushback.h"

namespace pairingd::server {
namespace {

// A call must have this many times its forecast. The excess allows for errors
// in the estimate, and for the share that other requests take.
constexpr int kMargin = 2;

// The slowdown is learnt only from calls whose time allowed is at most this
// many times their forecast, because much shorter forecasts are mostly noise.
// It exceeds kMargin * kMaxSlowdown, so some admitted calls always qualify.
constexpr int kMaxSlackToLearn = 10;
constexpr double kMaxSlowdown = 4;

}  // namespace

bool Deadlines::TryAdmit(const Flow& flow, Estimate estimate,
                         Clock::time_point now) {
  const MutexLock lock(mutex_);
  const Duration work = estimate.work;
  Booking booking = {.work = work, .start = now};
  const bool small = estimate.small();
  if (const auto& deadline = flow.deadline()) {
    const Duration left = *deadline - now;
    if (small) {
      // A small request has priority, so it waits only for other small ones.
      booking.forecast = (small_work_ + work) / workers_;
      if (!small_.empty() && !Fits(booking.forecast, left)) return false;
    } else if (const std::optional<Duration> forecast = ForecastLarge(work)) {
      booking.forecast = *forecast;
      if (!Fits(*forecast, left)) {
        retries_until_ = now + kMaxRetryDelay;
        return false;
      }
    } else if (now < retries_until_ && work / workers_ > left) {
      // The only request with a deadline is normally admitted, since an
      // estimate can be far too high, as it is for cached values. But this is
      // probably a refused request that has come back with too little time
      // left.
      return false;
    }
  }
  (small ? small_ : large_).emplace(&flow, booking);
  if (small) small_work_ += work;
  return true;
}

void Deadlines::Release(const Flow& flow, Clock::time_point now) {
  const MutexLock lock(mutex_);
  auto node = small_.extract(&flow);
  if (node) small_work_ -= node.mapped().work;
  if (!node) node = large_.extract(&flow);
  if (!node) return;

  const Booking& booking = node.mapped();
  const Duration allowed =
      flow.deadline().value_or(booking.start) - booking.start;
  if (booking.forecast == Duration() ||
      kMaxSlackToLearn * booking.forecast < allowed) {
    return;
  }
  const double sample =
      std::chrono::duration<double>(now - booking.start) / booking.forecast;
  // A cancelled call would have taken longer, so it can only raise the
  // slowdown.
  if (flow.cancelled() && sample < slowdown_) return;
  slowdown_ = std::clamp((7 * slowdown_ + sample) / 8, 1.0, kMaxSlowdown);
}

std::optional<Duration> Deadlines::ForecastLarge(Duration work) const {
  // The request finishes in one of two ways. `as_oldest` is the work done by
  // then if it waits for every earlier request that has a deadline. `by_turns`
  // is the work done in rounds if it finishes on its share of those alone, and
  // rounds get one part in kOldestShare + 1 of the time.
  Duration as_oldest = work;
  Duration by_turns = work;
  bool is_oldest = true;
  for (const auto& [flow, booking] : large_) {
    const Duration rest =
        std::max(booking.work - flow->work_done(), Duration());
    by_turns += std::min(rest, work);
    if (!flow->deadline()) continue;
    as_oldest += rest;
    is_oldest = false;
  }
  if (is_oldest) return std::nullopt;
  const Duration large = std::min(as_oldest, (kOldestShare + 1) * by_turns);
  // Small requests may take as much time as the large ones, but no more.
  return (large + std::min(large, small_work_)) / workers_;
}

bool Deadlines::Fits(Duration forecast, Duration left) const {
  return kMargin * slowdown_ * forecast <= left;
}

}  // namespace pairingd::server
