// Adds up public terms, after merging them by bilinearity:
//
//   a e(P, Q) + b e(P', Q) = e(a P + b P', Q)
//
// Equal terms add their scalars. Each remaining pair is then put under one of
// its points, the *pivot*, and each pivot takes one multi-scalar multiplication
// and one Miller loop.

#ifndef PAIRINGD_SERVER_ENGINE_VARTIME_MERGING_H_
#define PAIRINGD_SERVER_ENGINE_VARTIME_MERGING_H_

#include <span>

#include "core/group/public_scalar.h"
#include "core/suite/suite.h"
#include "server/base/clock.h"
#include "server/engine/arithmetic.h"
#include "server/engine/catalog.h"
#include "server/engine/scheduler/task.h"
#include "server/engine/vartime/public_terms.h"

namespace pairingd::server {

// A sum of terms, times a weight.
struct Weighted {
  std::span<const PublicTerm> terms;
  // Null means 1.
  const core::PublicScalar* weight = nullptr;
};

// `steps` is the group of the result. `pairs` grows by how many are left after
// merging.
Task AddMerged(const Arithmetic& arithmetic, const GroupSteps& steps,
               std::span<const Weighted> sums, core::Element& out,
               size_t* pairs = nullptr);

// About how long AddMerged takes in the target group, with full lanes.
Duration MergedCost(const ServedSuite& suite, std::span<const Weighted> sums);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_VARTIME_MERGING_H_
