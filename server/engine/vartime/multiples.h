// Multi-scalar multiplication of public operands, on the scheduler.

#ifndef PAIRINGD_SERVER_ENGINE_VARTIME_MULTIPLES_H_
#define PAIRINGD_SERVER_ENGINE_VARTIME_MULTIPLES_H_

#include <cstddef>
#include <span>

#include "core/group/public_scalar.h"
#include "core/suite/suite.h"
#include "server/base/clock.h"
#include "server/engine/arithmetic.h"
#include "server/engine/catalog.h"
#include "server/engine/context.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {

// Longer sums are cut into pieces of this many terms.
inline constexpr size_t kMaxMultiples = 4096;

struct Multiple {
  ElementRef base;
  core::PublicScalar scalar;
};

// Adds up at most kMaxMultiples. A short sum is spread over `spread` lanes.
Task AddVartime(const Arithmetic& arithmetic, const GroupSteps& steps,
                std::span<const Multiple> multiples, size_t spread,
                core::Element& out);

// About how long that takes for `count` scalars of full length.
Duration VartimeCost(const GroupSteps& steps, size_t count);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_VARTIME_MULTIPLES_H_
