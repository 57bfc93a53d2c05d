#include "server/engine/evaluator.h"

#include <algorithm>
#include <coroutine>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/fixed_array.h"
#include "absl/container/inlined_vector.h"
#include "core/group/scalar.h"
#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/cache/cache.h"
#include "server/engine/catalog.h"
#include "server/engine/error.h"
#include "server/engine/plan.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {
namespace {

// Long lists of terms and exponents are worked through in slices, a few at a
// time. That bounds their memory, and the length of any one job.
constexpr size_t kSliceLength = 256;

// Pairs in one job share their squarings. More than this gain little, and a
// long job holds up other requests.
constexpr size_t kMaxPairsPerJob = 16;

// A point gains its Miller lines at this use. Making them costs about what one
// use saves, but few requests make them at once, so their lanes are mostly
// empty.
constexpr size_t kLinesPayoff = 4;

// Awaits the end of another task's computation of a cache entry.
struct Settled : std::suspend_always {
  bool await_suspend(std::coroutine_handle<> task) const {
    return context.cache.Wait(entry, [&scheduler = context.scheduler, task] {
      scheduler.Resume(task);
    });
  }

  const RequestContext& context;
  Cache::Entry& entry;
};

size_t DivideUp(size_t a, size_t b) { return (a + b - 1) / b; }

template <typename T>
std::span<const T> Slice(const std::vector<T>& list, size_t index) {
  const std::span<const T> rest = std::span(list).subspan(index * kSliceLength);
  return rest.first(std::min(rest.size(), kSliceLength));
}

// Returns into how many chunks to cut a multi-Miller loop, each of which is a
// job. Several chunks fill whole sets of lanes.
size_t CountChunks(size_t pairs, const Queue& queue, bool alone) {
  const size_t lanes = queue.lanes();
  const size_t pairs_per_job = std::clamp<size_t>(
      kQuantum / queue.unit_cost() / lanes, 2, kMaxPairsPerJob);
  const size_t jobs = DivideUp(pairs, pairs_per_job);
  if (jobs == 1 && !alone) return 1;
  return std::min(pairs, DivideUp(jobs, lanes) * lanes);
}

// Returns the field of `result` that takes the encoded answer.
std::string& OutputOf(const Plan& plan, bool cache_hit, v1::Result& result) {
  switch (plan.call) {
    case v1::Operation::kPair:
      result.mutable_pair()->set_cache_hit(cache_hit);
      return *result.mutable_pair()->mutable_value();
    case v1::Operation::kProduct:
      return *result.mutable_product()->mutable_value();
    default:
      return *result.mutable_multiply()->mutable_point();
  }
}

}  // namespace

Task Evaluator::Run(v1::Result& result, std::optional<Error>& error) const {
  Value sum;
  const Term& first = plan_.terms.front();
  const bool bare = plan_.terms.size() == 1 && !first.scalar && !first.negate;
  co_await (bare ? Load(*first.operand, sum) : Sum(sum));
  error = sum.error;
  if (!HasElement(sum)) co_return;

  const bool is_identity = sum.element().is_identity;
  if (plan_.call == v1::Operation::kCheck) {
    result.mutable_check()->set_equal(is_identity);
  } else if (plan_.call == v1::Operation::kBlind) {
    co_await Blind(sum, *result.mutable_blind());
  } else if (plan_.call == v1::Operation::kMultiply && is_identity &&
             !plan_.allow_identity) {
    error = {Reason::kIdentityNotAllowed, "terms",
             "sum to the identity; set allow.identity to accept it"};
  } else {
    core::EncodeJob job = {.element = &sum.element(),
                           .encoding = plan_.output.encoding};
    co_await plan_.steps->encode.Run(flow_, job);
    OutputOf(plan_, sum.cache_hit, result) = std::move(job.out);
  }
}

Task Evaluator::Blind(const Value& base, v1::BlindResponse& response) const {
  const size_t count = plan_.exponents.size();
  response.set_cache_hit(base.cache_hit);
  response.mutable_values()->Reserve(count);
  for (size_t i = 0; i < count; ++i) response.add_values();

  const GroupSteps& gt = suite_.gt;
  std::shared_ptr<const core::Table> table;
  co_await FindTable(gt, base, count, table);

  const auto blind_slice = [&](size_t slice) -> Task {
    const std::span<const core::Scalar> exponents =
        Slice(plan_.exponents, slice);
    std::vector<core::MultiplyJob> powers(exponents.size());
    std::vector<core::EncodeJob> encodings(exponents.size());
    for (size_t i = 0; i < exponents.size(); ++i) {
      powers[i] = {.base = &base.element(),
                   .scalar = &exponents[i],
                   .table = table.get()};
      encodings[i] = {.element = &powers[i].out,
                      .encoding = plan_.output.encoding};
    }
    const auto& multiply = table ? gt.multiply_with_table : gt.multiply;
    if (!co_await multiply.Run(flow_, powers)) co_return;
    co_await gt.encode.Run(flow_, encodings);
    for (size_t i = 0; i < exponents.size(); ++i) {
      *response.mutable_values(slice * kSliceLength + i) =
          std::move(encodings[i].out);
    }
  };
  co_await ForEach(DivideUp(count, kSliceLength),
                   context_.scheduler.workers() + 1, blind_slice);
}

