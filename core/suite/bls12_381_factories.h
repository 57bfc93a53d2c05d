// BLS12-381 on each kernel, for the registry.

#ifndef PAIRINGD_CORE_SUITE_BLS12_381_FACTORIES_H_
#define PAIRINGD_CORE_SUITE_BLS12_381_FACTORIES_H_

#include <memory>

#include "core/suite/suite.h"

namespace pairingd::core {

std::unique_ptr<Suite> CreatePortableBls12381();
// Only where CpuHasAvx512().
std::unique_ptr<Suite> CreateAvx512Bls12381();

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_BLS12_381_FACTORIES_H_
