#include "core/base/fast_path.h"

namespace pairingd::core {

[[gnu::weak]] void NoteFastPath(FastPath /*path*/) {}

}  // namespace pairingd::core
