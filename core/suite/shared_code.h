// The first include of a suite's AVX-512 source: everything that kernels share,
// which must come before PAIRINGD_BEGIN_AVX512. See
// core/kernel/avx512/target.h.

#ifndef PAIRINGD_CORE_SUITE_SHARED_CODE_H_
#define PAIRINGD_CORE_SUITE_SHARED_CODE_H_

// IWYU pragma: begin_exports
#include "core/algebra/growth.h"
#include "core/algebra/modular_inverse.h"
#include "core/base/naf.h"
#include "core/curve/format/point_format.h"
#include "core/curve/format/standard_formats.h"
#include "core/curve/hash/hash_input.h"
#include "core/group/recoder.h"
#include "core/group/scalar.h"
#include "core/kernel/avx512/target.h"
#include "core/suite/job_order.h"
#include "core/suite/suite.h"
#include "core/torus/foreign_forms.h"
// IWYU pragma: end_exports

#endif  // PAIRINGD_CORE_SUITE_SHARED_CODE_H_
