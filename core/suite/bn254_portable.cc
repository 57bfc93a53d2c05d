#include <memory>

#include "core/family/sextic/bn.h"
#include "core/kernel/portable/prime_field.h"
#include "core/suite/bn254_factories.h"
#include "core/suite/kernel_suite.h"

namespace pairingd::core {

std::unique_ptr<Suite> CreatePortableBn254() {
  return std::make_unique<
      KernelSuite<Bn254<PortablePrimeField<Bn254Params::kPrime>>>>();
}

}  // namespace pairingd::core
