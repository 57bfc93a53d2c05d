// A Suite's steps on lists of plain values, for tests and benchmarks.

#ifndef PAIRINGD_CORE_SUITE_TESTING_STEPS_H_
#define PAIRINGD_CORE_SUITE_TESTING_STEPS_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/encoding.h"
#include "core/group/scalar.h"
#include "core/suite/multi_scalar.h"
#include "core/suite/suite.h"

namespace pairingd::core {

// Runs `step`, a member of `owner`, on all of `jobs` at once.
template <typename Owner, typename Interface, typename Job>
void RunStep(const Owner& owner, void (Interface::*step)(Jobs<Job>) const,
             std::vector<Job>& jobs) {
  std::vector<Job*> pointers;
  pointers.reserve(jobs.size());
  for (Job& job : jobs) pointers.push_back(&job);
  (owner.*step)(pointers);
}

// The same, returning each job's `out`.
template <typename Owner, typename Interface, typename Job>
auto Results(const Owner& owner, void (Interface::*step)(Jobs<Job>) const,
             std::vector<Job> jobs) {
  RunStep(owner, step, jobs);
  std::vector<decltype(Job::out)> results;
  results.reserve(jobs.size());
  for (Job& job : jobs) results.push_back(std::move(job.out));
  return results;
}

// Reduces `bytes`, whose length must be legal.
Scalar ScalarOf(const Suite& suite, std::string_view bytes);

// The rest use the group's default encoding where they take none. Decoding
// dies on a refusal.
std::vector<Element> DecodeAll(const Group& group,
                               const std::vector<std::string>& strings);
std::vector<Element> DecodeAll(const Group& group,
                               const std::vector<std::string>& strings,
                               Encoding encoding);
std::vector<std::string> EncodeAll(const Group& group,
                                   const std::vector<Element>& elements);
std::vector<std::string> EncodeAll(const Group& group,
                                   const std::vector<Element>& elements,
                                   Encoding encoding);

// scalars[i] times bases[i], through tables[i] if there are tables.
std::vector<Element> MultiplyAll(const Group& group,
                                 const std::vector<Element>& bases,
                                 const std::vector<Scalar>& scalars,
                                 const std::vector<Table>& tables = {});
std::vector<Table> TabulateAll(const Group& group,
                               const std::vector<Element>& bases);

// The sum of scalars[i] times bases[i], plainly: the reference for the next.
Element MultiplyAndSum(const Group& group, const std::vector<Element>& bases,
                       const std::vector<Scalar>& scalars);
// The same by MultiScalarVartime.
Element SumVartime(const Suite& suite, const Group& group,
                   const std::vector<Element>& bases,
                   const std::vector<Scalar>& scalars,
                   const MultiScalarVartime::Options& options);

// The value of each product of pairings.
std::vector<Element> PairAll(const Suite& suite, std::vector<MillerJob> jobs);
// e(p[i], q[i]).
std::vector<Element> PairAll(const Suite& suite, const std::vector<Element>& p,
                             const std::vector<Element>& q);

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_TESTING_STEPS_H_
