// Cesena, "Pairing with supersingular trace zero varieties revisited".

#ifndef PAIRINGD_TESTS_BENCH_PAPERS_CESENA_H_
#define PAIRINGD_TESTS_BENCH_PAPERS_CESENA_H_

#include <ostream>

namespace pairingd::bench {

// Table 1, and the two forms of t_TZV that the paper suggests.
void PrintCesenaTables(std::ostream& out);

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_PAPERS_CESENA_H_
