#include "core/curve/format/trace_zero_format.h"
#include "core/suite/binary_factories.h"
#include "core/suite/shared_code.h"

PAIRINGD_BEGIN_AVX512
#include "core/family/binary/ss2.h"
#include "core/family/binary/tz2.h"
#include "core/kernel/avx512/binary_limbs.h"
#include "core/suite/kernel_suite.h"
PAIRINGD_END_AVX512

namespace pairingd::core {

std::unique_ptr<Suite> CreateAvx512Ss2271() {
  return std::make_unique<KernelSuite<Ss2<Avx512BinaryLimbs, Ss2271Params>>>();
}

std::unique_ptr<Suite> CreateAvx512Ss21223() {
  return std::make_unique<KernelSuite<Ss2<Avx512BinaryLimbs, Ss21223Params>>>();
}

std::unique_ptr<Suite> CreateAvx512Tz2103() {
  return std::make_unique<KernelSuite<Tz2<Avx512BinaryLimbs, Tz2103Params>>>();
}

}  // namespace pairingd::core
