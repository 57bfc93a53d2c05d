#include "core/algebra/ternary_codec.h"
#include "core/suite/avx2_kernel.h"
#include "core/suite/parameters/ss3.h"
#include "core/suite/ss3_factories.h"

PAIRINGD_BEGIN_AVX2
#include "core/family/ternary/ss3.h"
#include "core/kernel/avx2/ternary_field.h"
#include "core/suite/kernel_suite.h"
PAIRINGD_END_AVX2

namespace pairingd::core {

template <int kM>
std::unique_ptr<Suite> CreateAvx2Ss3() {
  return std::make_unique<KernelSuite<Ss3<Ss3Params<kM>, Avx2TernaryField>>>();
}

template std::unique_ptr<Suite> CreateAvx2Ss3<79>();
template std::unique_ptr<Suite> CreateAvx2Ss3<97>();
template std::unique_ptr<Suite> CreateAvx2Ss3<163>();
template std::unique_ptr<Suite> CreateAvx2Ss3<167>();
template std::unique_ptr<Suite> CreateAvx2Ss3<193>();
template std::unique_ptr<Suite> CreateAvx2Ss3<239>();
template std::unique_ptr<Suite> CreateAvx2Ss3<313>();
template std::unique_ptr<Suite> CreateAvx2Ss3<353>();
template std::unique_ptr<Suite> CreateAvx2Ss3<509>();

}  // namespace pairingd::core
