// Everything that a caller can make a suite do with a secret.

#ifndef PAIRINGD_TESTS_CONSTANT_TIME_WORKLOAD_H_
#define PAIRINGD_TESTS_CONSTANT_TIME_WORKLOAD_H_

#include "core/suite/suite.h"

namespace pairingd::test {

// Runs every step of `suite` on secret operands, from one job up to full lanes,
// and dies if a result is not secret.
//
// A checker follows which bits are secret, not their values, so one operand
// stands for all that take its path. What varies here is what is public: the
// number of jobs, encodings, tables, lines, identities and refusals.
void RunWorkload(const core::Suite& suite);

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_CONSTANT_TIME_WORKLOAD_H_
