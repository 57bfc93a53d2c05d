// Turns on AVX2 and PCLMULQDQ for a kernel's own templates. The rules are those
// of avx512.h, which also brings in the code that kernels share. Here the name
// must have "Avx2" in it.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_TARGET_H_
#define PAIRINGD_CORE_KERNEL_AVX2_TARGET_H_

#include "core/kernel/avx512/target.h"  // IWYU pragma: export

// clang-format off
#define PAIRINGD_BEGIN_AVX2 _Pragma("clang attribute push(__attribute__((target(\"avx2,pclmul\"))), apply_to = function)")
#define PAIRINGD_END_AVX2 _Pragma("clang attribute pop")
// clang-format on

#endif  // PAIRINGD_CORE_KERNEL_AVX2_TARGET_H_
