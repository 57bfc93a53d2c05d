#include "server/engine/point_sum.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/group/public_scalar.h"
#include "core/group/scalar.h"
#include "core/suite/suite.h"
#include "server/base/clock.h"
#include "server/engine/arithmetic.h"
#include "server/engine/cache/key.h"
#include "server/engine/context.h"
#include "server/engine/evaluator.h"
#include "server/engine/plan.h"
#include "server/engine/scheduler/task.h"
#include "server/engine/vartime/multiples.h"

namespace pairingd::server {

void ListOperand::AddToKey(KeyBuilder& key) const {
  key.Add("list").Add(static_cast<uint32_t>(form_.encoding)).Add(key_field_);
}

Duration ListOperand::Cost() const {
  return static_cast<int64_t>(size()) * steps().decode.cost();
}

Task ListOperand::Compute(const Evaluator& evaluator, Value& out) const {
  std::vector<core::Element>& members = out.own.members;
  members.resize(size());
  std::atomic<size_t> first_bad = size();
  const auto load = [&](size_t i) -> Task {
    if (i > first_bad) co_return;
    Value member;
    co_await LoadMember(evaluator, i, member);
    if (evaluator.HasElement(member)) {
      members[i] = member.element();
      co_return;
    }
    size_t least = first_bad;
    while (i < least && !first_bad.compare_exchange_weak(least, i)) {
    }
  };
  const size_t window =
      std::min(evaluator.arithmetic().context().window(), open_members());
  co_await evaluator.LoadEach(size(), window, load);
  out.own.has_identity =
      std::ranges::any_of(members, &core::Element::is_identity);
  if (first_bad == size()) co_return;
  Value bad;
  co_await LoadMember(evaluator, first_bad, bad);
  out.error = std::move(bad.error);
}

Task ListOperand::LoadMember(const Evaluator& evaluator, size_t index,
                             Value& out) const {
  Path path = properties().path;
  path.index = index;
  const EncodedOperand member({steps(), path, properties().kept},
                              bytes_.substr(index * form_.bytes, form_.bytes),
                              form_);
  co_await evaluator.Load(member, out);
}

bool SumOperand::Includes(size_t index) const {
  return coefficients_.include.empty() ||
         (coefficients_.include[index / 8] >> (index % 8) & 1) != 0;
}

core::Scalar SumOperand::ScalarAt(size_t index) const {
  const size_t bytes = order_.bytes();
  core::Scalar scalar;
  order_.Parse(coefficients_.scalars.substr(index * bytes, bytes),
               coefficients_.may_be_unreduced, &scalar);
  return scalar;
}

void SumOperand::AddToKey(KeyBuilder& key) const {
  key.Add("sum").Add(coefficients_.scalars).Add(coefficients_.include);
  list_.AddToKey(key);
}

Duration SumOperand::Cost() const {
  int64_t terms = coefficients_.include.empty() ? list_.size() : 0;
  for (const uint8_t byte : coefficients_.include) terms += std::popcount(byte);
  Duration cost = list_.Cost() + terms * steps().sum.cost();
  if (!has_scalars()) return cost;
  return cost + (coefficients_.are_public ? VartimeCost(steps(), terms)
                                          : terms * steps().multiply.cost());
}

Task SumOperand::Compute(const Evaluator& evaluator, Value& out) const {
  Value list;
  co_await evaluator.Load(list_, list);
  out.error = list.error;
  if (!evaluator.HasElement(out)) co_return;
  out.own.has_identity = list.content().has_identity;
  const Members members = list.content().members;
  const Arithmetic& arithmetic = evaluator.arithmetic();
  std::vector<size_t> indices;
  for (size_t i = 0; i < members.size(); ++i) {
    if (Includes(i)) indices.push_back(i);
  }

  if (!has_scalars()) {
    std::vector<core::SumJob::Term> terms;
    terms.reserve(indices.size());
    for (const size_t i : indices) terms.push_back({&members[i]});
    co_await arithmetic.Add(steps(), terms, out.own.element);
    co_return;
  }
  // One public piece makes enough jobs for all the workers.
  const bool is_public = coefficients_.are_public;
  const size_t length = is_public ? kMaxMultiples : kSliceLength;
  std::vector<core::Element> pieces(DivideUp(indices.size(), length));
  co_await ForEach(
      pieces.size(),
      is_public ? 1 : arithmetic.context().scheduler.workers() + 1,
      [&](size_t i) {
        const Indices piece = Slice(indices, i, length);
        return is_public ? SumPublic(evaluator, members, piece, pieces[i])
                         : SumSecret(evaluator, members, piece, pieces[i]);
      });
  co_await arithmetic.Add(steps(), pieces, out.own.element);
}

Task SumOperand::SumSecret(const Evaluator& evaluator, Members members,
                           Indices indices, core::Element& out) const {
  if (evaluator.flow().cancelled()) co_return;
  std::vector<core::Scalar> scalars(indices.size());
  std::vector<core::MultiplyJob> jobs(indices.size());
  std::vector<core::SumJob::Term> multiples(indices.size());
  for (size_t i = 0; i < indices.size(); ++i) {
    scalars[i] = ScalarAt(indices[i]);
    jobs[i] = {.base = &members[indices[i]], .scalar = &scalars[i]};
    multiples[i] = {&jobs[i].out};
  }
  if (!co_await steps().multiply.Run(evaluator.flow(), jobs)) co_return;
  co_await evaluator.arithmetic().Add(steps(), multiples, out);
}

Task SumOperand::SumPublic(const Evaluator& evaluator, Members members,
                           Indices indices, core::Element& out) const {
  if (evaluator.flow().cancelled()) co_return;
  std::vector<Multiple> multiples;
  multiples.reserve(indices.size());
  for (const size_t i : indices) {
    multiples.push_back(
        {{&members[i]}, core::PublicScalar::Declassify(order_, ScalarAt(i))});
  }
  const Arithmetic& arithmetic = evaluator.arithmetic();
  co_await AddVartime(arithmetic, steps(), multiples, arithmetic.spare_lanes(),
                      out);
}

}  // namespace pairingd::server
