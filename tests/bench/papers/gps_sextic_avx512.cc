#include "core/common/avx512.h"
#include "core/common/naf.h"
#include "core/field/blst_field.h"
#include "core/field/growth.h"
#include "core/field/modular_inverse.h"
#include "tests/bench/papers/gps_sextic.h"

PAIRINGD_BEGIN_AVX512
#include "core/field/avx512_prime_field.h"
#include "tests/bench/papers/gps_sextic_kernel.h"
PAIRINGD_END_AVX512

namespace pairingd::bench {

std::unique_ptr<SexticSteps> Avx512SexticSteps() {
  return std::make_unique<
      KernelSexticSteps<core::Avx512PrimeField<core::kBls12381Prime>>>();
}

}  // namespace pairingd::bench
