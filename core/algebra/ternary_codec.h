// The wire format of F_3^m, five trits to a byte, in constant time.
//
// `planes` holds m trits as two bit planes of ceil(m / 64) words each: first
// the trits that are not zero, then those that are 2. Spare bits are zero.

#ifndef PAIRINGD_CORE_ALGEBRA_TERNARY_CODEC_H_
#define PAIRINGD_CORE_ALGEBRA_TERNARY_CODEC_H_

#include <cstdint>

#include "core/base/mask.h"

namespace pairingd::core {

// Reads ceil(m / 5) bytes, and reports whether they were canonical. If not,
// `planes` still gets some m trits.
Mask TritsFromBytes(const uint8_t* bytes, int m, uint64_t* planes);

void TritsToBytes(const uint64_t* planes, int m, uint8_t* bytes);

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_TERNARY_CODEC_H_
