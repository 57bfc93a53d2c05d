#include "core/algebra/growth.h"
#include "core/algebra/modular_inverse.h"
#include "core/base/naf.h"
#include "core/kernel/avx512/target.h"
#include "core/kernel/blst/field.h"
#include "core/suite/parameters/bls12_381.h"
#include "tests/bench/papers/gps_sextic.h"

PAIRINGD_BEGIN_AVX512
#include "core/kernel/avx512/prime_field.h"
#include "tests/bench/papers/gps_sextic_kernel.h"
PAIRINGD_END_AVX512

namespace pairingd::bench {

std::unique_ptr<SexticSteps> Avx512SexticSteps() {
  return std::make_unique<KernelSexticSteps<
      core::Avx512PrimeField<core::Bls12381Params::kPrime>>>();
}

}  // namespace pairingd::bench
