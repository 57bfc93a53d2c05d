// BLS12-381 in plain C++, for processors that cannot run blst.

#include <memory>

#include "core/family/sextic/bls12.h"
#include "core/kernel/blst/bls12_381.h"
#include "core/kernel/blst/field.h"
#include "core/kernel/portable/prime_field.h"
#include "core/suite/kernel_suite.h"
#include "core/suite/suite.h"

namespace pairingd::core {

std::unique_ptr<Suite> CreatePlainBls12381() {
  return std::make_unique<
      KernelSuite<Bls12381<PortablePrimeField<kBls12381Prime>>>>();
}

}  // namespace pairingd::core
