#include "server/engine/vartime/check_set.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/base/clock.h"
#include "server/engine/arithmetic.h"
#include "server/engine/catalog.h"
#include "server/engine/scheduler/task.h"
#include "server/engine/vartime/merging.h"
#include "server/engine/vartime/public_terms.h"

namespace pairingd::server {
namespace {

// Whether combining pays is judged from this many checks, each cut short to
// that many terms.
constexpr size_t kSampleChecks = 8;
constexpr size_t kSampleTerms = 32;

// When both halves are false, this many *probes* are verified to see whether
// many are. After kMaxForks times they are taken to be, which keeps a search
// linear.
constexpr size_t kProbes = 8;
constexpr int kMaxForks = 2;

// With this many checks, and as many pairs after merging, the probes cost far
// less than a half does, and so go first.
constexpr size_t kProbeFirst = 12 * kProbes;

}  // namespace

void CheckSet::Add(std::span<const PublicTerm> terms,
                   v1::CheckResponse& response) {
  checks_.push_back({terms});
  responses_.push_back(&response);
}

Task CheckSet::Verify() {
  const ServedSuite& suite = together_.suite();
  for (size_t slice = 0; slice * kSliceLength < checks_.size(); ++slice) {
    if (slice > 0 && !co_await together_.Pause()) co_return;
    const std::span<Weighted> checks = Slice(checks_, slice);
    const auto& drawn =
        weights_.emplace_back(suite.weights->Draw(checks.size()));
    for (size_t i = 0; i < checks.size(); ++i) checks[i].weight = &drawn[i];
  }
  combined_ = CombiningPays(checks_);
  if (!combined_) {
    co_await OneByOne(checks_);
    co_return;
  }
  core::Element sum;
  size_t pairs = 0;
  co_await AddMerged(together_, suite.gt, checks_, sum, &pairs);
  if (together_.flow().cancelled()) co_return;
  searched_ = !sum.is_identity;
  if (searched_ && std::min(checks_.size(), pairs) >= kProbeFirst) {
    co_await Probe(checks_);
    if (ManyAreFalse(checks_)) {
      co_await OneByOne(checks_);
      co_return;
    }
  }
  co_await Search(checks_, sum, {});
}

bool CheckSet::CombiningPays(Checks checks) const {
  if (checks.size() < 2 || always_combine_) return checks.size() >= 2;
  const ServedSuite& suite = together_.suite();
  std::vector<Weighted> sample;
  Duration apart{};
  for (const auto& [terms, weight] :
       checks.first(std::min(checks.size(), kSampleChecks))) {
    const Weighted plain = {terms.first(std::min(terms.size(), kSampleTerms))};
    apart += MergedCost(suite, {&plain, 1});
    sample.push_back({plain.terms, weight});
  }
  // The one final exponentiation leaves the other lanes empty.
  const Duration empty_lanes =
      (suite.math->lanes() - 1) * suite.final_exponentiation.cost();
  const Duration saved = apart - MergedCost(suite, sample);
  return saved * std::ssize(checks) / std::ssize(sample) > empty_lanes;
}

Task CheckSet::Search(Checks checks, const core::Element& sum, Depth depth) {
  // A weighted check that is not zero is false, whatever its weight.
  if (sum.is_identity || checks.size() == 1) {
    for (const Weighted& check : checks) {
      v1::CheckResponse& response = ResponseOf(check);
      if (!response.has_equal()) response.set_equal(sum.is_identity);
    }
    co_return;
  }
  const ServedSuite& suite = together_.suite();
  const Checks left = checks.first(checks.size() / 2);
  if (++depth.tests > suite.weights->max_tests() || !CombiningPays(left)) {
    co_await OneByOne(checks);
    co_return;
  }
  core::Element left_sum;
  core::Element right_sum;
  co_await AddMerged(together_, suite.gt, left, left_sum);
  const core::SumJob::Term rest[] = {{&sum}, {&left_sum, /*negate=*/true}};
  co_await together_.Add(suite.gt, rest, right_sum);
  if (together_.flow().cancelled()) co_return;

  if (!left_sum.is_identity && !right_sum.is_identity) {
    co_await Probe(checks);
    if (++depth.forks > kMaxForks || ManyAreFalse(checks)) {
      co_await OneByOne(checks);
      co_return;
    }
  }
  Task halves[] = {Search(left, left_sum, depth),
                   Search(checks.subspan(left.size()), right_sum, depth)};
  co_await All(halves);
}

Task CheckSet::Probe(Checks checks) {
  return OneByOne(checks, DivideUp(checks.size(), kProbes));
}

bool CheckSet::ManyAreFalse(Checks checks) const {
  return std::ranges::count_if(checks, [&](const Weighted& check) {
           return ResponseOf(check).has_equal() && !ResponseOf(check).equal();
         }) > 1;
}

Task CheckSet::OneByOne(Checks checks, size_t stride) {
  const auto verify = [&](size_t i) -> Task {
    const Weighted& check = checks[i * stride];
    if (ResponseOf(check).has_equal()) co_return;
    const Weighted plain = {check.terms};
    core::Element sum;
    co_await AddMerged(apart_, apart_.suite().gt, {&plain, 1}, sum);
    ResponseOf(check).set_equal(sum.is_identity && !apart_.flow().cancelled());
  };
  co_await ForEach(DivideUp(checks.size(), stride),
                   apart_.context().window() / 2, verify);
}

}  // namespace pairingd::server
