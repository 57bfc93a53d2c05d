// SM9's jobs, which go through the C++ library's lists. Identities, messages
// and wrapped keys have 32 bytes, and a peer's first operand is the DER of the
// master's scalar.

#ifndef PAIRINGD_TESTS_BENCH_COMPARISON_SM9_JOBS_H_
#define PAIRINGD_TESTS_BENCH_COMPARISON_SM9_JOBS_H_

#include <cstddef>
#include <functional>

#include "client/client.h"
#include "tests/bench/comparison/row.h"

namespace pairingd::bench {

struct Sm9Job {
  Item operands;
  // Does the whole list, with fresh nonces.
  std::function<void()> pass;
  // Dies unless the last pass's results are right.
  std::function<void()> check;
};

// Further operands: the signer, messages.
Sm9Job Sm9Signing(const client::Client& client, size_t count);

// Further operands: signers, messages, signatures.
Sm9Job Sm9Verification(const client::Client& client, size_t count);

// Further operands: recipients.
Sm9Job Sm9Wrapping(const client::Client& client, size_t count);

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_COMPARISON_SM9_JOBS_H_
