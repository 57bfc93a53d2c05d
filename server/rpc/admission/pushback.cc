#include "server/rpc/admission/pushback.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <random>

#include "absl/container/flat_hash_map.h"
#include "server/base/clock.h"
#include "server/base/mutex.h"
#include "server/rpc/admission/intake.h"

namespace pairingd::server {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kMinBacklogDelay(5);
constexpr milliseconds kMaxBacklogDelay(1000);

// The gap between retries is about ten times what a processor takes to read a
// request and refuse it.
constexpr Duration kGap = std::chrono::microseconds(500);
constexpr Duration kGapPerByte(40);

}  // namespace

milliseconds Pushback::Refuse(Source source, size_t request_bytes,
                              Duration backlog, Clock::time_point now) {
  const milliseconds least =
      std::clamp(duration_cast<milliseconds>(backlog / workers_ / 4),
                 kMinBacklogDelay, kMaxBacklogDelay);
  thread_local std::minstd_rand random(std::random_device{}());
  const milliseconds for_backlog(std::uniform_int_distribution<int64_t>(
      least.count(), 2 * least.count())(random));

  const Duration gap = kGap + kGapPerByte * static_cast<int64_t>(request_bytes);
  const MutexLock lock(mutex_);
  if (request_bytes > kLongMessageBytes) {
    absl::erase_if(unread_until_,
                   [&](const auto& entry) { return entry.second <= now; });
    unread_until_[source] = now + gap;
  }
  // Each retry gets a later time than the last, so that they arrive spread out.
  last_retry_ = std::min(std::max(last_retry_, now) + gap / workers_,
                         now + kMaxRetryDelay);
  return std::max(for_backlog, duration_cast<milliseconds>(last_retry_ - now));
}

bool Pushback::RefusesUnread(Source source, Clock::time_point now) const {
  const MutexLock lock(mutex_);
  const auto entry = unread_until_.find(source);
  return entry != unread_until_.end() && now < entry->second;
}

}  // namespace pairingd::server
