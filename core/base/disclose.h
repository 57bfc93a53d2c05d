// Marks the places where something computed from a secret becomes public.

#ifndef PAIRINGD_CORE_BASE_DISCLOSE_H_
#define PAIRINGD_CORE_BASE_DISCLOSE_H_

#include <cstdint>

namespace pairingd::core {

// Returns `word`, which may then be branched on. The constant-time checks link
// a definition of their own, which also tells the checker so; they can thus run
// the very object code that the server does.
uint64_t Disclosed(uint64_t word);

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_DISCLOSE_H_
