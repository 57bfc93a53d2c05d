#include "core/suite/two_fields.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/base/encoding.h"
#include "core/base/fast_path.h"
#include "core/base/hash_function.h"
#include "core/group/scalar.h"
#include "core/group/splitter.h"
#include "core/suite/suite.h"

namespace pairingd::core {

namespace {

struct Router {
  // The jobs of a step's last set of lanes, if there are at most `crossover`.
  template <typename Job>
  Jobs<Job> Leftover(Jobs<Job> jobs, size_t crossover) const {
    if (jobs.empty()) return jobs;
    const size_t count = (jobs.size() - 1) % lanes.suite->lanes() + 1;
    return jobs.last(count <= crossover ? count : 0);
  }

  // Runs `step` of `on_scalar` for `few`, which are the last of `jobs`, and of
  // `on_lanes` for the others. `convert` points a copy of a job at operands of
  // the scalar field.
  template <typename Owner, typename Interface, typename Job, typename Convert>
  void Run(const Owner& on_lanes, const Owner& on_scalar,
           void (Interface::*step)(Jobs<Job>) const, Jobs<Job> jobs,
           Jobs<Job> few, Convert convert) const {
    if (few.size() < jobs.size()) {
      (on_lanes.*step)(jobs.first(jobs.size() - few.size()));
    }
    for (Job* job : few) {
      NoteFastPath(FastPath::kScalarField);
      Job copy = *job;
      convert(copy);
      (on_scalar.*step)({{&copy}});
      if constexpr (!std::is_same_v<Job, EncodeJob> &&
                    !std::is_same_v<Job, LinesJob>) {
        lanes.import(copy.out.words);
      }
      job->out = std::move(copy.out);
      if constexpr (std::is_same_v<Job, DecodeJob>) job->verdict = copy.verdict;
    }
  }

  // The scalar field's form of `operand`, which lasts as long as `copies`.
  template <typename T>
  const T* Export(const T* operand, std::list<T>& copies) const {
    scalar.import(copies.emplace_back(*operand).words);
    return &copies.back();
  }

  Side lanes, scalar;
  Crossovers crossovers;
};

template <typename Interface>
class RoutedGroup : public Interface {
 public:
  RoutedGroup(const Router& router, const Interface& lanes,
              const Interface& scalar, const Crossovers::OfGroup& crossovers)
      : router_(router),
        lanes_(lanes),
        scalar_(scalar),
        crossovers_(crossovers) {}

  std::span<const EncodingSize> encodings() const override {
    return lanes_.encodings();
  }
  size_t element_words() const override { return lanes_.element_words(); }
  size_t table_bytes() const override { return lanes_.table_bytes(); }
  int table_payoff() const override { return lanes_.table_payoff(); }
  const Splitter& splitter() const override { return lanes_.splitter(); }

  void Tabulate(Jobs<TabulateJob> jobs) const override {
    lanes_.Tabulate(jobs);
  }
  void SumBucketsVartime(Jobs<BucketJob> jobs) const override {
    lanes_.SumBucketsVartime(jobs);
  }
  void InterleaveVartime(Jobs<InterleaveJob> jobs) const override {
    std::list<Element> bases;
    router_.Run(lanes_, scalar_, &Group::InterleaveVartime, jobs,
                router_.Leftover(jobs, crossovers_.interleave),
                [&](InterleaveJob& job) {
                  for (const uint64_t*& base : job.sum.bases) {
                    const Element element = {{base, base + element_words()}};
                    base = router_.Export(&element, bases)->words.data();
                  }
                });
  }

  void Decode(Jobs<DecodeJob> jobs) const override {
    router_.Run(lanes_, scalar_, &Group::Decode, jobs,
                router_.Leftover(jobs, crossovers_.decode), [](DecodeJob&) {});
  }

  void Encode(Jobs<EncodeJob> jobs) const override {
    std::list<Element> elements;
    router_.Run(lanes_, scalar_, &Group::Encode, jobs,
                router_.Leftover(jobs, crossovers_.encode),
                [&](EncodeJob& job) {
                  job.element = router_.Export(job.element, elements);
                });
  }

  void Sum(Jobs<SumJob> jobs) const override {
    std::list<Element> elements;
    Jobs<SumJob> few = router_.Leftover(jobs, 1);
    if (few.empty() || few[0]->terms.size() > crossovers_.sum_terms) few = {};
    router_.Run(lanes_, scalar_, &Group::Sum, jobs, few, [&](SumJob& job) {
      for (SumJob::Term& term : job.terms) {
        term.element = router_.Export(term.element, elements);
      }
    });
  }

