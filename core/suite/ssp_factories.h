// The supersingular suites over prime fields on each kernel, for the registry.

#ifndef PAIRINGD_CORE_SUITE_SSP_FACTORIES_H_
#define PAIRINGD_CORE_SUITE_SSP_FACTORIES_H_

#include <memory>

#include "core/suite/suite.h"

namespace pairingd::core {

std::unique_ptr<Suite> CreatePortableSsp512();
std::unique_ptr<Suite> CreatePortableSsp1536();
std::unique_ptr<Suite> CreatePortableSakke1024();
// Only where CpuHasAvx512().
std::unique_ptr<Suite> CreateAvx512Ssp512();
std::unique_ptr<Suite> CreateAvx512Ssp1536();
std::unique_ptr<Suite> CreateAvx512Sakke1024();

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_SSP_FACTORIES_H_
