#include <string_view>

#include "absl/log/absl_check.h"
#include "core/kernel/portable/binary_limbs.h"
#include "core/kernel/portable/prime_field.h"
#include "core/kernel/portable/ternary_field.h"
#include "core/papers/barreto/kernel_methods.h"
#include "core/papers/barreto/methods.h"
#include "core/papers/ternary_parameters.h"
#include "core/suite/parameters/mnt6_159.h"
#include "core/suite/parameters/ss2_271.h"
#include "core/suite/parameters/ssp_512.h"

namespace pairingd::core::bkls {

Methods PortableMethods(std::string_view suite, const Operands& operands) {
  if (suite == "ss3-97") {
    using Setting = TernarySetting<Ss3Params<97>, PortableTernaryField>;
    return KernelMethods<Setting>::Create(operands);
  }
  if (suite == "ss3-193") {
    using Setting = TernarySetting<Ss3Params<193>, PortableTernaryField>;
    return KernelMethods<Setting>::Create(operands);
  }
  if (suite == "ss2-271") {
    using Setting = BinarySetting<PortableBinaryLimbs, Ss2271Params>;
    return KernelMethods<Setting>::Create(operands);
  }
  if (suite == "ssp-512") {
    using Setting =
        SupersingularPrimeSetting<Ssp512Params,
                                  PortablePrimeField<Ssp512Params::kPrime>>;
    return KernelMethods<Setting>::Create(operands);
  }
  ABSL_CHECK_EQ(suite, "mnt6-159");
  using Setting =
      MntSetting<Mnt6159Params, PortablePrimeField<Mnt6159Params::kPrime>>;
  return KernelMethods<Setting>::Create(operands);
}

}  // namespace pairingd::core::bkls
