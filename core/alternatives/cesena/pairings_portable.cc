#include <memory>

#include "core/alternatives/cesena/kernel_pairings.h"
#include "core/alternatives/cesena/pairings.h"
#include "core/field/portable_binary_kernel.h"

namespace pairingd::core::cesena {

std::unique_ptr<Pairings> CreatePortablePairings() {
  return std::make_unique<KernelPairings<PortableBinaryKernel>>();
}

}  // namespace pairingd::core::cesena
