#include "core/suite/bn254_factories.h"
#include "core/suite/shared_code.h"
#include "core/suite/testing/conformance.h"

PAIRINGD_BEGIN_AVX512
#include "core/family/sextic/bn.h"
#include "core/kernel/avx512/prime_field.h"
#include "core/suite/kernel_suite.h"
PAIRINGD_END_AVX512

namespace pairingd::core {

namespace {

using TrackedField = Avx512PrimeField<Bn254Params::kPrime, /*kTracked=*/true>;

std::unique_ptr<Suite> CreateTracked() {
  return std::make_unique<KernelSuite<Bn254<TrackedField>>>();
}

INSTANTIATE_TEST_SUITE_P(
    Bn254, ConformanceTest,
    testing::Values(Subject{"bn254", "portable", CreatePortableBn254},
                    Subject{"bn254", "avx512", CreateAvx512Bn254},
                    Subject{"bn254", "avx512_growth", CreateTracked}),
    SubjectName);

}  // namespace

}  // namespace pairingd::core
