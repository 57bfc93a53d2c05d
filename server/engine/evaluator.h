// Carries out one plan, as steps on the scheduler and look-ups in the cache.
//
// Terms advance side by side, but the operand that is blamed is always the
// first bad one in the plan, whatever was cached and whichever failed first.

#ifndef PAIRINGD_SERVER_ENGINE_EVALUATOR_H_
#define PAIRINGD_SERVER_ENGINE_EVALUATOR_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/group/scalar.h"
#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/cache/cache.h"
#include "server/engine/catalog.h"
#include "server/engine/error.h"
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
  // Whether this is the only operation in progress, so that it may spread its
  // work over lanes that would otherwise be empty.
  bool alone;
};

class Evaluator {
 public:
  Evaluator(const RequestContext& context, const Plan& plan)
      : context_(context),
        flow_(context.flow),
        plan_(plan),
        suite_(*plan.suite) {}

  // Fills in `result` or `error`, unless the request is cancelled.
  Task Run(v1::Result& result, std::optional<Error>& error) const;

  // These two serve Operand::Compute.
  Flow& flow() const { return flow_; }
  Task Pair(const PairingOperand& pairing, Value& out) const;

 private:
  // The inputs of a Miller loop.
  struct PointPair {
    const std::optional<Error>& error() const {
      return g1.error ? g1.error : g2.error;
    }
    core::MillerJob::Pair ForMillerLoop(bool invert) const;

    Value g1;
    Value g2;
    // On a symmetric suite, lines must belong to the second point. This is set
    // if g1 has them, so that the points change places.
    bool swap = false;
    std::shared_ptr<const core::Lines> lines;
  };

  bool HasElement(const Value& value) const {
    return !value.error && !flow_.cancelled();
  }

  Task Blind(const Value& base, v1::BlindResponse& response) const;
  Task Sum(Value& out) const;
  Task SumSlice(std::span<const Term> terms, Value& out) const;
  // Computes the product of the pairings, with one final exponentiation.
  Task MultiplyPairings(std::span<const core::MillerJob::Pair> pairs,
                        Value& out) const;

  // Gets the operand's element, through the cache if the operand is cached.
  Task Load(const Operand& operand, Value& out) const;
  // Gets the term's operand times its scalar.
  Task LoadTerm(const Term& term, Value& out) const;
  // Gets the points, and multiplies one by `scalar` unless that is null.
  Task LoadPair(const PairingOperand& pairing, const core::Scalar* scalar,
                PointPair& out) const;
  // Replaces `value` with its scalar multiple.
  Task Multiply(const GroupSteps& steps, const core::Scalar& scalar,
                Value& value) const;

  // These two get a precomputation from the cache, or build it if that will
  // pay. Otherwise they leave their output null.
  Task FindTable(const GroupSteps& steps, const Value& base, size_t uses,
                 std::shared_ptr<const core::Table>& table) const;
  Task FindLines(const Value& point,
                 std::shared_ptr<const core::Lines>& lines) const;

  const RequestContext& context_;
  Flow& flow_;
  const Plan& plan_;
  const ServedSuite& suite_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_EVALUATOR_H_
