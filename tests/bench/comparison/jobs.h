// Whole jobs, as a peer and the server take them. Operands are the same in
// every run. They are made from known secrets, so the results are known too.

#ifndef PAIRINGD_TESTS_BENCH_COMPARISON_JOBS_H_
#define PAIRINGD_TESTS_BENCH_COMPARISON_JOBS_H_

#include <cstddef>
#include <functional>

#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/bench/comparison/row.h"

namespace pairingd::bench {

inline constexpr char kSignatureDst[] =
    "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_";

// How many of a job's checks are false.
enum class Falsehood { kNone, kOne, kAll };

struct Job {
  // For a peer. A list is one operand, with its members end to end. Scalars and
  // messages have 32 bytes, and points are in the suite's default encoding.
  Item operands;
  // Builds the request from those bytes, which is part of the client's work.
  std::function<v1::BatchRequest()> request;
  // One for each operation.
  Strings expected = {};
};

using MakeJob = Job (*)(size_t count, Falsehood);

// Each has a key of its own, in G1. Operands: dst, keys, messages, signatures.
Job DistinctSignatures(size_t count, Falsehood falsehood);
Job SignaturesOfOneMessage(size_t count, Falsehood falsehood);

// About nine in ten of a committee of 400 sign each message. Operands: dst, the
// committee's keys, messages, signatures, and a bitmap of each one's signers.
Job Aggregates(size_t count, Falsehood falsehood);

// Operands: tau in G2, commitments, proofs, places z, values y.
Job KzgOpenings(size_t count, Falsehood falsehood);

// On bn254, with four public inputs. Operands: alpha; beta, gamma and delta;
// the key's five input points; the lists of A, B and C; all the inputs.
Job Groth16Proofs(size_t count, Falsehood falsehood);

// Over a fixed list in G1. It has no checks. Operands: points, scalars.
Job MultiScalarMultiplication(size_t count, Falsehood falsehood);

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_COMPARISON_JOBS_H_
