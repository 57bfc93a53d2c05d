#include "core/algebra/ternary_codec.h"
#include "core/kernel/avx512/target.h"
#include "core/papers/barreto/methods.h"
#include "core/papers/ternary_parameters.h"
#include "core/suite/parameters/mnt6_159.h"
#include "core/suite/parameters/ss2_271.h"
#include "core/suite/parameters/ssp_512.h"
#include "core/suite/shared_code.h"

PAIRINGD_BEGIN_AVX512
#include "core/kernel/avx512/binary_limbs.h"
#include "core/kernel/avx512/prime_field.h"
#include "core/kernel/avx512/ternary_field.h"
#include "core/papers/barreto/kernel_methods.h"
PAIRINGD_END_AVX512

namespace pairingd::core::bkls {

Methods Avx512Methods(std::string_view suite, const Operands& operands) {
  if (suite == "ss3-97") {
    using Setting = TernarySetting<Ss3Params<97>, Avx512TernaryField>;
    return KernelMethods<Setting>::Create(operands);
  }
  if (suite == "ss2-271") {
    using Setting = BinarySetting<Avx512BinaryLimbs, Ss2271Params>;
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
      MntSetting<Mnt6159Params, Avx512PrimeField<Mnt6159Params::kPrime>>;
  return KernelMethods<Setting>::Create(operands);
}

}  // namespace pairingd::core::bkls
