#include "core/suite/mnt6_factories.h"
#include "core/suite/parameters/mnt6_159.h"
#include "core/suite/shared_code.h"

PAIRINGD_BEGIN_AVX512
#include "core/family/tate/mnt6.h"
#include "core/kernel/avx512/prime_field.h"
#include "core/suite/kernel_suite.h"
PAIRINGD_END_AVX512

namespace pairingd::core {

std::unique_ptr<Suite> CreateAvx512Mnt159() {
  using Fp = Avx512PrimeField<Mnt6159Params::kPrime>;
  return std::make_unique<KernelSuite<Mnt6<Mnt6159Params, Fp>>>();
}

}  // namespace pairingd::core
