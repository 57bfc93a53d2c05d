// One suite on two fields: one with lanes, and a scalar one for lone requests.
//
// A set of lanes takes the same time however few of them hold a job, so below
// some number of jobs scalar arithmetic is faster.

#ifndef PAIRINGD_CORE_SUITE_TWO_FIELDS_H_
#define PAIRINGD_CORE_SUITE_TWO_FIELDS_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>

#include "core/algebra/field.h"
#include "core/suite/suite.h"

namespace pairingd::core {

// For each step, the most jobs that the scalar field does sooner than one set
// of lanes. Tables are made and used in the lanes, which one job can fill. So
// are buckets, since a multi-scalar multiplication has dozens of such jobs.
struct Crossovers {
  struct OfGroup {
    size_t decode = 0;
    size_t encode = 0;
    size_t hash = 0;
    size_t multiply = 0;
    size_t interleave = 0;
    // Of one sum. The lanes share out a longer one.
    size_t sum_terms = 0;
  };

  OfGroup g1 = {}, g2 = {}, gt = {};
  size_t lines = 0;
  size_t miller_pairs = 0;
  size_t final_exponentiation = 0;
};

// Measured on Zen 3 by //tests/bench:crossovers. Where the two curves differ,
// one of them is a tie. Encoding is so quick that conversion decides it.
inline constexpr Crossovers kPortableBesideAvx2 = {
    .g1 = {.decode = 1,
           .encode = 1,
           .hash = 1,
           .multiply = 1,
           .interleave = 1,
           .sum_terms = 4},
    .g2 = {.decode = 1, .encode = 1, .hash = 1, .sum_terms = 3},
    .gt = {.encode = 1},
    .lines = 1};

// A suite, and how to turn the other suite's words into its own.
struct Side {
  std::unique_ptr<Suite> suite;
  std::function<void(std::span<uint64_t>)> import;
};

// A suite whose operands and results are all those of `lanes`. Dies if the two
// sides do not agree on the generators.
std::unique_ptr<Suite> JoinSides(Side lanes, Side scalar,
                                 const Crossovers& crossovers);

// The same, for two kernels of one suite over a prime field. `scalar` computes
// in `F`. Each stores a coefficient as the least residue of a constant times
// its value, so one product converts it. Lines are laid out alike and need no
// conversion, since the final exponentiation removes such a constant.
template <Field F>
std::unique_ptr<Suite> WithScalarField(std::unique_ptr<Suite> lanes,
                                       std::unique_ptr<Suite> scalar,
                                       const Crossovers& crossovers) {
  const auto stored_x = [](const Suite& suite) {
    return F::Load({suite.g1().generator().words.data()});
  };
  const auto times = [](const F& factor) {
    return [factor](std::span<uint64_t> words) {
      for (size_t i = 0; i < words.size(); i += F::kWords) {
        (F::Load({&words[i]}) * factor).Store({&words[i]});
      }
    };
  };
  const F ratio = stored_x(*lanes) * stored_x(*scalar).Inverse();
  return JoinSides({std::move(lanes), times(ratio)},
                   {std::move(scalar), times(ratio.Inverse())}, crossovers);
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_TWO_FIELDS_H_
