#include "core/suite/mnt6_factories.h"
#include "core/suite/parameters/mnt6_159.h"
#include "core/suite/shared_code.h"
#include "core/suite/testing/conformance.h"

PAIRINGD_BEGIN_AVX512
#include "core/family/tate/mnt6.h"
#include "core/kernel/avx512/prime_field.h"
#include "core/suite/kernel_suite.h"
PAIRINGD_END_AVX512

namespace pairingd::core {
namespace {

std::unique_ptr<Suite> CreateTracked() {
  using Fp = Avx512PrimeField<Mnt6159Params::kPrime, /*kTracked=*/true>;
  return std::make_unique<KernelSuite<Mnt6<Mnt6159Params, Fp>>>();
}

INSTANTIATE_TEST_SUITE_P(
    Mnt6, ConformanceTest,
    testing::Values(Subject{"mnt6-159", "portable", CreatePortableMnt159},
                    Subject{"mnt6-159", "avx512", CreateAvx512Mnt159},
                    Subject{"mnt6-159", "avx512_growth", CreateTracked}),
    SubjectName);

}  // namespace
}  // namespace pairingd::core
