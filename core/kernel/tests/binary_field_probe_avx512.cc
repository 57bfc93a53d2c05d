#include "core/kernel/avx512/target.h"

PAIRINGD_BEGIN_AVX512
#include "core/kernel/avx512/binary_limbs.h"
#include "core/kernel/tests/binary_field_probe.h"

namespace pairingd::core {

BinaryFieldProbes Avx512BinaryFieldProbes() {
  return kBinaryFieldProbes<Avx512BinaryLimbs>;
}

}  // namespace pairingd::core
PAIRINGD_END_AVX512
