#include "server/engine/vartime/merging.h"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "core/group/public_scalar.h"
#include "core/group/scalar.h"
#include "core/suite/multi_scalar.h"
#include "core/suite/suite.h"
#include "server/base/clock.h"
#include "server/engine/arithmetic.h"
#include "server/engine/catalog.h"
#include "server/engine/context.h"
#include "server/engine/scheduler/task.h"
#include "server/engine/vartime/multiples.h"
#include "server/engine/vartime/public_terms.h"

namespace pairingd::server {
namespace {

using core::PublicScalar;

// The terms that have yet to be merged.
struct Cursor {
  std::span<const Weighted> sums;
  // In the first sum.
  size_t term = 0;
};

// At most kMaxMultiples terms, merged. Elements are the nodes of a graph, and
// pairs are its edges.
class Piece {
 public:
  Piece(const ServedSuite& suite, const GroupSteps& steps)
      : suite_(suite), steps_(steps), order_(suite.math->order()) {}

  // Takes a slice of the terms in `rest`, and returns whether it can take more.
  // The piece is ready once this returns false.
  bool Take(Cursor& rest) {
    const PublicScalar one = PublicScalar::Unit(order_);
    const size_t limit = taken_ + kSliceLength;
    while (!rest.sums.empty()) {
      const auto& [terms, weight] = rest.sums.front();
      if (rest.term == terms.size()) {
        rest = {rest.sums.subspan(1)};
      } else if (taken_ == kMaxMultiples) {
        break;
      } else if (taken_ == limit) {
        return true;
      } else {
        Add(terms[rest.term++], weight ? *weight : one);
        ++taken_;
      }
    }
    for (Edge& edge : edges_) Place(edge);
    return false;
  }

  size_t pairs() const { return pivots_.size(); }

  Duration Cost() const {
    Duration cost = CostOf(steps_, unpaired_);
    for (const Node* pivot : pivots_) {
      cost += suite_.miller.cost() + CostOf(Opposite(*pivot), pivot->partners);
    }
    return pivots_.empty() ? cost : cost + suite_.final_exponentiation.cost();
  }

  Task Compute(const Arithmetic& arithmetic, core::Element& out) const {
    core::Element parts[2];
    std::vector<Task> tasks;
    if (!pivots_.empty()) tasks.push_back(PairPivots(arithmetic, parts[0]));
    if (!unpaired_.empty()) {
      tasks.push_back(AddVartime(arithmetic, steps_, unpaired_,
                                 arithmetic.spare_lanes(),
                                 parts[tasks.size()]));
    }
    co_await All(tasks);
    co_await arithmetic.Add(steps_, std::span(parts, tasks.size()), out);
  }

 private:
  struct Node {
    const GroupSteps* steps;
    ElementRef ref;
    // How many edges it has.
    int64_t degree = 0;
    // If it is a pivot, the sum that it is paired with.
    std::vector<Multiple> partners = {};
  };

  struct Edge {
    Node* first;
    // Null if the term is not a pairing.
    Node* second;
    PublicScalar scalar = {};
  };

  Node* NodeOf(const GroupSteps& steps, ElementRef ref) {
    Node*& node = node_index_[{&steps, ref.element->words}];
    if (node == nullptr) node = &nodes_.emplace_back(&steps, ref);
    // Only the cache's copy can have precomputations.
    if (ref.entry != nullptr) node->ref = ref;
    return node;
  }

  void Add(const PublicTerm& term, const PublicScalar& weight) {
    const bool paired = term.second.element != nullptr;
    if (term.first.element->is_identity ||
        (paired && term.second.element->is_identity)) {
      return;
    }
    Node* const first = NodeOf(paired ? suite_.g1 : steps_, term.first);
    Node* const second = paired ? NodeOf(suite_.g2(), term.second) : nullptr;
    const auto [place, is_new] =
        edge_index_.try_emplace({first, second}, edges_.size());
    if (is_new) edges_.push_back({first, second});
    if (is_new && paired) {
      ++first->degree;
      ++second->degree;
    }
    PublicScalar& scalar = edges_[place->second].scalar;
    scalar = PublicScalar::MultiplyAdd(order_, term.scalar, weight, scalar);
  }

