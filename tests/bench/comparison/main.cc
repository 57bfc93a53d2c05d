// The measuring half of tests/bench/compare, which runs it in its runfiles.
//
//   measure                            describes the core, and names the rows
//   measure ROUNDS SECONDS ROW...      prints each row's figures
//
// Each line of the output is a JSON object. A wrong result is fatal.

#include <algorithm>
#include <iostream>
#include <span>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "core/kernel/kernel.h"
#include "core/suite/registry.h"
#include "nlohmann/json.hpp"
#include "tests/bench/comparison/avx512_probes.h"
#include "tests/bench/comparison/row.h"
#include "tests/bench/timing.h"

namespace pairingd::bench {
namespace {

using Json = nlohmann::json;

// In the order of the table.
std::vector<Row> AllRows() {
  std::vector<Row> rows;
  for (const auto make : {ServedRows, InProcessRows, FieldRows, ScalingRows}) {
    for (const Row& row : make()) rows.push_back(row);
  }
  std::ranges::stable_partition(
      rows, [](const Row& row) { return row.kernel == "avx512"; });
  return rows;
}

// The best of several runs.
double InstructionsPerNanosecond(void (*probe)()) {
  double best = 0;
  for (int i = 0; i < 20; ++i) {
    best = std::max(
        best, 1e-3 / TimeEach(ThreadTime, 0.001, kProbeInstructions, probe));
  }
  return best;
}

Json Describe(const std::vector<Row>& rows) {
  Json out = {{"gigahertz", InstructionsPerNanosecond(CountCycles)},
              {"ifma_per_nanosecond", nullptr}};
  if (core::CpuRuns(core::Kernel::kAvx512)) {
    out["ifma_per_nanosecond"] = InstructionsPerNanosecond(Avx512IssueIfma);
  }
  for (const Row& row : rows) out["rows"].push_back(row.name);
  return out;
}

// A row that this processor cannot run has no sides.
Json Measure(const Row& row, int rounds, double seconds) {
  Json out = {{"name", row.name},      {"work", row.work},
              {"kernel", row.kernel},  {"unit", row.unit},
              {"bound", nullptr},      {"is_speedup", row.target.is_speedup},
              {"sides", Json::array()}};
  if (row.target.bound) out["bound"] = *row.target.bound;
  const absl::StatusOr<core::Kernel> kernel = core::ChooseKernel(row.kernel);
  if (absl::IsFailedPrecondition(kernel.status())) return out;
  ABSL_QCHECK_OK(kernel.status());
  for (const Contestant& side : row.run({*kernel, rounds, seconds})) {
    out["sides"].push_back({{"name", side.name},
                            {"aside", side.aside},
                            {"figures", side.figures}});
  }
  return out;
}

void Main(std::span<char*> arguments) {
  const std::vector<Row> rows = AllRows();
  if (arguments.empty()) {
    std::cout << Describe(rows) << '\n';
    return;
  }
  int rounds = 0;
  double seconds = 0;
  ABSL_QCHECK(arguments.size() > 2 && absl::SimpleAtoi(arguments[0], &rounds) &&
              absl::SimpleAtod(arguments[1], &seconds))
      << "usage: measure [ROUNDS SECONDS ROW...]";
  for (const std::string_view name : arguments.subspan(2)) {
    const auto row = std::ranges::find(rows, name, &Row::name);
    ABSL_QCHECK(row != rows.end()) << "there is no row " << name;
    std::cout << Measure(*row, rounds, seconds) << '\n' << std::flush;
  }
}

}  // namespace
}  // namespace pairingd::bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  pairingd::bench::Main(std::span(argv, argc).subspan(1));
}