  void Multiply(Jobs<MultiplyJob> jobs) const override {
    // Jobs with a table and jobs without never share a set of lanes.
    std::vector<MultiplyJob*> sorted(jobs.begin(), jobs.end());
    const Jobs<MultiplyJob> without =
        std::ranges::partition(sorted, &MultiplyJob::table);
    std::list<Element> bases;
    router_.Run(
        lanes_, scalar_, &Group::Multiply, Jobs<MultiplyJob>(sorted),
        router_.Leftover(without, crossovers_.multiply),
        [&](MultiplyJob& job) { job.base = router_.Export(job.base, bases); });
  }

 protected:
  const Router& router_;
  const Interface& lanes_;
  const Interface& scalar_;
  const Crossovers::OfGroup& crossovers_;
};

class RoutedPoints final : public RoutedGroup<PointGroup> {
 public:
  using RoutedGroup::RoutedGroup;

  const Element& generator() const override { return lanes_.generator(); }
  std::span<const HashFunction> hash_functions() const override {
    return lanes_.hash_functions();
  }
  bool hashes_in_variable_time() const override {
    return lanes_.hashes_in_variable_time();
  }

  void Hash(Jobs<HashJob> jobs) const override {
    router_.Run(lanes_, scalar_, &PointGroup::Hash, jobs,
                router_.Leftover(jobs, crossovers_.hash), [](HashJob&) {});
  }
};

class TwoFieldSuite final : public Suite {
 public:
  explicit TwoFieldSuite(Router router) : router_(std::move(router)) {
    std::list<Element> copies;
    ABSL_CHECK(router_.Export(&lanes_.g2().generator(), copies)->words ==
               scalar_.g2().generator().words);
    ABSL_CHECK_EQ(lanes_.lines_bytes(), scalar_.lines_bytes());
  }

  int lanes() const override { return lanes_.lanes(); }
  const Order& order() const override { return lanes_.order(); }

  const PointGroup& g1() const override { return g1_; }
  const PointGroup& g2() const override {
    return lanes_.symmetric() ? g1_ : g2_;
  }
  const Group& gt() const override { return gt_; }

  const PointGroup* lines_group() const override {
    if (lanes_.lines_group() == nullptr) return nullptr;
    return lanes_.lines_group() == &lanes_.g2() ? &g2() : &g1();
  }
  size_t lines_bytes() const override { return lanes_.lines_bytes(); }
  void PrepareLines(Jobs<LinesJob> jobs) const override {
    std::list<Element> points;
    router_.Run(
        lanes_, scalar_, &Suite::PrepareLines, jobs,
        router_.Leftover(jobs, router_.crossovers.lines),
        [&](LinesJob& job) { job.point = router_.Export(job.point, points); });
  }

  // Lanes hold pairs rather than jobs, so the whole step goes one way.
  void MillerLoop(Jobs<MillerJob> jobs) const override {
    size_t pairs = 0;
    for (const MillerJob* job : jobs) pairs += job->pairs.size();
    const bool few = 0 < pairs && pairs <= router_.crossovers.miller_pairs;
    std::list<Element> points;
    router_.Run(lanes_, scalar_, &Suite::MillerLoop, jobs,
                few ? jobs : Jobs<MillerJob>(), [&](MillerJob& job) {
                  for (MillerJob::Pair& pair : job.pairs) {
                    pair.g1 = router_.Export(pair.g1, points);
                    pair.g2 = router_.Export(pair.g2, points);
                  }
                });
  }

  void FinalExponentiation(Jobs<FinalExponentiationJob> jobs) const override {
    std::list<MillerValue> values;
    router_.Run(lanes_, scalar_, &Suite::FinalExponentiation, jobs,
                router_.Leftover(jobs, router_.crossovers.final_exponentiation),
                [&](FinalExponentiationJob& job) {
                  for (const MillerValue*& factor : job.factors) {
                    factor = router_.Export(factor, values);
                  }
                });
  }

 private:
  const Router router_;
  const Suite& lanes_ = *router_.lanes.suite;
  const Suite& scalar_ = *router_.scalar.suite;
  const RoutedPoints g1_{router_, lanes_.g1(), scalar_.g1(),
                         router_.crossovers.g1};
  const RoutedPoints g2_{router_, lanes_.g2(), scalar_.g2(),
                         router_.crossovers.g2};
  const RoutedGroup<Group> gt_{router_, lanes_.gt(), scalar_.gt(),
                               router_.crossovers.gt};
};

}  // namespace

std::unique_ptr<Suite> JoinSides(Side lanes, Side scalar,
                                 const Crossovers& crossovers) {
  return std::make_unique<TwoFieldSuite>(
      Router{std::move(lanes), std::move(scalar), crossovers});
}

}  // namespace pairingd::core
