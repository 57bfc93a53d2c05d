#include "core/common/avx512.h"
#include "tests/bench/papers/ahmadi_fields.h"

PAIRINGD_BEGIN_AVX512
#include "core/field/avx512_binary_kernel.h"
#include "core/field/avx512_ternary_field.h"
#include "tests/bench/papers/ahmadi_kernel.h"
PAIRINGD_END_AVX512

namespace pairingd::bench {

ServedFields Avx512AhmadiFields() {
  return AhmadiFields<core::Avx512TernaryField, core::Avx512BinaryKernel>();
}

}  // namespace pairingd::bench
