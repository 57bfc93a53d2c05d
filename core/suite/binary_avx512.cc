#include "core/curve/trace_zero_format.h"
#include "core/suite/avx512_kernel.h"
#include "core/suite/binary_factories.h"

PAIRINGD_BEGIN_AVX512
#include "core/field/avx512_binary_kernel.h"
#include "core/suite/kernel_suite.h"
#include "core/suite/ss2.h"
#include "core/suite/tz2.h"
PAIRINGD_END_AVX512

namespace pairingd::core {

std::unique_ptr<Suite> CreateAvx512Ss2271() {
  return std::make_unique<KernelSuite<Ss2<Avx512BinaryKernel, Ss2271Params>>>();
}

std::unique_ptr<Suite> CreateAvx512Ss21223() {
  return std::make_unique<
      KernelSuite<Ss2<Avx512BinaryKernel, Ss21223Params>>>();
}

std::unique_ptr<Suite> CreateAvx512Tz2103() {
  return std::make_unique<KernelSuite<Tz2<Avx512BinaryKernel, Tz2103Params>>>();
}

}  // namespace pairingd::core
