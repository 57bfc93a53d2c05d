#include "core/alternatives/bkls/methods.h"
#include "core/field/ternary_codec.h"
#include "core/suite/avx512_kernel.h"
#include "core/suite/mnt6_params.h"
#include "core/suite/ss3_params.h"
#include "core/suite/ssp_params.h"

PAIRINGD_BEGIN_AVX512
#include "core/alternatives/bkls/kernel_methods.h"
#include "core/field/avx512_binary_kernel.h"
#include "core/field/avx512_prime_field.h"
#include "core/field/avx512_ternary_field.h"
PAIRINGD_END_AVX512

namespace pairingd::core::bkls {

Methods Avx512Methods(std::string_view suite, const Operands& operands) {
  if (suite == "ss3-97") {
    using Setting = TernarySetting<Ss3Params<97>, Avx512TernaryField>;
    return KernelMethods<Setting>::Create(operands);
  }
  if (suite == "ss2-271") {
    using Setting = BinarySetting<Avx512BinaryKernel, Ss2271Params>;
    return KernelMethods<Setting>::Create(operands);
  }
  if (suite == "ssp-512") {
    using Setting =
        SupersingularPrimeSetting<Ssp512Params,
                                  Avx512PrimeField<Ssp512Params::kPrime>>;
    return KernelMethods<Setting>::Create(operands);
  }
  ABSL_CHECK_EQ(suite, "mnt6-159");
  using Setting =
      MntSetting<Mnt159Params, Avx512PrimeField<Mnt159Params::kPrime>>;
  return KernelMethods<Setting>::Create(operands);
}

}  // namespace pairingd::core::bkls
