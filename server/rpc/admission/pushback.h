// Keeps refused requests from taking the processors, when their callers go on
// trying. A request must be read before it can be judged, and a long one takes
// milliseconds to read.

#ifndef PAIRINGD_SERVER_RPC_ADMISSION_PUSHBACK_H_
#define PAIRINGD_SERVER_RPC_ADMISSION_PUSHBACK_H_

#include <chrono>
#include <cstddef>
#include <mutex>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "server/engine/scheduler/queue.h"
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

  // Takes note that a request of that length was refused, with `backlog` of one
  // worker's time in the queue. Returns when its caller should try again. That
  // varies at random, since gRPC's clients add no jitter of their own to it.
  std::chrono::milliseconds Refuse(Source source, size_t request_bytes,
                                   Duration backlog, Clock::time_point now);

  // Whether a long request from `source` has just been refused. Its next ones
  // are probably alike, and had better be refused unread.
  bool Shuns(Source source, Clock::time_point now) const;

 private:
  const int workers_;
  mutable std::mutex mutex_;
  // The latest time that a caller has been told to come back at.
  Clock::time_point last_retry_;
  absl::flat_hash_map<Source, Clock::time_point> shunned_until_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_ADMISSION_PUSHBACK_H_
