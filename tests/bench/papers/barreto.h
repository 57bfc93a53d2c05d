// Table 3 of Barreto, Kim, Lynn and Scott, and what each of their methods
// gains.

#ifndef PAIRINGD_TESTS_BENCH_PAPERS_BARRETO_H_
#define PAIRINGD_TESTS_BENCH_PAPERS_BARRETO_H_

#include <ostream>

namespace pairingd::bench {

void PrintBarretoTables(std::ostream& out);

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_PAPERS_BARRETO_H_
