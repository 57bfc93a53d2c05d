// Carries out one plan, as steps on the scheduler and look-ups in the cache.
//
// Terms advance side by side, but the operand that is blamed is always the
// first bad one in the plan, whatever was cached and whichever failed first.

#ifndef PAIRINGD_SERVER_ENGINE_EVALUATOR_H_
#define PAIRINGD_SERVER_ENGINE_EVALUATOR_H_

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "core/group/scalar.h"
#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/cache/cache.h"
#include "server/engine/cache/key.h"
#include "server/engine/catalog.h"
#include "server/engine/fault.h"
#include "server/engine/plan.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {

// What the operations of one request share.
struct RequestContext {
  Scheduler& scheduler;
  Cache& cache;
  Flow& flow;
  // Callers of different names share no cache entries.
  std::string_view caller;
  // No other operation is in progress, so spare lanes cost nothing.
  bool alone;
};

class Evaluator {
 public:
  Evaluator(const RequestContext& context, const Plan& plan)
      : context_(context),
        flow_(context.flow),
        plan_(plan),
        suite_(*plan.suite) {}

  // `result` is complete if `fault` comes back as kNone.
  Task Run(v1::Result& result, Fault& fault) const;

 private:
  // A group element that a task yields: its own, or the cache's.
  struct Value {
    const Cache::Content& content() const {
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access): set with `entry`.
      return entry ? *entry->content() : own;
    }
    const core::Element& element() const { return content().element; }
    void Set(core::Element element);

    Fault fault;
    Cache::Content own;
    std::shared_ptr<Cache::Entry> entry;
    bool cache_hit = false;
  };

  // The operands of a Miller loop.
  struct PointPair {
    core::MillerJob::Pair ForMillerLoop(bool invert) const;

    Fault fault;
    Value g1;
    Value g2;
    // On a symmetric suite, g1 has the lines, so it must take g2's place.
    bool swap = false;
    std::shared_ptr<const core::Lines> lines;
  };

  // In evaluator.cc: from terms to results.
  Task Blind(const Value& base, v1::BlindResponse& response) const;
  Task Sum(Value& out) const;
  Task SumSlice(std::span<const Term> terms, Value& out) const;
  // The product of the pairings, with one final power.
  Task MultiplyPairings(std::span<const core::MillerJob::Pair> pairs,
                        Value& out) const;

  // In operands.cc: from sources to elements.
  // The element of `source`, a member of `term`, if it is valid and allowed.
  Task Load(const Term& term, const Source& source, Value& out) const;
  Task LoadCached(const Term& term, const Source& source, Value& out) const;
  Task Compute(const Term& term, const Source& source, Value& out) const;
  Task ComputePairing(const Term& term, Value& out) const;
  // The term's base times its scalar.
  Task LoadMultiple(const Term& term, Value& out) const;
  // The term's points, one of them multiplied by `scalar` unless that is null.
  Task LoadPair(const Term& term, const core::Scalar* scalar,
                PointPair& out) const;
  Task Multiply(const GroupSteps& steps, const core::Scalar& scalar,
                Value& value) const;
  // These leave their output null unless it pays, or is there already.
  Task FindTable(const GroupSteps& steps, const Value& base, size_t uses,
                 std::shared_ptr<const core::Table>& table) const;
  Task FindLines(const Value& point,
                 std::shared_ptr<const core::Lines>& lines) const;
  CacheKey KeyOf(const Term& term, const Source& source) const;
  Fault CheckIdentity(const Term& term, const Source& source,
                      const Cache::Content& content) const;

  const RequestContext& context_;
  Flow& flow_;
  const Plan& plan_;
  const ServedSuite& suite_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_EVALUATOR_H_
