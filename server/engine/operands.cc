// The half of Evaluator that turns sources into elements, through the cache.

#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "core/common/encoding.h"
#include "core/group/scalar.h"
#include "core/suite/suite.h"
#include "server/engine/cache/cache.h"
#include "server/engine/cache/key.h"
#include "server/engine/catalog.h"
#include "server/engine/evaluator.h"
#include "server/engine/fault.h"
#include "server/engine/plan.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {
namespace {

// Making lines costs about what one use of them saves, but few requests make
// them at once, so their lanes are mostly empty.
constexpr size_t kLinesPayoff = 4;

// Awaits the end of another task's computation of an entry.
struct Settled : std::suspend_always {
  bool await_suspend(std::coroutine_handle<> task) const {
    return context.cache.Wait(entry, [&scheduler = context.scheduler, task] {
      scheduler.Resume(task);
    });
  }

  const RequestContext& context;
  Cache::Entry& entry;
};

void AddSource(const Source& source, KeyBuilder& key) {
  key.Add(static_cast<uint32_t>(source.kind))
      .Add(source.steps->id)
      .Add(static_cast<uint32_t>(source.form.encoding))
      .Add(source.bytes)
      .Add(source.dst);
}

}  // namespace

void Evaluator::Value::Set(core::Element element) {
  own = {.element = std::move(element)};
  entry = nullptr;
  fault = Fault::None();
}

core::MillerJob::Pair Evaluator::PointPair::ForMillerLoop(bool invert) const {
  return {.g1 = &(swap ? g2 : g1).element(),
          .g2 = &(swap ? g1 : g2).element(),
          .lines = lines.get(),
          .invert = invert};
}

Task Evaluator::Load(const Term& term, const Source& source, Value& out) const {
  return source.cached ? LoadCached(term, source, out)
                       : Compute(term, source, out);
}

// A task that owes the cache a pairing may wait for a point, but one that owes
// a point waits for no entry. So waits never form a cycle.
Task Evaluator::LoadCached(const Term& term, const Source& source,
                           Value& out) const {
  if (flow_.cancelled()) co_return;
  Cache::Found found = context_.cache.Find(
      KeyOf(term, source),
      source.steps->points ? Cache::Kind::kPoint : Cache::Kind::kValue);
  if (found.is_new) {
    co_await Compute(term, source, out);
    if (out.fault) {
      context_.cache.Publish(*found.entry, std::nullopt);
    } else {
      context_.cache.Publish(*found.entry, std::move(out.own));
      out.entry = std::move(found.entry);
    }
    co_return;
  }
  co_await Settled{.context = context_, .entry = *found.entry};
  if (found.entry->content()) {
    out.entry = std::move(found.entry);
    out.cache_hit = true;
    out.fault = CheckIdentity(term, source, out.content());
  } else {
    // The other request was refused or cancelled, which this one may not be.
    co_await Compute(term, source, out);
  }
}

Task Evaluator::Compute(const Term& term, const Source& source,
                        Value& out) const {
  switch (source.kind) {
    case Source::Kind::kEncoded: {
      core::DecodeJob job = {.bytes = source.bytes,
                             .encoding = source.form.encoding};
      if (!co_await source.steps->decode.Run(flow_, job)) co_return;
      if (job.verdict != core::Verdict::kOk) {
        out.fault = {Fault::Kind::kInvalid, job.verdict, &term, &source};
        co_return;
      }
      out.Set(std::move(job.out));
      break;
    }
    case Source::Kind::kHash: {
      core::HashJob job = {.message = source.bytes, .dst = source.dst};
      if (!co_await source.steps->hash.Run(flow_, job)) co_return;
      out.Set(std::move(job.out));
      break;
    }
    case Source::Kind::kGenerator:
      out.Set(source.steps->points->generator());
      break;
    case Source::Kind::kPairing:
      co_await ComputePairing(term, out);
      co_return;
  }
  out.fault = CheckIdentity(term, source, out.own);
}

Task Evaluator::ComputePairing(const Term& term, Value& out) const {
  PointPair points;
  co_await LoadPair(term, nullptr, points);
  if (points.fault) {
    out.fault = points.fault;
    co_return;
  }
  const core::MillerJob::Pair pair = points.ForMillerLoop(/*invert=*/false);
  co_await MultiplyPairings({&pair, 1}, out);
  out.own.g1_is_identity = points.g1.element().is_identity;
  out.own.g2_is_identity = points.g2.element().is_identity;
}

