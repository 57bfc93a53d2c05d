// Turns on AVX-512 with IFMA, by the rules of core/kernel/shared_code.h.

#ifndef PAIRINGD_CORE_KERNEL_AVX512_TARGET_H_
#define PAIRINGD_CORE_KERNEL_AVX512_TARGET_H_

#include "core/kernel/shared_code.h"  // IWYU pragma: export

// clang-format off
#define PAIRINGD_BEGIN_AVX512 _Pragma("clang attribute push(__attribute__((target(\"avx512f,avx512bw,avx512dq,avx512vl,avx512ifma,avx512vbmi,avx512vbmi2,gfni,pclmul,vpclmulqdq,bmi2\"))), apply_to = function)")
#define PAIRINGD_END_AVX512 _Pragma("clang attribute pop")
// clang-format on

#endif  // PAIRINGD_CORE_KERNEL_AVX512_TARGET_H_
