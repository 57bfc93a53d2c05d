#include <memory>

#include "core/kernel/portable/binary_limbs.h"
#include "core/papers/cesena/kernel_pairings.h"
#include "core/papers/cesena/pairings.h"

namespace pairingd::core::cesena {

std::unique_ptr<Pairings> CreatePortablePairings() {
  return std::make_unique<KernelPairings<PortableBinaryLimbs>>();
}

}  // namespace pairingd::core::cesena
