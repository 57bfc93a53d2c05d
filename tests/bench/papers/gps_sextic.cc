#include "tests/bench/papers/gps_sextic.h"

#include <ostream>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "core/kernel/blst/field.h"
#include "core/kernel/kernel.h"
#include "tests/bench/papers/gps_sextic_kernel.h"
#include "tests/bench/papers/table.h"
#include "tests/bench/papers/timing.h"

namespace pairingd::bench {
namespace {

using enum SexticSteps::Step;

void AddRows(const std::string& kernel, SexticSteps& steps, Table& table) {
  constexpr int kCount = 64;
  const auto repeat = [&steps](SexticSteps::Step step) -> Operation {
    return [&steps, step] { steps.Repeat(step, kCount); };
  };
  const std::vector<double> times =
      MicrosecondsOfEach({repeat(kProduct), repeat(kMixedProduct),
                          repeat(kCyclotomicSquare), repeat(kQuotientSquare)});
  const double scale = 1000.0 / kCount / steps.lanes();
  const auto add = [&](const char* step, double extension, double quotient) {
    table.AddRow({kernel + ", " + step, Figure(scale * extension),
                  Figure(scale * quotient),
                  absl::StrFormat("%.2f", quotient / extension)});
  };
  add("product", times[0], times[1]);
  add("square", times[2], times[3]);
  add("one of each", times[0] + times[2], times[1] + times[3]);
}

}  // namespace

void PrintSexticSteps(std::ostream& out) {
  Table table(
      "Section 4.3: the steps of a power on BLS12-381, in ns for a lane",
      {"", "extension field", "quotient group", "ratio"});
  KernelSexticSteps<core::BlstField> portable;
  AddRows("portable", portable, table);
  if (core::CpuRuns(core::Kernel::kAvx512)) {
    AddRows("avx512", *Avx512SexticSteps(), table);
  }
  table.Print(out);
}

}  // namespace pairingd::bench
