// What a parameter block is made of. A block holds constants and no templates,
// since it is included before a vector kernel's instructions are turned on.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_BLOCK_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_BLOCK_H_

// IWYU pragma: begin_exports
#include <array>
#include <cstdint>
#include <string_view>

#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/hash_function.h"
#include "core/suite/description.h"
// IWYU pragma: end_exports

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_BLOCK_H_
