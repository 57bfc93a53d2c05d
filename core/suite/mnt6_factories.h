// The suite mnt6-159 on each kernel, for the registry.

#ifndef PAIRINGD_CORE_SUITE_MNT6_FACTORIES_H_
#define PAIRINGD_CORE_SUITE_MNT6_FACTORIES_H_

#include <memory>

#include "core/suite/suite.h"

namespace pairingd::core {

std::unique_ptr<Suite> CreatePortableMnt159();
// Only where CpuHasAvx512().
std::unique_ptr<Suite> CreateAvx512Mnt159();

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_MNT6_FACTORIES_H_