  // A pivot's edges share its Miller loop and a multi-scalar multiplication of
  // their other points. So a pair that shares nothing has its scalar in the
  // cheaper group.
  void Place(Edge& edge) {
    if (edge.scalar.is_zero()) return;
    if (edge.second == nullptr) {
      unpaired_.push_back({edge.first->ref, std::move(edge.scalar)});
      return;
    }
    const bool scaled = edge.scalar.AsUnit(order_) == 0;
    const auto cost_under = [&](const Node* pivot) {
      Duration cost = suite_.miller.cost();
      // Most scalars are weights, which have half the usual length.
      if (scaled) cost += VartimeCost(Opposite(*pivot), pivot->degree) / 2;
      // Between equals, a cached point stays as it is, and so keeps its lines.
      return std::pair(cost / pivot->degree, pivot->ref.entry == nullptr);
    };
    Node* pivot = edge.second;
    Node* partner = edge.first;
    if (cost_under(partner) < cost_under(pivot)) std::swap(pivot, partner);
    if (pivot->partners.empty()) pivots_.push_back(pivot);
    pivot->partners.push_back({partner->ref, std::move(edge.scalar)});
    ++partners_in_[IsInG2(*partner)];
  }

  bool IsInG2(const Node& node) const { return node.steps == &suite_.g2(); }
  const GroupSteps& Opposite(const Node& node) const {
    return IsInG2(node) ? suite_.g1 : suite_.g2();
  }

  Duration CostOf(const GroupSteps& steps,
                  std::span<const Multiple> multiples) const {
    int64_t halves = 0;
    for (const auto& [base, scalar] : multiples) {
      if (scalar.AsUnit(order_) != 0) continue;
      halves += core::IsShort(order_, steps.group->splitter(), scalar) ? 1 : 2;
    }
    if (halves == 0) return {};
    return VartimeCost(steps, multiples.size()) * halves /
           (2 * std::ssize(multiples));
  }

  Task PairPivots(const Arithmetic& arithmetic, core::Element& out) const {
    std::vector<core::Element> sums(pivots_.size());
    std::vector<PreparedPair> pairs(pivots_.size());
    const auto prepare = [&](size_t i) -> Task {
      const Node& pivot = *pivots_[i];
      const std::vector<Multiple>& partners = pivot.partners;
      const int unit =
          partners.size() == 1 ? partners.front().scalar.AsUnit(order_) : 0;
      const ElementRef other =
          unit != 0 ? partners.front().base : ElementRef{&sums[i]};
      if (unit == 0) {
        // The sums in one group share the lanes, in proportion to their terms.
        const GroupSteps& steps = Opposite(pivot);
        const size_t spread =
            DivideUp(arithmetic.spare_lanes() * partners.size(),
                     partners_in_[&steps == &suite_.g2()]);
        co_await AddVartime(arithmetic, steps, partners, spread, sums[i]);
      }
      const bool second = IsInG2(pivot);
      co_await arithmetic.Prepare(second ? other : pivot.ref,
                                  second ? pivot.ref : other,
                                  /*invert=*/unit < 0, pairs[i]);
    };
    co_await ForEach(pivots_.size(), arithmetic.context().window(), prepare);
    co_await arithmetic.MultiplyPairings(pairs, out);
  }

  const ServedSuite& suite_;
  const GroupSteps& steps_;
  const core::Order& order_;

  size_t taken_ = 0;
  std::deque<Node> nodes_;
  absl::flat_hash_map<std::pair<const GroupSteps*, absl::Span<const uint64_t>>,
                      Node*>
      node_index_;
  std::vector<Edge> edges_;
  absl::flat_hash_map<std::pair<const Node*, const Node*>, size_t> edge_index_;

  std::vector<const Node*> pivots_;
  // How many partners all the pivots have in G1, and in G2.
  size_t partners_in_[2] = {};
  std::vector<Multiple> unpaired_;
};

}  // namespace

Task AddMerged(const Arithmetic& arithmetic, const GroupSteps& steps,
               std::span<const Weighted> sums, core::Element& out,
               size_t* pairs) {
  std::vector<core::Element> parts;
  for (Cursor rest = {sums}; !rest.sums.empty();) {
    if (arithmetic.flow().cancelled()) co_return;
    Piece piece(arithmetic.suite(), steps);
    while (piece.Take(rest)) {
      if (!co_await arithmetic.Pause()) co_return;
    }
    if (pairs != nullptr) *pairs += piece.pairs();
    co_await piece.Compute(arithmetic, parts.emplace_back());
  }
  co_await arithmetic.Add(steps, parts, out);
}

Duration MergedCost(const ServedSuite& suite, std::span<const Weighted> sums) {
  Duration cost{};
  for (Cursor rest = {sums}; !rest.sums.empty();) {
    Piece piece(suite, suite.gt);
    while (piece.Take(rest)) continue;
    cost += piece.Cost();
  }
  return cost;
}

}  // namespace pairingd::server
