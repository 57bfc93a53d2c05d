#include "server/engine/evaluator.h"

#include <coroutine>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/group/scalar.h"
#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/arithmetic.h"
#include "server/engine/cache/cache.h"
#include "server/engine/catalog.h"
#include "server/engine/context.h"
#include "server/engine/error.h"
#include "server/engine/plan.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/engine/scheduler/task.h"
#include "server/engine/vartime/merging.h"
#include "server/engine/vartime/public_terms.h"

namespace pairingd::server {
namespace {

// Awaits the end of another task's computation of a cache entry.
struct Settled : std::suspend_always {
  bool await_suspend(std::coroutine_handle<> task) const {
    return cache.Wait(entry,
                      [&workers = scheduler, task] { workers.Resume(task); });
  }

  Scheduler& scheduler;
  Cache& cache;
  Cache::Entry& entry;
};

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
  co_await (bare                    ? Load(*first.operand, sum)
            : plan_.public_operands ? SumPublic(sum)
                                    : Sum(sum));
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
    co_await plan_.steps->encode.Run(flow(), job);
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
  co_await arithmetic_.FindTable(gt, base.ref(), count, count, table);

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
    if (!co_await multiply.Run(flow(), powers)) co_return;
    co_await gt.encode.Run(flow(), encodings);
    for (size_t i = 0; i < exponents.size(); ++i) {
      *response.mutable_values(slice * kSliceLength + i) =
          std::move(encodings[i].out);
    }
  };
  co_await ForEach(DivideUp(count, kSliceLength),
                   context_.scheduler.workers() + 1, blind_slice);
}

Task Evaluator::SumPublic(Value& out) const {
  PublicTerms loaded;
  co_await loaded.Load(*this, out.error);
  if (!HasElement(out)) co_return;
  const Weighted sum = {loaded.terms()};
  co_await AddMerged(arithmetic_, *plan_.steps, {&sum, 1}, out.own.element);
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
  std::vector<core::SumJob::Term> sum;
  for (const Value& part : parts) {
    out.error = part.error;
    if (!HasElement(out)) co_return;
    sum.push_back({&part.element()});
  }
  co_await arithmetic_.Add(*plan_.steps, sum, out.own.element);
}

Task Evaluator::SumSlice(std::span<const Term> terms, Value& out) const {
  std::vector<Loaded> loaded(terms.size());
  std::vector<PreparedPair> pairs;
  pairs.reserve(terms.size());
  absl::InlinedVector<Task, 4> loads;
  for (size_t i = 0; i < terms.size(); ++i) {
    const PairingOperand* const pairing = terms[i].UncachedPairing();
    loads.push_back(
        pairing ? LoadPair(terms[i], *pairing, loaded[i], pairs.emplace_back())
                : LoadTerm(terms[i], loaded[i]));
  }
  co_await All(loads);

  absl::InlinedVector<core::SumJob::Term, 4> sum;
  for (size_t i = 0; i < terms.size(); ++i) {
    out.error = loaded[i].error();
    if (!HasElement(out)) co_return;
    if (terms[i].UncachedPairing()) continue;
    sum.push_back(
        {terms[i].scalar ? &loaded[i].multiple : &loaded[i].first.element(),
         terms[i].negate});
  }
  core::Element product;
  if (!pairs.empty()) {
    co_await arithmetic_.MultiplyPairings(pairs, product);
    sum.push_back({&product});
  }
  co_await arithmetic_.Add(*plan_.steps, sum, out.own.element);
}

Task Evaluator::Pair(const PairingOperand& pairing, Value& out) const {
  Loaded points;
  PreparedPair pair;
  const Term term = {.operand = &pairing};
  co_await LoadPair(term, pairing, points, pair);
  out.error = points.error();
  if (!HasElement(out)) co_return;
  co_await arithmetic_.MultiplyPairings({&pair, 1}, out.own.element);
  out.own.has_identity = points.first.content().has_identity ||
                         points.second.content().has_identity;
}

// A task that is computing one entry waits only for the entries of that
// operand's children, so waits never form a cycle.
Task Evaluator::Load(const Operand& operand, Value& out) const {
  if (flow().cancelled()) co_return;
  out.cached = operand.cached();
  Cache& cache = out.cached ? context_.cache : context_.shared;
  Cache::Found found = {};
  if (operand.kept() != Kept::kNowhere) {
    found = cache.Find(operand.Key(context_.caller), operand.steps().points
                                                         ? Cache::Kind::kPoint
                                                         : Cache::Kind::kValue);
  }
  if (found.entry && !found.is_new) {
    co_await Settled{
        .scheduler = context_.scheduler, .cache = cache, .entry = *found.entry};
    // There is no content if the other task was refused or cancelled. Where
    // this one must refuse an identity, computing again finds whom to blame.
    const std::optional<Cache::Content>& content = found.entry->content();
    if (content && (plan_.allow_identity || !content->has_identity)) {
      out.entry = std::move(found.entry);
      out.cache_hit = true;
      co_return;
    }
  }

  co_await operand.Compute(*this, out);
  if (HasElement(out) && out.own.element.is_identity) {
    out.own.has_identity = true;
    if (!plan_.allow_identity) {
      out.error =
          operand.Refusal(Reason::kIdentityNotAllowed,
                          "is the identity; set allow.identity to accept it");
    }
  }
  if (!found.is_new) co_return;
  if (HasElement(out)) {
    cache.Publish(*found.entry, std::move(out.own));
    out.entry = std::move(found.entry);
  } else {
    cache.Publish(*found.entry, std::nullopt);
  }
}

Task Evaluator::LoadTerm(const Term& term, Loaded& out) const {
  co_await Load(*term.operand, out.first);
  if (!HasElement(out.first) || !term.scalar) co_return;
  co_await arithmetic_.Multiply(term.operand->steps(), out.first.ref(),
                                *term.scalar, plan_.terms.size(), out.multiple);
}

Task Evaluator::LoadPair(const Term& term, const PairingOperand& pairing,
                         Loaded& loaded, PreparedPair& out) const {
  Task loads[] = {Load(pairing.g1(), loaded.first),
                  Load(pairing.g2(), loaded.second)};
  co_await All(loads);
  if (!HasElement(loaded.first) || !HasElement(loaded.second)) co_return;
  ElementRef g1 = loaded.first.ref();
  ElementRef g2 = loaded.second.ref();
  if (term.scalar) {
    // e(P, Q)^k is both e(kP, Q) and e(P, kQ). The point with lines stays as it
    // is.
    const bool in_g2 = arithmetic_.UsesLinesOfG1(g1, g2);
    ElementRef& point = in_g2 ? g2 : g1;
    co_await arithmetic_.Multiply(in_g2 ? suite_.g2() : suite_.g1, point,
                                  *term.scalar, plan_.terms.size(),
                                  loaded.multiple);
    point = {&loaded.multiple};
  }
  co_await arithmetic_.Prepare(g1, g2, term.negate, out);
}

}  // namespace pairingd::server
