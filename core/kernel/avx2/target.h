// Turns on AVX2 and PCLMULQDQ, by the rules of core/kernel/shared_code.h.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_TARGET_H_
#define PAIRINGD_CORE_KERNEL_AVX2_TARGET_H_

#include "core/kernel/shared_code.h"  // IWYU pragma: export

// clang-format off
#define PAIRINGD_BEGIN_AVX2 _Pragma("clang attribute push(__attribute__((target(\"avx2,pclmul\"))), apply_to = function)")
#define PAIRINGD_END_AVX2 _Pragma("clang attribute pop")
// clang-format on

#endif  // PAIRINGD_CORE_KERNEL_AVX2_TARGET_H_
