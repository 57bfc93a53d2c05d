#include "core/base/disclose.h"

#include <cstdint>

namespace pairingd::core {

[[gnu::weak]] uint64_t Disclosed(uint64_t word) { return word; }

}  // namespace pairingd::core
