#include "core/suite/parameters/ssp_512.h"
#include "core/suite/shared_code.h"
#include "core/suite/ssp_factories.h"

PAIRINGD_BEGIN_AVX512
#include "core/family/tate/ssp.h"
#include "core/kernel/avx512/prime_field.h"
#include "core/suite/kernel_suite.h"
PAIRINGD_END_AVX512

namespace pairingd::core {

std::unique_ptr<Suite> CreateAvx512Ssp512() {
  using Fp = Avx512PrimeField<Ssp512Params::kPrime>;
  return std::make_unique<KernelSuite<Ssp<Ssp512Params, Fp>>>();
}

std::unique_ptr<Suite> CreateAvx512Ssp1536() {
  using Fp = Avx512PrimeField<Ssp1536Params::kPrime>;
  return std::make_unique<KernelSuite<Ssp<Ssp1536Params, Fp>>>();
}

std::unique_ptr<Suite> CreateAvx512Sakke1024() {
  using Fp = Avx512PrimeField<Sakke1024Params::kPrime>;
  return std::make_unique<KernelSuite<Ssp<Sakke1024Params, Fp>>>();
}

}  // namespace pairingd::core
