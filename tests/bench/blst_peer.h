// The yardstick: BLS12-381 as a program that links blst would compute it.

#ifndef PAIRINGD_TESTS_BENCH_BLST_PEER_H_
#define PAIRINGD_TESTS_BENCH_BLST_PEER_H_

namespace pairingd::bench {

// Registers benchmarks named blst/OPERATION.
void RegisterBlst();

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_BLST_PEER_H_
