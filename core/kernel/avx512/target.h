// How one binary holds AVX-512 kernels and still runs without them.
//
// Compiling a file with -m flags would let the linker pick that file's copy of
// a shared inline function for every caller. So a kernel's source includes this
// header first, which brings in all code that kernels share, and only then
// turns the instructions on:
//
//   #include "core/kernel/avx512/target.h"
//   PAIRINGD_BEGIN_AVX512
//   #include "core/kernel/avx512/prime_field.h"
//   ...templates over the kernel's own field type...
//   PAIRINGD_END_AVX512
//
// Whatever is defined between the two must have "Avx512" in its name or in one
// of its template arguments. //core/suite:isolation_test checks the result.

#ifndef PAIRINGD_CORE_KERNEL_AVX512_TARGET_H_
#define PAIRINGD_CORE_KERNEL_AVX512_TARGET_H_

// IWYU pragma: begin_exports
#include <immintrin.h>

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/lanes.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/base/words.h"
// IWYU pragma: end_exports

// clang-format off
#define PAIRINGD_BEGIN_AVX512 _Pragma("clang attribute push(__attribute__((target(\"avx512f,avx512bw,avx512dq,avx512vl,avx512ifma,avx512vbmi,avx512vbmi2,gfni,pclmul,vpclmulqdq,bmi2\"))), apply_to = function)")
#define PAIRINGD_END_AVX512 _Pragma("clang attribute pop")
// clang-format on

#endif  // PAIRINGD_CORE_KERNEL_AVX512_TARGET_H_
