// The measuring half of tests/bench/compare, which runs it in its runfiles.
//
//   measure                            describes the core, and names the rows
//   measure ROUNDS SECONDS ROW...      prints each row's figures
//
// Each line of the output is a JSON object. A wrong result is fatal.

#include <algorithm>
#include <functional>
#include <iostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/kernel/kernel.h"
#include "core/suite/registry.h"
#include "nlohmann/json.hpp"
#include "tests/bench/comparison/avx512_probes.h"
#include "tests/bench/comparison/row.h"
#include "tests/bench/timing.h"

namespace pairingd::bench {
namespace {

using Json = nlohmann::json;

// A row on one of its kernels.
struct Entry {
  std::string name;
  Row row;
  Target target;
};

// All that this processor runs, in the order of the tables.
std::vector<Entry> AllEntries() {
  std::vector<Entry> entries;
  for (const auto make : {JobRows, ServedRows, InProcessRows, FieldRows,
                          ScalingRows, LatencyRows}) {
    for (const Row& row : make()) {
      for (const Target& target : row.targets) {
        if (!core::CpuRuns(target.kernel)) continue;
        entries.push_back(
            {absl::StrCat(KernelName(target.kernel), "/", row.name), row,
             target});
      }
    }
  }
  std::ranges::stable_sort(entries, std::greater(), [](const Entry& entry) {
    return entry.target.kernel;
  });
  return entries;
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

Json Describe(const std::vector<Entry>& entries) {
  Json out = {{"gigahertz", InstructionsPerNanosecond(CountCycles)},
              {"ifma_per_nanosecond", nullptr}};
  if (core::CpuRuns(core::Kernel::kAvx512)) {
    out["ifma_per_nanosecond"] = InstructionsPerNanosecond(Avx512IssueIfma);
  }
  for (const Entry& entry : entries) out["rows"].push_back(entry.name);
  return out;
}

// A row that is skipped has no sides.
Json Measure(const Entry& entry, int rounds, double seconds) {
  const auto& [name, row, target] = entry;
  Json out = {{"name", name},
              {"work", row.work},
              {"unit", row.unit},
              {"bound", nullptr},
              {"sides", Json::array()}};
  if (target.bound) out["bound"] = *target.bound;
  if (core::FindSuite(row.suite) == nullptr) return out;
  for (const Contestant& side : row.run({target.kernel, rounds, seconds})) {
    out["sides"].push_back({{"name", side.name},
                            {"aside", side.aside},
                            {"figures", side.figures}});
  }
  return out;
}

void Main(std::span<char*> arguments) {
  const std::vector<Entry> entries = AllEntries();
  if (arguments.empty()) {
    std::cout << Describe(entries) << '\n';
    return;
  }
  int rounds = 0;
  double seconds = 0;
  ABSL_QCHECK(arguments.size() > 2 && absl::SimpleAtoi(arguments[0], &rounds) &&
              absl::SimpleAtod(arguments[1], &seconds))
      << "usage: measure [ROUNDS SECONDS ROW...]";
  for (const std::string_view name : arguments.subspan(2)) {
    const auto entry = std::ranges::find(entries, name, &Entry::name);
    ABSL_QCHECK(entry != entries.end()) << "there is no row " << name;
    std::cout << Measure(*entry, rounds, seconds) << '\n' << std::flush;
  }
}

}  // namespace
}  // namespace pairingd::bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  pairingd::bench::Main(std::span(argv, argc).subspan(1));
}
