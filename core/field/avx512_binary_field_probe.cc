#include "core/common/avx512.h"

PAIRINGD_BEGIN_AVX512
#include "core/field/avx512_binary_kernel.h"
#include "core/field/binary_field_probe.h"

namespace pairingd::core {

BinaryFieldProbes Avx512BinaryFieldProbes() {
  return kBinaryFieldProbes<Avx512BinaryKernel>;
}

}  // namespace pairingd::core
PAIRINGD_END_AVX512
