// The first include of a suite's AVX-512 source: everything that kernels share,
// which must come before PAIRINGD_BEGIN_AVX512. See core/common/avx512.h.

#ifndef PAIRINGD_CORE_SUITE_AVX512_KERNEL_H_
#define PAIRINGD_CORE_SUITE_AVX512_KERNEL_H_

// IWYU pragma: begin_exports
#include "core/common/avx512.h"
#include "core/common/naf.h"
#include "core/curve/hash_input.h"
#include "core/curve/point_format.h"
#include "core/curve/standard_formats.h"
#include "core/field/growth.h"
#include "core/field/modular_inverse.h"
#include "core/group/recoder.h"
#include "core/group/scalar.h"
#include "core/suite/job_order.h"
#include "core/suite/suite.h"
#include "core/torus/foreign_forms.h"
// IWYU pragma: end_exports

#endif  // PAIRINGD_CORE_SUITE_AVX512_KERNEL_H_
