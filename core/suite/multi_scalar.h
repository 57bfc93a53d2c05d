// Cuts a multi-scalar multiplication with public scalars into short jobs, which
// any lanes and any threads may run:
//
//   MultiScalarVartime method(order, group.splitter(), terms, options);
//   while (method.Prepare()) ...other work may run...
//   ...run SumBucketsVartime on method.buckets()...
//   std::vector<InterleaveJob> shares = method.Interleave();
//   ...run InterleaveVartime on those, and add up their results...
//
// Scalars are split along the endomorphism, and the parts are cut into signed
// windows. Zero digits cost nothing, so short scalars are cheap. With few
// terms, the windows are interleaved (Straus, 1964). With many, each window of
// each part is first summed by buckets (Pippenger, 1976), and those sums are
// interleaved. MultiplyAndSum in testing/steps.h is the plain reference.

#ifndef PAIRINGD_CORE_SUITE_MULTI_SCALAR_H_
#define PAIRINGD_CORE_SUITE_MULTI_SCALAR_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/group/public_digits.h"
#include "core/group/public_scalar.h"
#include "core/group/scalar.h"
#include "core/group/splitter.h"
#include "core/suite/suite.h"

namespace pairingd::core {

// Whether the parts of `k` have at most three quarters of the usual bits.
bool IsShort(const Order& order, const Splitter& splitter,
             const PublicScalar& k);

class MultiScalarVartime {
 public:
  struct Term {
    const Element* element;
    const PublicScalar* scalar;
  };

  enum class Method { kCheapest, kBuckets, kInterleaving };

  struct Options {
    // How many lanes would otherwise be idle, and may share the interleaving.
    size_t spread = 1;
    // About the most additions in one job, besides its doublings.
    size_t max_additions = 1024;
    Method method = Method::kCheapest;
  };

  // `terms` must outlive this object, and their elements the jobs.
  MultiScalarVartime(const Order& order, const Splitter& splitter,
                     std::span<const Term> terms, const Options& options);
  MultiScalarVartime(const MultiScalarVartime&) = delete;
  ~MultiScalarVartime();

  // Does a short stretch of the work on the scalars, or returns false if none
  // is left.
  bool Prepare();
  // Call this once all is prepared. It is empty if buckets would not pay.
  std::vector<BucketJob>& buckets() { return buckets_; }
  // Call this once the buckets have run. The jobs borrow from this object.
  std::vector<InterleaveJob> Interleave() const;

 private:
  class SplitScalars;

  // Takes some terms from `unsplit_`.
  void SplitSome();
  // Once all are split, lists the digits or else the windows to sort.
  void ChooseMethod();
  void SortWindow();
  // Returns the width of a window of buckets, or 0 for interleaving alone.
  int ChooseWidth(const SplitScalars& scalars) const;
  // Cuts one window's sorted terms into jobs.
  void AddBucketJobs(std::span<const BucketSum::Term> window, int part,
                     int shift);
  size_t CountInterleaveJobs(size_t bases, size_t digits) const;
  // Rounds up to whole sets of the spare lanes.
  size_t FillLanes(size_t jobs) const;

  const Options options_;
  const std::unique_ptr<SplitScalars> scalars_;
  std::span<const Term> unsplit_;
  // The width of a window of buckets, and how many are yet to be sorted.
  int width_ = 0;
  int unsorted_ = 0;
  // What is to be interleaved: the terms' elements, or else the results of
  // `buckets_`, which have one digit each. Digits are sorted by falling shift.
  std::vector<const Element*> bases_;
  std::vector<InterleavedSum::Digit> digits_;
  std::vector<BucketSum::Term> sorted_;
  std::vector<BucketJob> buckets_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_MULTI_SCALAR_H_
