// What the `avx512` kernel leaves to blst, out of MemorySanitizer's sight.

#ifndef PAIRINGD_TESTS_CONSTANT_TIME_BLST_WORKLOAD_H_
#define PAIRINGD_TESTS_CONSTANT_TIME_BLST_WORKLOAD_H_

namespace pairingd::test {

// Decodes and hashes lone, secret BLS12-381 points by way of blst's field.
void RunBlstWorkload();

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_CONSTANT_TIME_BLST_WORKLOAD_H_
