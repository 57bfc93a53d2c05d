// How one binary holds vector kernels and still runs without their
// instructions.
//
// Compiling a file with -m flags would let the linker pick that file's copy of
// a shared inline function for every caller. So a vector kernel's target.h
// first brings in all the code that kernels share, which this file lists, and
// only then does a source turn the instructions on:
//
//   #include "core/kernel/avx512/target.h"
//   PAIRINGD_BEGIN_AVX512
//   #include "core/kernel/avx512/fields.h"
//   ...templates over the kernel's own fields...
//   PAIRINGD_END_AVX512
//
// Whatever is defined between the two must have the kernel's name, "Avx512" or
// "Avx2", in its own name or in one of its template arguments.
// //core/suite:isolation_test checks the result.

#ifndef PAIRINGD_CORE_KERNEL_SHARED_CODE_H_
#define PAIRINGD_CORE_KERNEL_SHARED_CODE_H_

// IWYU pragma: begin_exports
#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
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
#include "core/algebra/growth.h"
#include "core/algebra/modular_inverse.h"
#include "core/algebra/ternary_codec.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/fast_path.h"
#include "core/base/lanes.h"
#include "core/base/mask.h"
#include "core/base/naf.h"
#include "core/base/secret.h"
#include "core/base/words.h"
// IWYU pragma: end_exports

#endif  // PAIRINGD_CORE_KERNEL_SHARED_CODE_H_
