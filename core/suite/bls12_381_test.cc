#include "core/kernel/blst/bls12_381.h"

#include "core/kernel/blst/field.h"
#include "core/suite/shared_code.h"
#include "core/suite/testing/conformance.h"

PAIRINGD_BEGIN_AVX512
#include "core/family/sextic/bls12.h"
#include "core/kernel/avx512/prime_field.h"
#include "core/suite/kernel_suite.h"
PAIRINGD_END_AVX512

namespace pairingd::core {

namespace {

using TrackedField = Avx512PrimeField<kBls12381Prime, /*kTracked=*/true>;

std::unique_ptr<Suite> CreateTracked() {
  return std::make_unique<KernelSuite<Bls12381<TrackedField>>>();
}

INSTANTIATE_TEST_SUITE_P(
    Bls12381, ConformanceTest,
    testing::Values(Subject{"bls12-381", "portable", CreatePortableBls12381},
                    Subject{"bls12-381", "plain", CreatePlainBls12381},
                    Subject{"bls12-381", "avx512", CreateAvx512Bls12381},
                    Subject{"bls12-381", "avx512_growth", CreateTracked}),
    SubjectName);

}  // namespace

}  // namespace pairingd::core
