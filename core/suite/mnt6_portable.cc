#include <memory>

#include "core/family/tate/mnt6.h"
#include "core/kernel/portable/prime_field.h"
#include "core/suite/kernel_suite.h"
#include "core/suite/mnt6_factories.h"
#include "core/suite/parameters/mnt6_159.h"
#include "core/suite/suite.h"

namespace pairingd::core {

std::unique_ptr<Suite> CreatePortableMnt159() {
  using Fp = PortablePrimeField<Mnt6159Params::kPrime>;
  return std::make_unique<KernelSuite<Mnt6<Mnt6159Params, Fp>>>();
}

}  // namespace pairingd::core
