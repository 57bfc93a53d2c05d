// The first include of a suite's AVX2 source. The code that must come before
// PAIRINGD_BEGIN_AVX2 is that which avx512_kernel.h lists.

#ifndef PAIRINGD_CORE_SUITE_AVX2_KERNEL_H_
#define PAIRINGD_CORE_SUITE_AVX2_KERNEL_H_

// IWYU pragma: begin_exports
#include "core/kernel/avx2/target.h"
#include "core/suite/shared_code.h"
// IWYU pragma: end_exports

#endif  // PAIRINGD_CORE_SUITE_AVX2_KERNEL_H_
