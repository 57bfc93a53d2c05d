#include "server/engine/arithmetic.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/fixed_array.h"
#include "core/base/slices.h"
#include "core/group/scalar.h"
#include "core/suite/suite.h"
#include "server/engine/cache/cache.h"
#include "server/engine/catalog.h"
#include "server/engine/context.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {
namespace {

using core::Share;

// A long job holds up other requests. A job of a sum also ends in an inversion,
// which a short one would not repay.
constexpr size_t kMinTermsPerJob = 16;
constexpr size_t kMaxTermsPerJob = 512;

// Pairs in one job share their squarings. More than this gain little.
constexpr size_t kMaxPairsPerJob = 16;

// A final exponentiation first multiplies its Miller values together, all in
// one job. With this many pairs, a further one adds about 1% to the work.
constexpr size_t kMaxPairsPerProduct = 512;

// A point gains its Miller lines at this use. Making them costs about what one
// use saves, but few requests make them at once, so their lanes are mostly
// empty.
constexpr size_t kLinesPayoff = 4;

// Cuts a multi-Miller loop into jobs. Lanes run in step, so the jobs come in
// whole sets of one length, and pairs that have lines are kept together.
std::vector<core::MillerJob> CutIntoJobs(std::span<const PreparedPair> prepared,
                                         const Queue& queue, bool alone) {
  const size_t lanes = queue.lanes();
  const size_t longest = std::clamp<size_t>(
      kQuantum / queue.unit_cost() / lanes, 2, kMaxPairsPerJob);
  std::vector<core::MillerJob::Pair> pairs(prepared.size());
  std::ranges::transform(prepared, pairs.begin(), &PreparedPair::pair);
  std::ranges::partition(pairs, std::logical_not(),
                         &core::MillerJob::Pair::lines);
  if (pairs.size() <= longest && !alone) return {{std::move(pairs)}};
  std::vector<core::MillerJob> jobs;
  for (auto next = pairs.begin(); next != pairs.end();) {
    const size_t length =
        std::clamp<size_t>((pairs.end() - next) / lanes, 1, longest);
    for (size_t lane = 0; lane < lanes && next != pairs.end(); ++lane) {
      jobs.push_back({{next, next + length}});
      next += length;
    }
  }
  return jobs;
}

}  // namespace

Task Arithmetic::Add(const GroupSteps& steps,
                     std::span<const core::SumJob::Term> terms,
                     core::Element& out) const {
  if (terms.size() == 1 && !terms.front().negate) {
    out = *terms.front().element;
    co_return;
  }
  absl::FixedArray<core::SumJob, 1> jobs(std::max(
      DivideUp(terms.size(), kMaxTermsPerJob),
      std::clamp<size_t>(terms.size() / kMinTermsPerJob, 1, spare_lanes())));
  for (size_t i = 0; i < jobs.size(); ++i) {
    const auto share = Share(terms, i, jobs.size());
    jobs[i].terms.assign(share.begin(), share.end());
  }
  if (!co_await steps.sum.Run(flow(), jobs)) co_return;
  if (jobs.size() == 1) {
    out = std::move(jobs.front().out);
    co_return;
  }
  std::vector<core::SumJob::Term> partial_sums;
  for (const core::SumJob& job : jobs) partial_sums.push_back({&job.out});
  co_await Add(steps, partial_sums, out);
}

Task Arithmetic::Add(const GroupSteps& steps,
                     std::span<const core::Element> elements,
                     core::Element& out) const {
  std::vector<core::SumJob::Term> terms;
  terms.reserve(elements.size());
  for (const core::Element& element : elements) terms.push_back({&element});
  co_await Add(steps, terms, out);
}

Task Arithmetic::Multiply(const GroupSteps& steps, ElementRef base,
                          const core::Scalar& scalar, size_t peers,
                          core::Element& out) const {
  std::shared_ptr<const core::Table> table;
  if (base.entry) co_await FindTable(steps, base, 1, peers, table);
  core::MultiplyJob job = {
      .base = base.element, .scalar = &scalar, .table = table.get()};
  const auto& step = table ? steps.multiply_with_table : steps.multiply;
  if (co_await step.Run(flow(), job)) out = std::move(job.out);
}

