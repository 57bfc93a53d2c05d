#include "core/suite/avx512_kernel.h"
#include "core/suite/mnt6_factories.h"
#include "core/suite/mnt6_params.h"
#include "core/suite/testing/conformance.h"

PAIRINGD_BEGIN_AVX512
#include "core/field/avx512_prime_field.h"
#include "core/suite/kernel_suite.h"
#include "core/suite/mnt6.h"
PAIRINGD_END_AVX512

namespace pairingd::core {
namespace {

std::unique_ptr<Suite> CreateTracked() {
  using Fp = Avx512PrimeField<Mnt159Params::kPrime, /*kTracked=*/true>;
  return std::make_unique<KernelSuite<Mnt6<Mnt159Params, Fp>>>();
}

INSTANTIATE_TEST_SUITE_P(
    Mnt6, ConformanceTest,
    testing::Values(Subject{"mnt6-159", "portable", CreatePortableMnt159},
                    Subject{"mnt6-159", "avx512", CreateAvx512Mnt159},
                    Subject{"mnt6-159", "avx512_growth", CreateTracked}),
    SubjectName);

}  // namespace
}  // namespace pairingd::core