Task Evaluator::Sum(Value& out) const {
  if (plan_.terms.size() <= kSliceLength) {
    co_await SumSlice(plan_.terms, out);
    co_return;
  }
  std::vector<Value> parts(DivideUp(plan_.terms.size(), kSliceLength));
  co_await ForEach(
      parts.size(), context_.scheduler.workers() + 1,
      [&](size_t i) { return SumSlice(Slice(plan_.terms, i), parts[i]); });
  core::SumJob job;
  for (const Value& part : parts) {
    out.error = part.error;
    if (!HasElement(out)) co_return;
    job.terms.push_back({&part.element()});
  }
  if (co_await plan_.steps->sum.Run(flow_, job)) out.Set(std::move(job.out));
}

Task Evaluator::SumSlice(std::span<const Term> terms, Value& out) const {
  struct Loaded {
    PointPair points;
    Value value;
  };
  std::vector<Loaded> loaded(terms.size());
  absl::InlinedVector<Task, 4> loads;
  for (size_t i = 0; i < terms.size(); ++i) {
    const Term& term = terms[i];
    const core::Scalar* scalar = term.scalar ? &*term.scalar : nullptr;
    const PairingOperand* const pairing = term.UncachedPairing();
    loads.push_back(pairing ? LoadPair(*pairing, scalar, loaded[i].points)
                            : LoadTerm(term, loaded[i].value));
  }
  co_await All(loads);

  absl::InlinedVector<core::MillerJob::Pair, 4> pairs;
  core::SumJob sum;
  for (size_t i = 0; i < terms.size(); ++i) {
    const auto& [points, value] = loaded[i];
    out.error = value.error ? value.error : points.error();
    if (!HasElement(out)) co_return;
    if (terms[i].UncachedPairing()) {
      pairs.push_back(points.ForMillerLoop(terms[i].negate));
    } else {
      sum.terms.push_back({&value.element(), terms[i].negate});
    }
  }

  Value product;
  if (!pairs.empty()) {
    co_await MultiplyPairings(pairs, product);
    if (sum.terms.empty()) {
      out = std::move(product);
      co_return;
    }
    sum.terms.push_back({&product.element()});
  }
  if (sum.terms.size() == 1 && !sum.terms.front().negate) {
    out = std::move(loaded.front().value);
  } else if (co_await plan_.steps->sum.Run(flow_, sum)) {
    out.Set(std::move(sum.out));
  }
}

Task Evaluator::MultiplyPairings(std::span<const core::MillerJob::Pair> pairs,
                                 Value& out) const {
  absl::FixedArray<core::MillerJob, 1> loops(
      CountChunks(pairs.size(), suite_.miller.queue(), context_.alone));
  core::FinalPowerJob power;
  for (size_t i = 0; i < loops.size(); ++i) {
    loops[i].pairs.assign(
        pairs.begin() + pairs.size() * i / loops.size(),
        pairs.begin() + pairs.size() * (i + 1) / loops.size());
    power.factors.push_back(&loops[i].out);
  }
  if (!co_await suite_.miller.Run(flow_, loops)) co_return;
  if (!co_await suite_.final_exponentiation.Run(flow_, power)) co_return;
  out.Set(std::move(power.out));
}

Task Evaluator::Pair(const PairingOperand& pairing, Value& out) const {
  PointPair points;
  co_await LoadPair(pairing, nullptr, points);
  out.error = points.error();
  if (!HasElement(out)) co_return;
  const core::MillerJob::Pair pair = points.ForMillerLoop(/*invert=*/false);
  co_await MultiplyPairings({&pair, 1}, out);
  out.own.g1_is_identity = points.g1.element().is_identity;
  out.own.g2_is_identity = points.g2.element().is_identity;
}

