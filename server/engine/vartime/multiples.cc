#include "server/engine/vartime/multiples.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/group/scalar.h"
#include "core/group/splitter.h"
#include "core/suite/multi_scalar.h"
#include "core/suite/suite.h"
#include "server/base/clock.h"
#include "server/engine/arithmetic.h"
#include "server/engine/catalog.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {
namespace {

// With more terms than this, sharing the doublings gains as much as tables do.
constexpr size_t kMaxTabledTerms = 16;

// A shorter job would not repay its inversion, however slow the group is.
constexpr size_t kMinAdditionsPerJob = 256;

using Terms = std::vector<core::MultiScalarVartime::Term>;

// Adds to `shares` some elements whose sum is that of `terms`.
Task ShareDoublings(const Arithmetic& arithmetic, const GroupSteps& steps,
                    const Terms& terms, size_t spread,
                    std::vector<core::InterleaveJob>& shares) {
  const bool is_long = terms.size() > kSliceLength;
  if (is_long && !co_await arithmetic.Pause()) co_return;
  const Queue& queue = steps.buckets.queue();
  core::MultiScalarVartime method(
      arithmetic.suite().math->order(), steps.group->splitter(), terms,
      {.spread = spread,
       .max_additions = std::max<size_t>(
           kQuantum / queue.unit_cost() / queue.lanes(), kMinAdditionsPerJob)});
  while (method.Prepare()) {
    if (is_long && !co_await arithmetic.Pause()) co_return;
  }
  if (!co_await steps.buckets.Run(arithmetic.flow(), method.buckets())) {
    co_return;
  }
  shares = method.Interleave();
  co_await steps.interleave.Run(arithmetic.flow(), shares);
}

}  // namespace

Task AddVartime(const Arithmetic& arithmetic, const GroupSteps& steps,
                std::span<const Multiple> multiples, size_t spread,
                core::Element& out) {
  if (arithmetic.flow().cancelled()) co_return;
  const core::Order& order = arithmetic.suite().math->order();
  std::vector<core::SumJob::Term> sum;
  std::vector<const Multiple*> scaled;
  for (const Multiple& multiple : multiples) {
    if (const int unit = multiple.scalar.AsUnit(order); unit != 0) {
      sum.push_back({multiple.base.element, unit < 0});
    } else if (!multiple.scalar.is_zero()) {
      scaled.push_back(&multiple);
    }
  }

  // The ordinary scalar multiplication is quicker for a base that has a table,
  // or that has no other to share its doublings. A point's table is not worth
  // its memory for a short scalar.
  const auto goes_apart = [&](const Multiple& multiple) {
    if (scaled.size() > (multiple.base.entry ? kMaxTabledTerms : 1)) {
      return false;
    }
    return steps.points == nullptr ||
           !core::IsShort(order, steps.group->splitter(), multiple.scalar);
  };
  struct Apart {
    ElementRef base;
    core::Scalar scalar;
    core::Element out = {};
  };
  std::vector<Apart> apart;
  Terms together;
  for (const Multiple* multiple : scaled) {
    if (goes_apart(*multiple)) {
      apart.push_back({multiple->base, multiple->scalar.AsScalar()});
    } else {
      together.push_back({multiple->base.element, &multiple->scalar});
    }
  }

  std::vector<core::InterleaveJob> shares;
  std::vector<Task> tasks;
  for (Apart& one : apart) {
    tasks.push_back(arithmetic.Multiply(
        steps, one.base, one.scalar,
        apart.size() * arithmetic.spare_lanes() / spread, one.out));
    sum.push_back({&one.out});
  }
  if (!together.empty()) {
    tasks.push_back(
        ShareDoublings(arithmetic, steps, together, spread, shares));
  }
  co_await All(tasks);
  for (const core::InterleaveJob& share : shares) sum.push_back({&share.out});
  co_await arithmetic.Add(steps, sum, out);
}

// One term takes about two additions for every three bits, and n terms take
// time in proportion to n / log n.
Duration VartimeCost(const GroupSteps& steps, size_t count) {
  // These steps all time an addition. One that has not run lately may keep a
  // figure from when the machine was busy.
  const Duration addition = std::min(
      {steps.buckets.cost(), steps.interleave.cost(), steps.sum.cost()});
  const core::Splitter& splitter = steps.group->splitter();
  const int64_t bits = splitter.parts() * splitter.range().BitLength();
  return 2 * bits * static_cast<int64_t>(count) * addition /
         (2 + std::bit_width(std::min(count, kMaxMultiples)));
}

}  // namespace pairingd::server
