#include "tests/bench/papers/timing.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <vector>

namespace pairingd::bench {
namespace {

// In microseconds. A run is long enough to hide the cost of reading the clock.
constexpr double kShortestRun = 500;
constexpr double kTimeForAnOperation = 30'000;
constexpr int kFewestRuns = 3;

double ThreadMicroseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e6 + now.tv_nsec * 1e-3;
}

double Run(const Operation& operation, int64_t calls) {
  const double start = ThreadMicroseconds();
  for (int64_t i = 0; i < calls; ++i) operation();
  return ThreadMicroseconds() - start;
}

}  // namespace

double Microseconds(const Operation& operation) {
  return MicrosecondsOfEach({operation}).front();
}

std::vector<double> MicrosecondsOfEach(
    const std::vector<Operation>& operations) {
  const size_t count = operations.size();
  std::vector<int64_t> calls(count, 1);
  std::vector<double> least(count);
  double spent = 0;
  for (size_t i = 0; i < count; ++i) {
    while ((least[i] = Run(operations[i], calls[i])) < kShortestRun) {
      calls[i] *= 2;
    }
    spent += least[i];
  }
  for (int runs = 1; runs < kFewestRuns || spent < count * kTimeForAnOperation;
       ++runs) {
    for (size_t i = 0; i < count; ++i) {
      const double time = Run(operations[i], calls[i]);
      least[i] = std::min(least[i], time);
      spent += time;
    }
  }
  for (size_t i = 0; i < count; ++i) least[i] /= calls[i];
  return least;
}

}  // namespace pairingd::bench
