#include "core/suite/bn254_factories.h"
#include "core/suite/shared_code.h"

PAIRINGD_BEGIN_AVX512
#include "core/family/sextic/bn.h"
#include "core/kernel/avx512/prime_field.h"
#include "core/suite/kernel_suite.h"
PAIRINGD_END_AVX512

namespace pairingd::core {

std::unique_ptr<Suite> CreateAvx512Bn254() {
  return std::make_unique<
      KernelSuite<Bn254<Avx512PrimeField<Bn254Params::kPrime>>>>();
}

}  // namespace pairingd::core
