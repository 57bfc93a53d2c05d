// BLS12-381 on each kernel, for the registry.

#ifndef PAIRINGD_CORE_KERNEL_BLST_BLS12_381_H_
#define PAIRINGD_CORE_KERNEL_BLST_BLS12_381_H_

#include <memory>

#include "core/base/mask.h"
#include "core/curve/format/point_format.h"
#include "core/suite/suite.h"

namespace pairingd::core {

// On blst where CpuRunsBlst(), and otherwise the plain one.
std::unique_ptr<Suite> CreatePortableBls12381();
std::unique_ptr<Suite> CreatePlainBls12381();
// Only where CpuHasAvx512().
std::unique_ptr<Suite> CreateAvx512Bls12381();

// The costly part of PointCodec::Decode, for bls12_381_blst.h. Leaves `point`
// uncompressed, and tells whether it is in its group, if it is on its curve.
// Only where CpuRunsBlst().
Mask DecompressAndTestWithBlst(const PointFormat& format, PointBytes& point);

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_BLST_BLS12_381_H_
