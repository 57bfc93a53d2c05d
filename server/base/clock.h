// The server's measure of time.

#ifndef PAIRINGD_SERVER_BASE_CLOCK_H_
#define PAIRINGD_SERVER_BASE_CLOCK_H_

#include <chrono>

namespace pairingd::server {

using Clock = std::chrono::steady_clock;
using Duration = std::chrono::nanoseconds;

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_BASE_CLOCK_H_
