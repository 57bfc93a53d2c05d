// Tells refused callers when to retry, so that their retries do not take over
// the processors. A request must be read before it can be refused, and reading
// a long one takes milliseconds.

#ifndef PAIRINGD_SERVER_RPC_ADMISSION_PUSHBACK_H_
#define PAIRINGD_SERVER_RPC_ADMISSION_PUSHBACK_H_

#include <chrono>
#include <cstddef>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/container/flat_hash_map.h"
#include "server/base/clock.h"
#include "server/base/mutex.h"
#include "server/rpc/admission/budget.h"

namespace pairingd::server {

// The longest that a refused caller is told to stay away.
inline constexpr Duration kMaxRetryDelay = std::chrono::seconds(10);

// Thread-safe.
class Pushback {
 public:
  // A connection, and the number of a method.
  using Source = std::pair<ConnectionId, int>;

  explicit Pushback(int workers) : workers_(workers) {}

  // Records that a request was refused while the queue held `backlog` of one
  // worker's time. Returns how long its caller should wait. The delay varies at
  // random, since gRPC's clients add no jitter of their own to it.
  std::chrono::milliseconds Refuse(Source source, size_t request_bytes,
                                   Duration backlog, Clock::time_point now);

  // Whether a long request from `source` has just been refused. Its next ones
  // are probably alike, so they are refused without being read.
  bool RefusesUnread(Source source, Clock::time_point now) const;

 private:
  const int workers_;
  mutable Mutex mutex_;
  // The latest time that a caller has been told to come back at.
  Clock::time_point last_retry_ ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<Source, Clock::time_point> unread_until_
      ABSL_GUARDED_BY(mutex_);
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_ADMISSION_PUSHBACK_H_
