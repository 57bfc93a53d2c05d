#include "server/rpc/deadlines.h"

#include <algorithm>
#include <mutex>

#include "server/rpc/pushback.h"
#include "server/scheduler/queue.h"

namespace pairingd::server {
namespace {

// For errors of the estimate, and for the share that other requests take.
constexpr int kMargin = 2;

}  // namespace

bool Deadlines::TryAdmit(const Flow& flow, Duration work,
                         Clock::time_point now) {
  const bool small = work <= kSmallWork;
  const std::lock_guard lock(mutex_);
  if (flow.deadline()) {
    const double left =
        static_cast<double>((*flow.deadline() - now).count()) * workers_;
    if (!(small ? SmallFits(work, left) : LargeFits(work, left, now))) {
      return false;
    }
  }
  (small ? small_ : large_).emplace(&flow, work);
  if (small) small_work_ += work;
  return true;
}

void Deadlines::Release(const Flow& flow) {
  const std::lock_guard lock(mutex_);
  if (const auto small = small_.extract(&flow)) small_work_ -= small.mapped();
  large_.erase(&flow);
}

// A small request goes ahead of the large ones.
bool Deadlines::SmallFits(Duration work, double left) const {
  return small_.empty() || kMargin * (small_work_ + work).count() <= left;
}

bool Deadlines::LargeFits(Duration work, double left, Clock::time_point now) {
  // What the workers will have done when it ends, if it waits to be the oldest,
  // and if its turns are enough.
  Duration as_oldest = work;
  Duration by_turns = work;
  bool is_oldest = true;
  for (const auto& [flow, estimate] : large_) {
    const Duration rest = std::max(estimate - flow->work_done(), Duration());
    by_turns += std::min(rest, work);
    if (!flow->deadline()) continue;
    as_oldest += rest;
    is_oldest = false;
  }
  // An estimate can be far too high, as for cached values, so a lone request
  // gets its chance. Retries that come back too late for it do not.
  if (is_oldest) return now >= retries_until_ || work.count() <= left;

  const Duration needed = std::min(as_oldest, (kOldestShare + 1) * by_turns);
  if (kMargin * needed.count() <= left) return true;
  retries_until_ = now + kMaxRetryDelay;
  return false;
}

}  // namespace pairingd::server
