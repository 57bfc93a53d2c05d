// Verifies a request's public checks on one suite together.
//
// A check holds if its terms add up to zero in the target group. Each check
// gets a random weight, and one merged sum tests them all. If that is not zero,
// the false ones are searched for.

#ifndef PAIRINGD_SERVER_ENGINE_VARTIME_CHECK_SET_H_
#define PAIRINGD_SERVER_ENGINE_VARTIME_CHECK_SET_H_

#include <cstddef>
#include <deque>
#include <span>
#include <vector>

#include "core/group/public_scalar.h"
#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/arithmetic.h"
#include "server/engine/catalog.h"
#include "server/engine/context.h"
#include "server/engine/scheduler/task.h"
#include "server/engine/vartime/merging.h"
#include "server/engine/vartime/public_terms.h"

namespace pairingd::server {

class CheckSet {
 public:
  // With `always_combine`, it does not ask whether combining pays.
  CheckSet(const RequestContext& context, const ServedSuite& suite,
           bool always_combine)
      : together_(context, suite, /*alone=*/true),
        apart_(context, suite, /*alone=*/false),
        always_combine_(always_combine) {}

  // The arguments must outlive the set.
  void Add(std::span<const PublicTerm> terms, v1::CheckResponse& response);

  // Sets each response's verdict, unless the request is cancelled.
  Task Verify();

  // What Verify did.
  size_t combined() const { return combined_ ? checks_.size() : 0; }
  bool searched() const { return searched_; }

 private:
  // Consecutive members of `checks_`.
  using Checks = std::span<const Weighted>;

  // How far a search has come.
  struct Depth {
    // The weighted sums that have held these checks.
    int tests = 1;
    // How many times both halves were false.
    int forks = 0;
  };

  bool CombiningPays(Checks checks) const;
  // Decides `checks`, whose weighted sum is `sum`.
  Task Search(Checks checks, const core::Element& sum, Depth depth);
  // Verifies a few of them, evenly spaced.
  Task Probe(Checks checks);
  // Judges by the verdicts so far.
  bool ManyAreFalse(Checks checks) const;
  // Verifies every `stride`th check with no weight.
  Task OneByOne(Checks checks, size_t stride = 1);
  v1::CheckResponse& ResponseOf(const Weighted& check) const {
    return *responses_[&check - checks_.data()];
  }

  const Arithmetic together_;
  const Arithmetic apart_;
  const bool always_combine_;
  std::vector<Weighted> checks_;
  std::vector<v1::CheckResponse*> responses_;
  // Those of each slice of `checks_`.
  std::deque<std::vector<core::PublicScalar>> weights_;
  bool combined_ = false;
  bool searched_ = false;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_VARTIME_CHECK_SET_H_
