// Cesena, "Pairing with supersingular trace zero varieties revisited".

#ifndef PAIRINGD_TESTS_BENCH_PAPERS_CESENA_H_
#define PAIRINGD_TESTS_BENCH_PAPERS_CESENA_H_

#include <ostream>

namespace pairingd::bench {

// Table 1, the two forms of t_TZV that the paper suggests, and t_TZV on the
// varieties of Lemmas 2 and 3.
void PrintCesenaTables(std::ostream& out);

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_PAPERS_CESENA_H_
