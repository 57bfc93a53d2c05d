// Yoshitomi et al.'s Table 6, and what their improved comb saves.

#ifndef PAIRINGD_TESTS_BENCH_PAPERS_YOSHITOMI_H_
#define PAIRINGD_TESTS_BENCH_PAPERS_YOSHITOMI_H_

#include <ostream>

namespace pairingd::bench {

void PrintYoshitomiTables(std::ostream& out);

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_PAPERS_YOSHITOMI_H_
