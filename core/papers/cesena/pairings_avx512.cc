#include "core/curve/format/trace_zero_format.h"
#include "core/kernel/avx512/target.h"
#include "core/papers/cesena/pairings.h"
#include "core/suite/shared_code.h"

PAIRINGD_BEGIN_AVX512
#include "core/kernel/avx512/binary_limbs.h"
#include "core/papers/cesena/kernel_pairings.h"
PAIRINGD_END_AVX512

namespace pairingd::core::cesena {

std::unique_ptr<Pairings> CreateAvx512Pairings() {
  return std::make_unique<KernelPairings<Avx512BinaryLimbs>>();
}

}  // namespace pairingd::core::cesena
