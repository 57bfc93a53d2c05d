#include "core/kernel/avx512/target.h"
#include "tests/bench/papers/ahmadi_fields.h"

PAIRINGD_BEGIN_AVX512
#include "core/kernel/avx512/binary_limbs.h"
#include "core/kernel/avx512/ternary_field.h"
#include "tests/bench/papers/ahmadi_kernel.h"
PAIRINGD_END_AVX512

namespace pairingd::bench {

ServedFields Avx512AhmadiFields() {
  return AhmadiFields<core::Avx512TernaryField, core::Avx512BinaryLimbs>();
}

}  // namespace pairingd::bench
