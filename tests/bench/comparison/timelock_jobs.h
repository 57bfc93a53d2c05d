// drand's timelock keys, through the client's library and as gnark-crypto takes
// them. The chain's key is in G2, as quicknet's is.

#ifndef PAIRINGD_TESTS_BENCH_COMPARISON_TIMELOCK_JOBS_H_
#define PAIRINGD_TESTS_BENCH_COMPARISON_TIMELOCK_JOBS_H_

#include <cstddef>
#include <functional>
#include <string>

#include "client/client.h"
#include "tests/bench/comparison/row.h"

namespace pairingd::bench {

struct TimelockJob {
  // For the peer, with its results end to end. ../peers/gnark/timelock.go lists
  // the operands.
  Item operands;
  std::string expected;
  // What is timed.
  std::function<void()> pass;
  // Dies unless the last pass's results are right.
  std::function<void()> check;
};

// The cache is bypassed, so that every pass pays for its pairing and its table,
// as one to a new round would.
TimelockJob TimelockWraps(const client::Client& client, size_t count);

TimelockJob TimelockUnwraps(const client::Client& client, size_t count);

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_COMPARISON_TIMELOCK_JOBS_H_
