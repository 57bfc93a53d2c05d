#include "core/curve/format/trace_zero_format.h"
#include "core/suite/avx2_kernel.h"
#include "core/suite/binary_factories.h"

PAIRINGD_BEGIN_AVX2
#include "core/family/binary/ss2.h"
#include "core/family/binary/tz2.h"
#include "core/kernel/avx2/binary_limbs.h"
#include "core/suite/kernel_suite.h"
PAIRINGD_END_AVX2

namespace pairingd::core {

std::unique_ptr<Suite> CreateAvx2Ss2271() {
  return std::make_unique<KernelSuite<Ss2<Avx2BinaryLimbs, Ss2271Params>>>();
}

std::unique_ptr<Suite> CreateAvx2Ss21223() {
  return std::make_unique<KernelSuite<Ss2<Avx2BinaryLimbs, Ss21223Params>>>();
}

std::unique_ptr<Suite> CreateAvx2Tz2103() {
  return std::make_unique<KernelSuite<Tz2<Avx2BinaryLimbs, Tz2103Params>>>();
}

}  // namespace pairingd::core
