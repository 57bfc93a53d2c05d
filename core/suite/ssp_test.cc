#include "core/suite/parameters/ssp_512.h"
#include "core/suite/shared_code.h"
#include "core/suite/ssp_factories.h"
#include "core/suite/testing/conformance.h"

PAIRINGD_BEGIN_AVX512
#include "core/family/tate/ssp.h"
#include "core/kernel/avx512/prime_field.h"
#include "core/suite/kernel_suite.h"
PAIRINGD_END_AVX512

namespace pairingd::core {
namespace {

template <typename Params>
std::unique_ptr<Suite> CreateTracked() {
  using Fp = Avx512PrimeField<Params::kPrime, /*kTracked=*/true>;
  return std::make_unique<KernelSuite<Ssp<Params, Fp>>>();
}

INSTANTIATE_TEST_SUITE_P(
    Ssp, ConformanceTest,
    testing::Values(
        Subject{"ssp-512", "portable", CreatePortableSsp512},
        Subject{"ssp-512", "avx512", CreateAvx512Ssp512},
        Subject{"ssp-1536", "portable", CreatePortableSsp1536},
        Subject{"ssp-1536", "avx512", CreateAvx512Ssp1536},
        Subject{"sakke-1024", "portable", CreatePortableSakke1024},
        Subject{"sakke-1024", "avx512", CreateAvx512Sakke1024},
        Subject{"ssp-512", "avx512_growth", CreateTracked<Ssp512Params>},
        Subject{"ssp-1536", "avx512_growth", CreateTracked<Ssp1536Params>},
        Subject{"sakke-1024", "avx512_growth", CreateTracked<Sakke1024Params>}),
    SubjectName);

}  // namespace
}  // namespace pairingd::core
