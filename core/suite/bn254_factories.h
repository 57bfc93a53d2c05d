// BN254 on each kernel, for the registry.

#ifndef PAIRINGD_CORE_SUITE_BN254_FACTORIES_H_
#define PAIRINGD_CORE_SUITE_BN254_FACTORIES_H_

#include <memory>

#include "core/suite/suite.h"

namespace pairingd::core {

std::unique_ptr<Suite> CreatePortableBn254();
// Only where CpuHasAvx512().
std::unique_ptr<Suite> CreateAvx512Bn254();

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_BN254_FACTORIES_H_