// A task that is computing one entry waits only for the entries of that
// operand's children, so waits never form a cycle.
Task Evaluator::Load(const Operand& operand, Value& out) const {
  if (flow_.cancelled()) co_return;
  Cache::Found found = {};
  if (operand.cached()) {
    found = context_.cache.Find(
        operand.Key(context_.caller),
        operand.steps().points ? Cache::Kind::kPoint : Cache::Kind::kValue);
  }
  if (found.entry && !found.is_new) {
    co_await Settled{.context = context_, .entry = *found.entry};
    // There is no content if the other request was refused or cancelled.
    out.cache_hit = found.entry->content().has_value();
  }
  if (out.cache_hit) {
    out.entry = std::move(found.entry);
  } else {
    co_await operand.Compute(*this, out);
  }
  if (HasElement(out) && !plan_.allow_identity) {
    out.error = operand.RefuseIdentity(out.content());
  }

  if (!found.is_new) co_return;
  if (HasElement(out)) {
    context_.cache.Publish(*found.entry, std::move(out.own));
    out.entry = std::move(found.entry);
  } else {
    context_.cache.Publish(*found.entry, std::nullopt);
  }
}

Task Evaluator::LoadTerm(const Term& term, Value& out) const {
  co_await Load(*term.operand, out);
  if (HasElement(out) && term.scalar) {
    co_await Multiply(term.operand->steps(), *term.scalar, out);
  }
}

Task Evaluator::LoadPair(const PairingOperand& pairing,
                         const core::Scalar* scalar, PointPair& out) const {
  Task loads[] = {Load(pairing.g1(), out.g1), Load(pairing.g2(), out.g2)};
  co_await All(loads);
  if (!HasElement(out.g1) || !HasElement(out.g2)) co_return;

  // Only a cached point can have Miller lines, and only one point needs them.
  const core::PointGroup* const lines_group = suite_.math->lines_group();
  const bool g2_lined = out.g2.entry && suite_.g2().points == lines_group;
  const bool g1_lined =
      out.g1.entry && suite_.g1.points == lines_group && !g2_lined;
  out.swap = g1_lined && suite_.math->symmetric();
  if (g1_lined || g2_lined) {
    co_await FindLines(g1_lined ? out.g1 : out.g2, out.lines);
  }
  if (scalar == nullptr) co_return;
  // e(P, Q)^k is both e(kP, Q) and e(P, kQ). The point with lines stays as it
  // is.
  co_await (g1_lined ? Multiply(suite_.g2(), *scalar, out.g2)
                     : Multiply(suite_.g1, *scalar, out.g1));
}

Task Evaluator::Multiply(const GroupSteps& steps, const core::Scalar& scalar,
                         Value& value) const {
  std::shared_ptr<const core::Table> table;
  if (value.entry) co_await FindTable(steps, value, 1, table);
  core::MultiplyJob job = {
      .base = &value.element(), .scalar = &scalar, .table = table.get()};
  const auto& step = table ? steps.multiply_with_table : steps.multiply;
  if (co_await step.Run(flow_, job)) value.Set(std::move(job.out));
}

Task Evaluator::FindTable(const GroupSteps& steps, const Value& base,
                          size_t uses,
                          std::shared_ptr<const core::Table>& table) const {
  const size_t payoff = steps.group->table_payoff();
  const size_t bytes = steps.group->table_bytes();
  Cache::Precomputation<core::Table> found;
  if (base.entry) {
    found = context_.cache.Use<core::Table>(*base.entry, uses, payoff, bytes);
  }
  table = std::move(found.ready);
  const bool keep = found.to_build != nullptr;
  // A table that will not be kept must pay for itself in this one operation,
  // even if it is built alone in a whole set of lanes.
  if (!table && !keep && uses >= payoff * suite_.math->lanes()) {
    found.to_build = context_.cache.Allocate<core::Table>(bytes);
  }
  if (!found.to_build) co_return;
  core::TabulateJob job = {.base = &base.element()};
  if (co_await steps.tabulate.Run(flow_, job)) {
    *found.to_build = std::move(job.out);
    table = std::move(found.to_build);
  }
  if (keep) context_.cache.Attach(*base.entry, table);
}

Task Evaluator::FindLines(const Value& point,
                          std::shared_ptr<const core::Lines>& lines) const {
  auto found = context_.cache.Use<core::Lines>(*point.entry, 1, kLinesPayoff,
                                               suite_.math->lines_bytes());
  lines = std::move(found.ready);
  if (!found.to_build) co_return;
  core::LinesJob job = {.point = &point.element()};
  if (co_await suite_.lines.Run(flow_, job)) {
    *found.to_build = std::move(job.out);
    lines = std::move(found.to_build);
  }
  context_.cache.Attach(*point.entry, lines);
}

core::MillerJob::Pair Evaluator::PointPair::ForMillerLoop(bool invert) const {
  return {.g1 = &(swap ? g2 : g1).element(),
          .g2 = &(swap ? g1 : g2).element(),
          .lines = lines.get(),
          .invert = invert};
}

}  // namespace pairingd::server
