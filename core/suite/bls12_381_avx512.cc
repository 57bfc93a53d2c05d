#include "core/kernel/blst/bls12_381.h"
#include "core/kernel/blst/field.h"
#include "core/kernel/blst/hash.h"
#include "core/kernel/cpu.h"
#include "core/suite/shared_code.h"

PAIRINGD_BEGIN_AVX512
#include "core/family/sextic/bls12.h"
#include "core/kernel/avx512/prime_field.h"
#include "core/suite/bls12_381_blst.h"
#include "core/suite/kernel_suite.h"
PAIRINGD_END_AVX512

namespace pairingd::core {

std::unique_ptr<Suite> CreateAvx512Bls12381() {
  return std::make_unique<KernelSuite<
      BlstForLonePoints<Bls12381<Avx512PrimeField<kBls12381Prime>>>>>();
}

}  // namespace pairingd::core
