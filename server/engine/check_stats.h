// What has become of public checks since the engine started.

#ifndef PAIRINGD_SERVER_ENGINE_CHECK_STATS_H_
#define PAIRINGD_SERVER_ENGINE_CHECK_STATS_H_

#include <cstdint>

namespace pairingd::server {

struct CheckStats {
  // Checks that were verified together, and the sets that they were in.
  uint64_t combined = 0;
  uint64_t sets = 0;
  // The sets that held a false check.
  uint64_t searched_sets = 0;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_CHECK_STATS_H_
