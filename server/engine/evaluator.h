// Carries out one plan, as steps on the scheduler and look-ups in the cache.
//
// Terms advance side by side, but the operand that is blamed is always the
// first bad one in the plan, whatever was cached and whichever failed first.

#ifndef PAIRINGD_SERVER_ENGINE_EVALUATOR_H_
#define PAIRINGD_SERVER_ENGINE_EVALUATOR_H_

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/arithmetic.h"
#include "server/engine/catalog.h"
#include "server/engine/context.h"
#include "server/engine/error.h"
#include "server/engine/plan.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {

class Evaluator {
 public:
  Evaluator(const RequestContext& context, const Plan& plan)
      : context_(context),
        plan_(plan),
        suite_(*plan.suite),
        arithmetic_(context, suite_, context.alone) {}

  // Fills in `result` or `error`, unless the request is cancelled.
  Task Run(v1::Result& result, std::optional<Error>& error) const;

  // The rest serve those who compute operands.

  const Plan& plan() const { return plan_; }
  const Arithmetic& arithmetic() const { return arithmetic_; }
  Flow& flow() const { return context_.flow; }
  bool HasElement(const Value& value) const {
    return !value.error && !flow().cancelled();
  }

  // Gets the operand's element, from wherever it is kept or else by computing
  // it.
  Task Load(const Operand& operand, Value& out) const;
  Task Pair(const PairingOperand& pairing, Value& out) const;

  // ForEach, for a `load` that may never wait for a job. Other requests get a
  // turn between slices.
  template <typename Function>
  Task LoadEach(size_t count, size_t window, Function load) const {
    const size_t slice = std::max(kSliceLength, 2 * window);
    for (size_t first = 0; first < count; first += slice) {
      if (first > 0 && !co_await arithmetic_.Pause()) co_return;
      co_await ForEach(std::min(slice, count - first), window,
                       [&](size_t i) { return load(first + i); });
    }
  }

 private:
  // A term's operands, and its multiple if it has a scalar.
  struct Loaded {
    const std::optional<Error>& error() const {
      return first.error ? first.error : second.error;
    }

    Value first;
    // Only an uncached pairing has a second operand.
    Value second;
    core::Element multiple;
  };

  Task Blind(const Value& base, v1::BlindResponse& response) const;
  Task SumPublic(Value& out) const;
  Task Sum(Value& out) const;
  Task SumSlice(std::span<const Term> terms, Value& out) const;
  Task LoadTerm(const Term& term, Loaded& out) const;
  Task LoadPair(const Term& term, const PairingOperand& pairing, Loaded& loaded,
                PreparedPair& out) const;

  const RequestContext& context_;
  const Plan& plan_;
  const ServedSuite& suite_;
  const Arithmetic arithmetic_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_EVALUATOR_H_