Task Arithmetic::FindTable(const GroupSteps& steps, ElementRef base,
                           size_t uses, size_t peers,
                           std::shared_ptr<const core::Table>& table) const {
  const size_t payoff = steps.group->table_payoff();
  const size_t bytes = steps.group->table_bytes();
  Cache::Precomputation<core::Table> found;
  if (base.entry) {
    // A use also pays for the lanes that it leaves empty, but those alone do
    // not show that the base recurs.
    const Queue& queue = steps.multiply.queue();
    const size_t set = alone_ ? DivideUp(queue.SetCost(peers, 1).count(),
                                         queue.unit_cost().count())
                              : 0;
    const size_t cost =
        std::max(uses, std::min(uses * set / peers, payoff - 1));
    const bool may_build = !steps.points || context_.point_tables > 0;
    found = context_.cache.Use<core::Table>(
        *base.entry, cost,
        may_build ? payoff : std::numeric_limits<size_t>::max(), bytes);
  }
  table = std::move(found.ready);
  const bool keep = found.to_build != nullptr;
  if (keep && steps.points) --context_.point_tables;
  // A table that will not be kept must pay for itself in this one operation,
  // even if it is built alone in a whole set of lanes.
  if (!table && !keep && uses >= payoff * suite_.math->lanes()) {
    found.to_build = context_.cache.Allocate<core::Table>(bytes);
  }
  if (!found.to_build) co_return;
  core::TabulateJob job = {.base = base.element};
  if (co_await steps.tabulate.Run(flow(), job)) {
    *found.to_build = std::move(job.out);
    table = std::move(found.to_build);
  }
  if (keep) context_.cache.Attach(*base.entry, table);
}

bool Arithmetic::UsesLinesOfG1(ElementRef g1, ElementRef g2) const {
  return MayHaveLines(suite_.g1, g1) && !MayHaveLines(suite_.g2(), g2);
}

Task Arithmetic::Prepare(ElementRef g1, ElementRef g2, bool invert,
                         PreparedPair& out) const {
  const bool of_g1 = UsesLinesOfG1(g1, g2);
  out.pair = {.g1 = g1.element, .g2 = g2.element, .invert = invert};
  if (!of_g1 && !MayHaveLines(suite_.g2(), g2)) co_return;
  // On a symmetric suite, lines must belong to the second point.
  if (of_g1 && suite_.math->symmetric()) std::swap(out.pair.g1, out.pair.g2);

  const ElementRef point = of_g1 ? g1 : g2;
  auto found = context_.cache.Use<core::Lines>(*point.entry, 1, kLinesPayoff,
                                               suite_.math->lines_bytes());
  out.lines = std::move(found.ready);
  if (found.to_build) {
    core::LinesJob job = {.point = point.element};
    if (co_await suite_.lines.Run(flow(), job)) {
      *found.to_build = std::move(job.out);
      out.lines = std::move(found.to_build);
    }
    context_.cache.Attach(*point.entry, out.lines);
  }
  out.pair.lines = out.lines.get();
}

Task Arithmetic::MultiplyPairings(std::span<const PreparedPair> pairs,
                                  core::Element& out) const {
  if (pairs.size() > kMaxPairsPerProduct) {
    std::vector<core::Element> products(
        DivideUp(pairs.size(), kMaxPairsPerProduct));
    co_await ForEach(products.size(), context_.scheduler.workers() + 1,
                     [&](size_t i) {
                       return MultiplyPairings(Share(pairs, i, products.size()),
                                               products[i]);
                     });
    co_await Add(suite_.gt, products, out);
    co_return;
  }
  std::vector<core::MillerJob> loops =
      CutIntoJobs(pairs, suite_.miller.queue(), alone_);
  core::FinalExponentiationJob power;
  for (const core::MillerJob& loop : loops) power.factors.push_back(&loop.out);
  if (!co_await suite_.miller.Run(flow(), loops)) co_return;
  if (!co_await suite_.final_exponentiation.Run(flow(), power)) co_return;
  out = std::move(power.out);
}

}  // namespace pairingd::server
