#include "core/suite/avx512_kernel.h"
#include "core/suite/bn254_factories.h"

PAIRINGD_BEGIN_AVX512
#include "core/field/avx512_prime_field.h"
#include "core/suite/bn254.h"
#include "core/suite/kernel_suite.h"
PAIRINGD_END_AVX512

namespace pairingd::core {

std::unique_ptr<Suite> CreateAvx512Bn254() {
  return std::make_unique<
      KernelSuite<Bn254<Avx512PrimeField<Bn254Params::kPrime>>>>();
}

}  // namespace pairingd::core
