// The bounds on the server's load. A request passes them in this order:
//
//   open_calls   before anything else, for what gRPC holds for the call;
//   an intake    before it is read, for the longest message that it could be;
//   memory       before it is parsed, now that its length and items are known;
//   work         before it runs, now that its plan gives an estimate;
//   deadlines    likewise, if it has a deadline.

#ifndef PAIRINGD_SERVER_RPC_ADMISSION_ADMISSION_H_
#define PAIRINGD_SERVER_RPC_ADMISSION_ADMISSION_H_

#include <chrono>
#include <cstddef>
#include <functional>

#include "server/base/clock.h"
#include "server/rpc/admission/budget.h"
#include "server/rpc/admission/deadlines.h"
#include "server/rpc/admission/intake.h"
#include "server/rpc/admission/pushback.h"

namespace pairingd::server {

// What a sender may send on a call before the server starts to read.
inline constexpr size_t kWindowBytes = 64 << 10;
// The memory that an open stream is assumed to hold. Most are idle, with an
// empty window.
inline constexpr size_t kStreamBytes = 24 << 10;

struct QueueStats {
  size_t requests = 0;
  // Streams' requests that wait for room.
  size_t waiting_requests = 0;
  // Calls and streams that wait to be read.
  size_t unread_requests = 0;
  size_t intake_bytes = 0;
  size_t bytes = 0;
  size_t unsent_bytes = 0;
  size_t limit_bytes = 0;
  // How long the admitted work would take, if shared among all the workers.
  std::chrono::nanoseconds time{};
  std::chrono::nanoseconds limit_time{};
};

// Thread-safe.
class Admission {
 public:
  struct Options {
    size_t queue_bytes = 64 << 20;
    // How long the admitted work may take all the workers.
    std::chrono::nanoseconds queue_time = std::chrono::minutes(1);
    int workers = 1;
    size_t max_message_bytes = 4 << 20;
  };

  // `last_long_message` is as in Intake::Options.
  explicit Admission(
      const Options& options,
      const std::function<Clock::time_point()>& last_long_message = nullptr);

  // In bytes, for open streams and for calls that have not been read.
  Budget& open_calls() { return open_calls_; }
  // Streams have their own intake, so that calls never wait behind idle ones.
  Intake& call_intake() { return call_intake_; }
  Intake& stream_intake() { return stream_intake_; }
  // In bytes.
  Budget& memory() { return memory_; }
  // In nanoseconds of one worker's time.
  Budget& work() { return work_; }
  Deadlines& deadlines() { return deadlines_; }
  const Pushback& pushback() const { return pushback_; }

  // Returns the amount of work() for a request that will take `estimate`. It is
  // at most half of the capacity, so that a huge request neither needs an idle
  // server nor shuts out the small ones that would overtake it.
  size_t WorkAmount(std::chrono::nanoseconds estimate) const;

  // Records a refusal, and returns how long its caller should wait.
  std::chrono::milliseconds RetryDelay(Pushback::Source source,
                                       size_t request_bytes);

  QueueStats stats() const;

 private:
  const int workers_;
  Budget open_calls_;
  Intake call_intake_;
  Intake stream_intake_;
  Budget memory_;
  Budget work_;
  Deadlines deadlines_;
  Pushback pushback_;
};

// About the most that gRPC holds for an Admission with these options, unless
// many reads that have no place get long messages at once.
size_t TransportBytes(const Admission::Options& options);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_ADMISSION_ADMISSION_H_
