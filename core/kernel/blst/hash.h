// RFC 9380's random-oracle maps to BLS12-381, by blst.

#ifndef PAIRINGD_CORE_KERNEL_BLST_HASH_H_
#define PAIRINGD_CORE_KERNEL_BLST_HASH_H_

#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_input.h"

namespace pairingd::core {

// BLS12381G1_XMD:SHA-256_SSWU_RO_ or its G2 twin, as `format` is that group's
// ZcashFormat. `point` is newly made. Only where CpuRunsBlst().
void HashToBls12381(const PointFormat& format, const HashInput& input,
                    PointBytes* point);

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_BLST_HASH_H_
