// Constant-time arithmetic on elements, as jobs of a suitable length, and with
// the cache's tables and lines where they pay.
//
// If the request is cancelled, a task ends early and its output means nothing.

#ifndef PAIRINGD_SERVER_ENGINE_ARITHMETIC_H_
#define PAIRINGD_SERVER_ENGINE_ARITHMETIC_H_

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/base/slices.h"
#include "core/group/scalar.h"
#include "core/suite/suite.h"
#include "server/engine/catalog.h"
#include "server/engine/context.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {

using core::DivideUp;

// Long lists of terms and exponents are worked through in slices, a few at a
// time. That bounds their memory, and the length of any one job.
inline constexpr size_t kSliceLength = 256;

template <typename List>
auto Slice(List& list, size_t index, size_t length = kSliceLength) {
  const auto rest = std::span(list).subspan(index * length);
  return rest.first(std::min(rest.size(), length));
}

// The inputs of a Miller loop, with the lines that they borrow.
struct PreparedPair {
  core::MillerJob::Pair pair = {};
  std::shared_ptr<const core::Lines> lines;
};

class Arithmetic {
 public:
  // With `alone`, work is spread over lanes that would otherwise be empty.
  Arithmetic(const RequestContext& context, const ServedSuite& suite,
             bool alone)
      : context_(context), suite_(suite), alone_(alone) {}

  const RequestContext& context() const { return context_; }
  const ServedSuite& suite() const { return suite_; }
  Flow& flow() const { return context_.flow; }
  // How many lanes one piece of work may spread over.
  size_t spare_lanes() const { return alone_ ? suite_.math->lanes() : 1; }

  // Lets more urgent jobs run. Yields false if the request is cancelled.
  auto Pause() const {
    static PauseJob nothing;
    return suite_.pause.Run(flow(), nothing);
  }

  Task Add(const GroupSteps& steps, std::span<const core::SumJob::Term> terms,
           core::Element& out) const;
  Task Add(const GroupSteps& steps, std::span<const core::Element> elements,
           core::Element& out) const;

  // `peers` is how many multiplications the caller runs side by side, this one
  // included.
  Task Multiply(const GroupSteps& steps, ElementRef base,
                const core::Scalar& scalar, size_t peers,
                core::Element& out) const;
  // Gets a table from the cache, or builds one if that will pay, for `uses` of
  // the `peers`. Otherwise it leaves `table` null.
  Task FindTable(const GroupSteps& steps, ElementRef base, size_t uses,
                 size_t peers, std::shared_ptr<const core::Table>& table) const;

  // Whether it is the first point whose lines Prepare would use.
  bool UsesLinesOfG1(ElementRef g1, ElementRef g2) const;
  Task Prepare(ElementRef g1, ElementRef g2, bool invert,
               PreparedPair& out) const;
  // Computes the product of the pairings, of which there is at least one.
  Task MultiplyPairings(std::span<const PreparedPair> pairs,
                        core::Element& out) const;

 private:
  bool MayHaveLines(const GroupSteps& steps, ElementRef point) const {
    return point.entry != nullptr && steps.points == suite_.math->lines_group();
  }

  const RequestContext& context_;
  const ServedSuite& suite_;
  const bool alone_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_ARITHMETIC_H_
