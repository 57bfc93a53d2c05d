#include "core/kernel/avx2/target.h"

PAIRINGD_BEGIN_AVX2
#include "core/kernel/avx2/binary_limbs.h"
#include "core/kernel/tests/binary_field_probe.h"

namespace pairingd::core {

BinaryFieldProbes Avx2BinaryFieldProbes() {
  return kBinaryFieldProbes<Avx2BinaryLimbs>;
}

}  // namespace pairingd::core
PAIRINGD_END_AVX2
