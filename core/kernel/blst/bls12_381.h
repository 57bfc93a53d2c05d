// The steps of BLS12-381 that blst does better than our own code.

#ifndef PAIRINGD_CORE_KERNEL_BLST_BLS12_381_H_
#define PAIRINGD_CORE_KERNEL_BLST_BLS12_381_H_

#include <memory>

#include "core/kernel/kernel.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"

namespace pairingd::core {

// SuiteInfo::with_library. blst takes the place of the portable kernel, and
// does those of a vector kernel's steps that have too few jobs for its lanes.
std::unique_ptr<Suite> WithBlst(Kernel kernel, SuiteFactory own);

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_BLST_BLS12_381_H_
