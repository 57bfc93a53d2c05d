// The tables of Ahmadi, Hankerson and Menezes, "Software implementation of
// arithmetic in F_3^m". docs/papers/ahmadi.md explains them.

#ifndef PAIRINGD_TESTS_BENCH_PAPERS_AHMADI_H_
#define PAIRINGD_TESTS_BENCH_PAPERS_AHMADI_H_

#include <ostream>

namespace pairingd::bench {

void PrintAhmadiTables(std::ostream& out);

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_PAPERS_AHMADI_H_