Task Evaluator::LoadMultiple(const Term& term, Value& out) const {
  co_await Load(term, term.base, out);
  if (!out.fault && term.scalar) {
    co_await Multiply(*term.base.steps, *term.scalar, out);
  }
}

Task Evaluator::LoadPair(const Term& term, const core::Scalar* scalar,
                         PointPair& out) const {
  Task loads[] = {Load(term, term.g1, out.g1), Load(term, term.g2, out.g2)};
  co_await All(loads);
  out.fault = out.g1.fault ? out.g1.fault : out.g2.fault;
  if (out.fault) co_return;

  const core::PointGroup* const lines_group = suite_.math->lines_group();
  const bool g2_lined = out.g2.entry && term.g2.steps->points == lines_group;
  const bool g1_lined =
      out.g1.entry && term.g1.steps->points == lines_group && !g2_lined;
  out.swap = g1_lined && suite_.math->symmetric();
  if (g1_lined || g2_lined) {
    co_await FindLines(g1_lined ? out.g1 : out.g2, out.lines);
  }
  if (scalar != nullptr) {
    // e(P, Q)^k is e(kP, Q) and e(P, kQ). The point with lines stays as it is.
    Value& point = g1_lined ? out.g2 : out.g1;
    co_await Multiply(*(g1_lined ? term.g2 : term.g1).steps, *scalar, point);
    out.fault = point.fault;
  }
}

Task Evaluator::Multiply(const GroupSteps& steps, const core::Scalar& scalar,
                         Value& value) const {
  std::shared_ptr<const core::Table> table;
  if (value.entry) co_await FindTable(steps, value, 1, table);
  core::MultiplyJob job = {
      .base = &value.element(), .scalar = &scalar, .table = table.get()};
  const auto& step = table ? steps.multiply_with_table : steps.multiply;
  if (co_await step.Run(flow_, job)) {
    value.Set(std::move(job.out));
  } else {
    value.fault = {.kind = Fault::Kind::kUnfinished};
  }
}

Task Evaluator::FindTable(const GroupSteps& steps, const Value& base,
                          size_t uses,
                          std::shared_ptr<const core::Table>& table) const {
  const size_t payoff = steps.group->table_payoff();
  Cache::Advice<core::Table> advice;
  if (base.entry) {
    advice = context_.cache.Use<core::Table>(*base.entry, uses, payoff,
                                             steps.group->table_bytes());
  }
  table = std::move(advice.aid);
  const bool keep = advice.blank != nullptr;
  // A table that will not be kept must repay, in this one operation, a whole
  // set of lanes.
  if (!table && !keep && uses >= payoff * suite_.math->lanes()) {
    advice.blank =
        context_.cache.NewAid<core::Table>(steps.group->table_bytes());
  }
  if (!advice.blank) co_return;
  core::TabulateJob job = {.base = &base.element()};
  if (co_await steps.tabulate.Run(flow_, job)) {
    *advice.blank = std::move(job.out);
    table = std::move(advice.blank);
  }
  if (keep) context_.cache.Attach(*base.entry, table);
}

Task Evaluator::FindLines(const Value& point,
                          std::shared_ptr<const core::Lines>& lines) const {
  Cache::Advice<core::Lines> advice = context_.cache.Use<core::Lines>(
      *point.entry, 1, kLinesPayoff, suite_.math->lines_bytes());
  lines = std::move(advice.aid);
  if (!advice.blank) co_return;
  core::LinesJob job = {.point = &point.element()};
  if (co_await suite_.lines.Run(flow_, job)) {
    *advice.blank = std::move(job.out);
    lines = std::move(advice.blank);
  }
  context_.cache.Attach(*point.entry, lines);
}

CacheKey Evaluator::KeyOf(const Term& term, const Source& source) const {
  KeyBuilder key;
  key.Add(context_.caller).Add(suite_.info->name);
  AddSource(source, key);
  if (source.kind == Source::Kind::kPairing) {
    AddSource(term.g1, key);
    AddSource(term.g2, key);
  }
  return key.Finish();
}

Fault Evaluator::CheckIdentity(const Term& term, const Source& source,
                               const Cache::Content& content) const {
  if (plan_.allow_identity) return Fault::None();
  const Source* culprit = nullptr;
  if (source.kind != Source::Kind::kPairing) {
    if (content.element.is_identity) culprit = &source;
  } else if (content.g1_is_identity) {
    culprit = &term.g1;
  } else if (content.g2_is_identity) {
    culprit = &term.g2;
  }
  if (culprit == nullptr) return Fault::None();
  return {.kind = Fault::Kind::kIdentity, .term = &term, .source = culprit};
}

}  // namespace pairingd::server
