// A row of the comparison: one speed target, and how to measure it.

#ifndef PAIRINGD_TESTS_BENCH_COMPARISON_ROW_H_
#define PAIRINGD_TESTS_BENCH_COMPARISON_ROW_H_

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/suite/registry.h"
#include "tests/bench/operands.h"

namespace pairingd::bench {

inline constexpr char kBls[] = "bls12-381";

// The operands of one item of a peer's work.
using Item = std::vector<std::string>;
using Strings = std::vector<std::string>;

struct Trial {
  Operands Draw(std::string_view suite, size_t count) const;
  // For work that takes a second or more whatever `seconds` says.
  int few_rounds() const { return (rounds + 2) / 3; }

  core::Kernel kernel;
  int rounds;
  // The least time that a contestant works in a round.
  double seconds;
};

// One side of a comparison. Lower figures are better.
struct Contestant {
  std::string name;
  // Runs one round. Dies if a result is wrong.
  std::function<double()> measure;
  // It is reported, but the target does not concern it.
  bool aside = false;
  std::vector<double> figures = {};
};

// pairingd's side comes first. The best of the others is the yardstick.
using Contest = std::vector<Contestant>;

// Fills in the figures. The contestants take turns, in an order that reverses
// with each round, so that a drifting clock rate favours none.
Contest Interleave(int rounds, Contest contest);

// The thread's CPU time for each of the `items` that `pass` does. It runs
// `pass` once at the start, so that the caller can pick up its results.
Contestant InProcess(const Trial& trial, size_t items,
                     std::function<void()> pass);

// The program of that name in tests/bench/peers/. Its results must be those in
// `expected`, which has one for each item.
Contestant Peer(const Trial& trial, std::string_view program,
                std::string_view work, const std::vector<Item>& items,
                std::vector<std::string> expected);

Contestant Aside(Contestant contestant);

// A yardstick that is a stated figure.
Contestant Limit(double limit);

// Item i has element i of each column.
std::vector<Item> Zip(const std::vector<std::vector<std::string>>& columns);

// How pairingd and its peers write the result of a check.
std::string Verdict(bool equal);

// Dies, naming the first result that differs.
void CheckAgreement(std::string_view who, const std::vector<std::string>& found,
                    const std::vector<std::string>& expected);

// A kernel that a row runs on.
struct Target {
  core::Kernel kernel;
  // The least ratio, of the yardstick's figure to pairingd's, that meets it.
  std::optional<double> bound;
};

inline Target Avx512(std::optional<double> bound = {}) {
  return {core::Kernel::kAvx512, bound};
}
inline Target Avx2(std::optional<double> bound = {}) {
  return {core::Kernel::kAvx2, bound};
}
inline Target Portable(std::optional<double> bound = {}) {
  return {core::Kernel::kPortable, bound};
}
inline Target Fastest(double bound) {
  return {core::SupportedKernels().back(), bound};
}

// The bound for a cost of at most `times` the yardstick's.
constexpr double AtMost(double times) { return 1 / times; }

struct Row {
  std::string name;
  std::string work;
  std::vector<Target> targets;
  std::function<Contest(const Trial&)> run;
  std::string unit = "µs";
  // The row is skipped in a build that lacks it.
  std::string suite = kBls;
};

std::vector<Row> JobRows();
std::vector<Row> ServedRows();
std::vector<Row> InProcessRows();
std::vector<Row> FieldRows();
std::vector<Row> ScalingRows();
std::vector<Row> LatencyRows();

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_COMPARISON_ROW_H_
