// What core/kernel/shared_code.h is to fields, for whole suites: the code that
// must come before a vector kernel's instructions are turned on.

#ifndef PAIRINGD_CORE_SUITE_SHARED_CODE_H_
#define PAIRINGD_CORE_SUITE_SHARED_CODE_H_

// IWYU pragma: begin_exports
#include "core/curve/format/point_format.h"
#include "core/curve/format/standard_formats.h"
#include "core/curve/format/trace_zero_format.h"
#include "core/curve/hash/hash_input.h"
#include "core/group/recoder.h"
#include "core/group/scalar.h"
#include "core/kernel/shared_code.h"
#include "core/suite/description.h"
#include "core/suite/job_order.h"
#include "core/suite/suite.h"
#include "core/torus/foreign_forms.h"
// IWYU pragma: end_exports

#endif  // PAIRINGD_CORE_SUITE_SHARED_CODE_H_
