// Constant-time inversion modulo an odd prime, after Bernstein and Yang, "Fast
// constant-time gcd computation and modular inversion" (2019).

#ifndef PAIRINGD_CORE_ALGEBRA_MODULAR_INVERSE_H_
#define PAIRINGD_CORE_ALGEBRA_MODULAR_INVERSE_H_

#include <cstdint>

#include "core/base/big_uint.h"

namespace pairingd::core {

// Replaces `words`, a residue below `modulus` and as long as it, by its
// inverse; zero stays zero. `modulus` is an odd prime of at most 1536 bits.
void InvertModulo(const BigUint& modulus, uint64_t* words);

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_MODULAR_INVERSE_H_
