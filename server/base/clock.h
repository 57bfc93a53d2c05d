// The server's measure of time.

#ifndef PAIRINGD_SERVER_BASE_CLOCK_H_
#define PAIRINGD_SERVER_BASE_CLOCK_H_

#include <chrono>
#include <ctime>

namespace pairingd::server {

using Clock = std::chrono::steady_clock;
using Duration = std::chrono::nanoseconds;

// A time that passes only while this thread has a processor.
inline Clock::time_point ThreadTime() {
  timespec time = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return Clock::time_point(std::chrono::seconds(time.tv_sec) +
                           Duration(time.tv_nsec));
}

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_BASE_CLOCK_H_
