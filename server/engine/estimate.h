#ifndef PAIRINGD_SERVER_ENGINE_ESTIMATE_H_
#define PAIRINGD_SERVER_ENGINE_ESTIMATE_H_

#include "server/engine/plan.h"
#include "server/engine/scheduler/queue.h"

namespace pairingd::server {

// About how long a valid plan takes one worker, from what its steps have taken
// lately. It assumes that lanes are full, and that every look-up misses.
Duration EstimateWork(const Plan& plan);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_ESTIMATE_H_
