// Which jobs share a set of lanes. Lanes run in step, so jobs of one shape go
// together. Shapes are public, and every kernel shares this code.

#ifndef PAIRINGD_CORE_SUITE_JOB_ORDER_H_
#define PAIRINGD_CORE_SUITE_JOB_ORDER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/suite/suite.h"

namespace pairingd::core {

// The identity's table holds nothing.
inline bool HasTable(const MultiplyJob& job) {
  return job.table != nullptr && !job.table->is_identity;
}

// A list of the jobs that have a table, and one of the others.
std::vector<std::vector<MultiplyJob*>> SortByTable(Jobs<MultiplyJob> jobs);

// A list for each underlying form of a value.
std::vector<std::vector<DecodeJob*>> SortByForm(Jobs<DecodeJob> jobs);
std::vector<std::vector<EncodeJob*>> SortByForm(Jobs<EncodeJob> jobs);

// The longest first.
std::vector<SumJob*> SortByLength(Jobs<SumJob> jobs);

// A chunk of a multi-Miller loop: pairs of one job that share a chain of
// squarings in one lane. None has the
// identity. Its depth is the number of its pairs.
struct MillerChunk {
  static constexpr int kMaxDepth = 8;

  const MillerJob::Pair* pairs[kMaxDepth];
  int depth;
  // Whether all its pairs have lines, which are to be used.
  bool uses_lines;
  // Where its Miller value goes.
  uint64_t* out;
};

// Cuts jobs into chunks, as deep as they can be while `lanes` stay full. So
// each of many products gets one lane, and a lone product is spread over them
// all. Each run of `lanes` chunks has one shape; the last chunk of a shape is
// repeated to fill its run.
//
// A job's MillerValue is the list of its chunks' values, `value_words` each,
// and this allocates it.
std::vector<MillerChunk> CutIntoChunks(Jobs<MillerJob> jobs, int lanes,
                                       size_t value_words);

// The chunks' values that a final exponentiation multiplies together.
struct FinalExponentiationTask {
  FinalExponentiationJob* job;
  std::vector<const uint64_t*> values;
  // To be moved to `job`.
  Element out;
};

// The longest first.
std::vector<FinalExponentiationTask> ListValues(
    Jobs<FinalExponentiationJob> jobs, size_t value_words);

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_JOB_ORDER_H_
