// Granger, Page and Stam's Tables 3 and 4, and what their quotient group saves.

#ifndef PAIRINGD_TESTS_BENCH_PAPERS_GPS_H_
#define PAIRINGD_TESTS_BENCH_PAPERS_GPS_H_

#include <ostream>

namespace pairingd::bench {

void PrintGpsTables(std::ostream& out);

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_PAPERS_GPS_H_
