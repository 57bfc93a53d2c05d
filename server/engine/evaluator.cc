#include "server/engine/evaluator.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/fixed_array.h"
#include "absl/container/inlined_vector.h"
#include "core/group/scalar.h"
#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/catalog.h"
#include "server/engine/fault.h"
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

size_t DivideUp(size_t a, size_t b) { return (a + b - 1) / b; }

template <typename T>
std::span<const T> Slice(const std::vector<T>& list, size_t index) {
  const std::span<const T> rest = std::span(list).subspan(index * kSliceLength);
  return rest.first(std::min(rest.size(), kSliceLength));
}

// Into how many jobs to cut a product of pairings.
size_t CountMillerJobs(size_t pairs, const Queue& queue, bool alone) {
  const size_t lanes = queue.lanes();
  const size_t pairs_per_job = std::clamp<size_t>(
      kQuantum / queue.unit_cost() / lanes, 2, kMaxPairsPerJob);
  const size_t jobs = DivideUp(pairs, pairs_per_job);
  if (jobs == 1 && !alone) return 1;
  return std::min(pairs, DivideUp(jobs, lanes) * lanes);
}

// Where the one element that answers a call goes.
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

Task Evaluator::Run(v1::Result& result, Fault& fault) const {
  Value sum;
  const Term& first = plan_.terms.front();
  const bool bare = plan_.terms.size() == 1 && !first.scalar && !first.negate;
  co_await (bare ? Load(first, first.base, sum) : Sum(sum));
  fault = sum.fault;
  if (fault) co_return;

  const bool is_identity = sum.element().is_identity;
  if (plan_.call == v1::Operation::kCheck) {
    result.mutable_check()->set_equal(is_identity);
  } else if (plan_.call == v1::Operation::kBlind) {
    co_await Blind(sum, *result.mutable_blind());
  } else if (plan_.call == v1::Operation::kMultiply && is_identity &&
             !plan_.allow_identity) {
    fault = {.kind = Fault::Kind::kIdentity};
  } else {
    core::EncodeJob job = {.element = &sum.element(),
                           .encoding = plan_.output.encoding};
    co_await plan_.steps->encode.Run(flow_, job);
    OutputOf(plan_, sum.cache_hit, result) = std::move(job.out);
  }
  if (flow_.cancelled()) fault = {.kind = Fault::Kind::kUnfinished};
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
    if (part.fault) {
      out.fault = part.fault;
      co_return;
    }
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
    loads.push_back(term.JoinsMillerLoop()
                        ? LoadPair(term, scalar, loaded[i].points)
                        : LoadMultiple(term, loaded[i].value));
  }
  co_await All(loads);

  absl::InlinedVector<core::MillerJob::Pair, 4> pairs;
  core::SumJob sum;
  for (size_t i = 0; i < terms.size(); ++i) {
    const auto& [points, value] = loaded[i];
    const bool joins = terms[i].JoinsMillerLoop();
    if (const Fault& fault = joins ? points.fault : value.fault) {
      out.fault = fault;
      co_return;
    }
    if (joins) {
      pairs.push_back(points.ForMillerLoop(terms[i].negate));
    } else {
      sum.terms.push_back({&value.element(), terms[i].negate});
    }
  }

  Value product;
  if (!pairs.empty()) {
    co_await MultiplyPairings(pairs, product);
    if (product.fault || sum.terms.empty()) {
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
      CountMillerJobs(pairs.size(), suite_.miller.queue(), context_.alone));
  core::FinalPowerJob power;
  for (size_t i = 0; i < loops.size(); ++i) {
    loops[i].pairs.assign(
        pairs.begin() + pairs.size() * i / loops.size(),
        pairs.begin() + pairs.size() * (i + 1) / loops.size());
    power.factors.push_back(&loops[i].out);
  }
  if (!co_await suite_.miller.Run(flow_, loops)) co_return;
  if (!co_await suite_.final_power.Run(flow_, power)) co_return;
  out.Set(std::move(power.out));
}

}  // namespace pairingd::server
