#include "server/engine/plan.h"

#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/encoding.h"
#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/base/clock.h"
#include "server/engine/cache/key.h"
#include "server/engine/context.h"
#include "server/engine/error.h"
#include "server/engine/evaluator.h"
#include "server/engine/scheduler/task.h"
#include "server/engine/vartime/multiples.h"

namespace pairingd::server {

std::string Path::ToString() const {
  if (parent == nullptr) return "";
  std::string text = parent->ToString();
  absl::StrAppend(&text, text.empty() ? "" : ".", name);
  if (index >= 0) absl::StrAppend(&text, "[", index, "]");
  return text;
}

CacheKey Operand::Key(std::string_view caller) const {
  KeyBuilder key;
  AddToKey(key.Add(caller).Add(steps().name));
  return key.Finish();
}

Error Operand::Refusal(Reason reason, std::string_view detail) const {
  return {reason, properties_.path.ToString(), std::string(detail)};
}

void EncodedOperand::AddToKey(KeyBuilder& key) const {
  key.Add("encoded").Add(static_cast<uint32_t>(form_.encoding)).Add(bytes_);
}

Task EncodedOperand::Compute(const Evaluator& evaluator, Value& out) const {
  core::DecodeJob job = {.bytes = bytes_, .encoding = form_.encoding};
  if (!co_await steps().decode.Run(evaluator.flow(), job)) co_return;
  if (job.verdict == core::Verdict::kOk) {
    out.own.element = std::move(job.out);
  } else {
    out.error = Explain(job.verdict);
  }
}

Error EncodedOperand::Explain(core::Verdict verdict) const {
  using enum Reason;
  const bool point = steps().points != nullptr;
  switch (verdict) {
    case core::Verdict::kWrongLength:
      return Refusal(kWrongLength, absl::StrCat("has ", bytes_.size(),
                                                " bytes, but its encoding has ",
                                                form_.bytes));
    case core::Verdict::kNotOnCurve:
      return Refusal(kPointNotOnCurve, "is not on the curve");
    case core::Verdict::kNotInSubgroup:
      return Refusal(point ? kPointNotInSubgroup : kValueNotInSubgroup,
                     "is not in the subgroup of prime order");
    default:
      return Refusal(point ? kPointMalformed : kValueMalformed,
                     "is not a canonical string of its encoding");
  }
}

void HashOperand::AddToKey(KeyBuilder& key) const {
  key.Add("hash").Add(static_cast<uint32_t>(function_)).Add(message_).Add(dst_);
}

Task HashOperand::Compute(const Evaluator& evaluator, Value& out) const {
  core::HashJob job = {.message = message_, .dst = dst_, .function = function_};
  if (co_await steps().hash.Run(evaluator.flow(), job)) {
    out.own.element = std::move(job.out);
  }
}

Task GeneratorOperand::Compute(const Evaluator& /*evaluator*/,
                               Value& out) const {
  out.own.element = steps().points->generator();
  co_return;
}

void PairingOperand::AddToKey(KeyBuilder& key) const {
  key.Add("pairing");
  g1_.AddToKey(key);
  g2_.AddToKey(key);
}

Duration PairingOperand::Cost() const {
  return MillerLoopCost() + suite_.final_exponentiation.cost();
}

Duration PairingOperand::MillerLoopCost() const {
  return g1_.Cost() + g2_.Cost() + suite_.miller.cost();
}

Task PairingOperand::Compute(const Evaluator& evaluator, Value& out) const {
  return evaluator.Pair(*this, out);
}

Duration Plan::Cost() const {
  Duration cost{};
  bool has_miller_loop = false;
  int64_t multiples = 0;
  for (const Term& term : terms) {
    if (const PairingOperand* const pairing = term.UncachedPairing()) {
      has_miller_loop = true;
      cost += pairing->MillerLoopCost();
      if (term.scalar) cost += pairing->g1().steps().multiply.cost();
    } else {
      cost += term.operand->Cost();
      if (term.scalar) ++multiples;
      if (terms.size() > 1) cost += steps->sum.cost();
    }
  }
  cost += public_operands ? VartimeCost(*steps, multiples)
                          : multiples * steps->multiply.cost();
  if (has_miller_loop) cost += suite->final_exponentiation.cost();

  if (call == v1::Operation::kCheck) return cost;
  if (call != v1::Operation::kBlind) return cost + steps->encode.cost();
  const int64_t powers = std::ssize(exponents);
  // The self-test makes no table, so that step may not have been timed yet.
  const bool tabled = powers >= steps->group->table_payoff() &&
                      steps->multiply_with_table.queue().measured_cost();
  const auto& multiply = tabled ? steps->multiply_with_table : steps->multiply;
  return cost + powers * (multiply.cost() + steps->encode.cost());
}

}  // namespace pairingd::server
