#include "server/engine/estimate.h"

#include <chrono>
#include <cstdint>
#include <iterator>

#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/catalog.h"
#include "server/engine/plan.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"

namespace pairingd::server {
namespace {

// For a step that has never run. Too high a guess would have a new server
// refuse work that it could do.
constexpr Duration kUnknownCost = std::chrono::microseconds(50);

template <typename Job>
Duration Cost(const Step<Job>& step) {
  return step.queue().measured_cost().value_or(kUnknownCost);
}

// Nothing for a generator, and for a pairing, whose points have their own.
Duration ReadCost(const Source& source) {
  if (source.kind == Source::Kind::kEncoded) return Cost(source.steps->decode);
  if (source.kind == Source::Kind::kHash) return Cost(source.steps->hash);
  return {};
}

Duration TermCost(const Term& term, const ServedSuite& suite) {
  Duration cost = ReadCost(term.base);
  if (term.base.kind == Source::Kind::kPairing) {
    cost += ReadCost(term.g1) + ReadCost(term.g2) + Cost(suite.miller);
    if (!term.JoinsMillerLoop()) cost += Cost(suite.final_power);
  }
  if (term.scalar) {
    cost +=
        Cost((term.JoinsMillerLoop() ? term.g1 : term.base).steps->multiply);
  }
  return cost;
}

}  // namespace

Duration EstimateWork(const Plan& plan) {
  const GroupSteps& steps = *plan.steps;
  Duration work{};
  int64_t joined = 0;
  for (const Term& term : plan.terms) {
    work += TermCost(term, *plan.suite);
    joined += term.JoinsMillerLoop() ? 1 : 0;
  }
  if (joined > 0) work += Cost(plan.suite->final_power);
  if (plan.terms.size() > 1) {
    work += (std::ssize(plan.terms) - joined) * Cost(steps.sum);
  }

  if (plan.call == v1::Operation::kCheck) return work;
  if (plan.call != v1::Operation::kBlind) return work + Cost(steps.encode);
  const int64_t powers = std::ssize(plan.exponents);
  // The self-test makes no table, so that step may not have run yet.
  const bool tabled = powers >= steps.group->table_payoff() &&
                      steps.multiply_with_table.queue().measured_cost();
  return work +
         powers * (Cost(tabled ? steps.multiply_with_table : steps.multiply) +
                   Cost(steps.encode));
}

}  // namespace pairingd::server
