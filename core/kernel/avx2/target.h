// Turns on AVX2, FMA and PCLMULQDQ, by the rules of core/kernel/shared_code.h.
// The prime fields rely on each rounding that they spell out, so this also
// forbids the compiler to contract or reorder floating-point operations.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_TARGET_H_
#define PAIRINGD_CORE_KERNEL_AVX2_TARGET_H_

// IWYU pragma: begin_exports
#include "core/kernel/avx2/float_state.h"
#include "core/kernel/shared_code.h"
// IWYU pragma: end_exports

#ifdef __FAST_MATH__
#error "-ffast-math would break the avx2 kernel"
#endif

// clang-format off
#define PAIRINGD_BEGIN_AVX2 \
  _Pragma("clang attribute push(__attribute__((target(\"avx2,fma,pclmul\"))), apply_to = function)") \
  _Pragma("float_control(precise, on, push)") \
  _Pragma("clang fp contract(off)")
#define PAIRINGD_END_AVX2 _Pragma("float_control(pop)") _Pragma("clang attribute pop")
// clang-format on

#endif  // PAIRINGD_CORE_KERNEL_AVX2_TARGET_H_
