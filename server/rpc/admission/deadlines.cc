#include "server/rpc/admission/deadlines.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <optional>

#include "server/engine/scheduler/queue.h"
#include "server/rpc/admission/pushback.h"

namespace pairingd::server {
namespace {

// For errors of the estimate, and for the share that other requests take.
constexpr int kMargin = 2;

// A forecast that is a small part of a call's time is mostly noise, and teaches
// nothing. Under the greatest slowdown, the calls that just fit still teach.
constexpr int kLeastShareToTeach = 10;
constexpr double kMaxSlowdown = 4;

}  // namespace

bool Deadlines::TryAdmit(const Flow& flow, Duration work,
                         Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  Booking booking = {.work = work, .start = now};
  const bool small = work <= kSmallWork;
  if (const auto& deadline = flow.deadline()) {
    const Duration left = *deadline - now;
    if (small) {
      // It goes ahead of the large ones.
      booking.forecast = (small_work_ + work) / workers_;
      if (!small_.empty() && !Fits(booking.forecast, left)) return false;
    } else if (const std::optional<Duration> forecast = ForecastLarge(work)) {
      booking.forecast = *forecast;
      if (!Fits(*forecast, left)) {
        retries_until_ = now + kMaxRetryDelay;
        return false;
      }
    } else if (now < retries_until_ && work / workers_ > left) {
      // An estimate can be far too high, as for cached values, so a lone
      // request gets its chance. A retry that comes back too late for it does
      // not.
      return false;
    }
  }
  (small ? small_ : large_).emplace(&flow, booking);
  if (small) small_work_ += work;
  return true;
}

void Deadlines::Release(const Flow& flow, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  auto node = small_.extract(&flow);
  if (node) small_work_ -= node.mapped().work;
  if (!node) node = large_.extract(&flow);
  if (!node) return;

  const Booking& booking = node.mapped();
  const Duration allowed =
      flow.deadline().value_or(booking.start) - booking.start;
  if (booking.forecast == Duration() ||
      kLeastShareToTeach * booking.forecast < allowed)
    return;
  const double sample =
      std::chrono::duration<double>(now - booking.start) / booking.forecast;
  // One that was cancelled would have taken longer still.
  if (flow.cancelled() && sample < slowdown_) return;
  slowdown_ = std::clamp((7 * slowdown_ + sample) / 8, 1.0, kMaxSlowdown);
}

std::optional<Duration> Deadlines::ForecastLarge(Duration work) const {
  // What the workers will have done when it ends, if it waits to be the oldest,
  // and if its turns are enough.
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
  // Small requests take up to as much again.
  return (large + std::min(large, small_work_)) / workers_;
}

bool Deadlines::Fits(Duration forecast, Duration left) const {
  return kMargin * slowdown_ * forecast <= left;
}

}  // namespace pairingd::server
