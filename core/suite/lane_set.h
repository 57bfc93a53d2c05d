// Jobs that run side by side, one in each lane of a field.

#ifndef PAIRINGD_CORE_SUITE_LANE_SET_H_
#define PAIRINGD_CORE_SUITE_LANE_SET_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "core/algebra/field.h"
#include "core/base/lanes.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/suite/suite.h"

namespace pairingd::core {

// From one job to as many as `F` has lanes. Spare lanes read the last job's
// operands, and their results are dropped.
template <Field F, typename Job>
class LaneSet {
 public:
  explicit LaneSet(Jobs<Job> jobs) : jobs_(jobs) {}

  int size() const { return jobs_.size(); }
  Job& operator[](int lane) const { return *jobs_[std::min(lane, size() - 1)]; }

  // Each lane's `pointer_of(job)`.
  template <typename Function>
  auto Pointers(Function pointer_of) const {
    using Pointer = std::invoke_result_t<Function, Job&>;
    LanePointers<std::remove_pointer_t<Pointer>, F::kLanes> pointers;
    for (int lane = 0; lane < F::kLanes; ++lane) {
      pointers.lane[lane] = pointer_of((*this)[lane]);
    }
    return pointers;
  }

  // Each lane's `predicate(job)`.
  template <typename Function>
  Mask Where(Function predicate) const {
    Mask mask;
    for (int lane = 0; lane < F::kLanes; ++lane) {
      mask |= Mask::InLane(lane, predicate((*this)[lane]));
    }
    return mask;
  }

  // Each lane's `element_of(job)`, a reference to an Element of the group `G`.
  template <typename G, typename Function>
  typename G::Affine Load(Function element_of) const {
    return G::Load(
        Pointers([&](const Job& job) { return element_of(job).words.data(); }),
        Where([&](const Job& job) { return element_of(job).is_identity; }));
  }

  // Makes each job's `out` `words` long, and returns where they start.
  WordsOut<F> Allocate(size_t words, Mask identity) const {
    if (size() < F::kLanes) dropped_.resize(words);
    auto out = WordsOut<F>::Broadcast(dropped_.data());
    for (int lane = 0; lane < size(); ++lane) {
      auto& result = jobs_[lane]->out;
      result.words.resize(words);
      result.is_identity = identity.Declassify(lane);
      out.lane[lane] = result.words.data();
    }
    return out;
  }

  // Sets each job's `out`.
  template <typename G>
  void Store(const typename G::Affine& element) const {
    G::Store(element, Allocate(G::kWords, element.identity));
  }

 private:
  Jobs<Job> jobs_;
  mutable SecretVector<uint64_t> dropped_;
};

// Calls `run` with LaneSets that together hold `jobs`.
template <Field F, typename Job, typename Function>
void ForEachLaneSet(Jobs<Job> jobs, Function run) {
  for (size_t first = 0; first < jobs.size(); first += F::kLanes) {
    run(LaneSet<F, Job>(
        jobs.subspan(first, std::min<size_t>(F::kLanes, jobs.size() - first))));
  }
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_LANE_SET_H_
