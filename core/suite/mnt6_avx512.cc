#include "core/suite/avx512_kernel.h"
#include "core/suite/mnt6_factories.h"
#include "core/suite/mnt6_params.h"

PAIRINGD_BEGIN_AVX512
#include "core/field/avx512_prime_field.h"
#include "core/suite/kernel_suite.h"
#include "core/suite/mnt6.h"
PAIRINGD_END_AVX512

namespace pairingd::core {

std::unique_ptr<Suite> CreateAvx512Mnt159() {
  using Fp = Avx512PrimeField<Mnt159Params::kPrime>;
  return std::make_unique<KernelSuite<Mnt6<Mnt159Params, Fp>>>();
}

}  // namespace pairingd::core
