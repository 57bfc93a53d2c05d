#include "core/alternatives/cesena/pairings.h"
#include "core/curve/trace_zero_format.h"
#include "core/suite/avx512_kernel.h"

PAIRINGD_BEGIN_AVX512
#include "core/alternatives/cesena/kernel_pairings.h"
#include "core/field/avx512_binary_kernel.h"
PAIRINGD_END_AVX512

namespace pairingd::core::cesena {

std::unique_ptr<Pairings> CreateAvx512Pairings() {
  return std::make_unique<KernelPairings<Avx512BinaryKernel>>();
}

}  // namespace pairingd::core::cesena
