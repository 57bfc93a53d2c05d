#include "server/engine/vartime/public_terms.h"

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/log/absl_check.h"
#include "core/group/public_scalar.h"
#include "core/group/scalar.h"
#include "server/engine/context.h"
#include "server/engine/error.h"
#include "server/engine/evaluator.h"
#include "server/engine/plan.h"
#include "server/engine/point_sum.h"
#include "server/engine/scheduler/task.h"
#include "server/engine/vartime/multiples.h"

namespace pairingd::server {
namespace {

using core::PublicScalar;

// Returns the point of a pairing that is a sum to be *unfolded*, or null. Its
// members then become terms of their own, and it is never computed, so there is
// no telling whether it is the identity. A sum without scalars is cheaper as it
// is.
const SumOperand* Unfolded(const Plan& plan, const PairingOperand& pairing) {
  if (!plan.allow_identity) return nullptr;
  for (const Operand* point : {&pairing.g1(), &pairing.g2()}) {
    const SumOperand* const sum = point->AsSum();
    if (sum && sum->has_scalars() && sum->list().size() <= kMaxMultiples) {
      return sum;
    }
  }
  return nullptr;
}

PublicScalar SignedScalar(const core::Order& order, const Term& term) {
  PublicScalar sign = PublicScalar::Unit(order, term.negate);
  if (!term.scalar) return sign;
  return PublicScalar::MultiplyAdd(
      order, sign, PublicScalar::Declassify(order, *term.scalar));
}

}  // namespace

Task PublicTerms::Load(const Evaluator& evaluator,
                       std::optional<Error>& error) {
  const Plan& plan = evaluator.plan();
  ABSL_CHECK(plan.public_operands);
  absl::InlinedVector<const Operand*, 8> operands;
  for (const Term& term : plan.terms) {
    const PairingOperand* const pairing = term.UncachedPairing();
    if (pairing == nullptr) {
      operands.push_back(term.operand);
      continue;
    }
    const SumOperand* const sum = Unfolded(plan, *pairing);
    for (const Operand* point : {&pairing->g1(), &pairing->g2()}) {
      operands.push_back(point == sum ? &sum->list() : point);
    }
  }
  values_.resize(operands.size());
  co_await evaluator.LoadEach(
      operands.size(), evaluator.arithmetic().context().window(),
      [&](size_t i) { return evaluator.Load(*operands[i], values_[i]); });
  for (const Value& value : values_) {
    error = value.error;
    if (!evaluator.HasElement(value)) co_return;
  }

  const core::Order& order = plan.suite->math->order();
  terms_.reserve(plan.terms.size());
  const Value* next = values_.data();
  size_t next_pause = kMaxMultiples;
  for (const Term& term : plan.terms) {
    const PairingOperand* const pairing = term.UncachedPairing();
    const Value& first = *next++;
    const PublicTerm whole = {first.ref(),
                              pairing ? next++->ref() : ElementRef(),
                              SignedScalar(order, term)};
    const SumOperand* const sum = pairing ? Unfolded(plan, *pairing) : nullptr;
    if (sum == nullptr) {
      terms_.push_back(whole);
      continue;
    }
    if (terms_.size() >= next_pause) {
      next_pause += kMaxMultiples;
      if (!co_await evaluator.arithmetic().Pause()) co_return;
    }
    const bool in_g1 = sum == &pairing->g1();
    const auto& members = (in_g1 ? first : next[-1]).content().members;
    for (size_t i = 0; i < members.size(); ++i) {
      if (!sum->Includes(i)) continue;
      PublicTerm& part = terms_.emplace_back(whole);
      (in_g1 ? part.first : part.second) = {&members[i]};
      part.scalar = PublicScalar::MultiplyAdd(
          order, whole.scalar,
          PublicScalar::Declassify(order, sum->ScalarAt(i)));
    }
  }
}

}  // namespace pairingd::server
