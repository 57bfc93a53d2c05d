#include "tests/bench/papers/yoshitomi.h"

#include <array>
#include <cstddef>
#include <optional>
#include <ostream>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/kernel/kernel.h"
#include "core/papers/granger_page_stam/probes.h"
#include "core/papers/yoshitomi/workbench.h"
#include "tests/bench/papers/columns.h"
#include "tests/bench/papers/ternary_operands.h"

namespace pairingd::bench {
namespace {

using enum core::gps::FieldOperation;

// A row of Table 6, in microseconds: the optimised program at m = 97, and then
// m = 97, 167, 193, 239 and 313.
using Printed = std::array<double, 6>;

constexpr struct {
  const char* name;
  core::gps::FieldOperation operation;
  Printed printed;
} kFieldRows[] = {
    {"Addition, ns", kAdd, {0.0118, 0.0158, 0.0219, 0.0250, 0.0280, 0.0421}},
    {"Subtraction, ns",
     kSubtract,
     {0.0118, 0.0160, 0.0221, 0.0250, 0.0281, 0.0421}},
    {"Cube, ns", kCube, {0.1631, 0.1631, 0.3062, 0.3406, 0.4151, 0.4440}},
    {"Multiplication, ns",
     kMultiply,
     {1.5955, 2.3438, 5.1805, 5.9468, 8.6590, 14.7052}},
    {"Inversion, ns",
     kInvert,
     {16.6686, 19.7985, 44.3534, 62.2334, 86.1984, 137.4680}},
};
constexpr Printed kDuursmaLee = {2610, 3810, 13980, 18531, 32800, 71780};
constexpr Printed kEtaT = {1480, 2240, 8540, 10473, 18400, 39720};

void PrintTable6(std::ostream& out) {
  Columns table;
  const auto benches = core::yoshitomi::Workbenches();
  for (size_t i = 0; i < benches.size(); ++i) {
    const core::yoshitomi::Workbench& bench = benches[i];
    const TernaryOperands operands(bench.m, /*avx512=*/false);
    std::vector<Cell> cells;
    for (const auto& row : kFieldRows) {
      cells.push_back(
          Latency(row.name, *bench.fq, row.operation, 1000 * row.printed[i]));
    }
    cells.push_back({"Duursma–Lee, µs", operands.Pairing(*bench.duursma_lee),
                     kDuursmaLee[i]});
    cells.push_back({"η_T, µs", operands.Pairing(*bench.eta_t), kEtaT[i]});
    table.Measure(
        absl::StrCat("m = ", bench.m, bench.improved_comb ? ", improved" : ""),
        cells);
  }
  table.Print("Table 6: field operations and pairings on the comb (printed)",
              out);
}

void PrintProducts(std::ostream& out) {
  Columns table;
  for (const auto& products : core::yoshitomi::ProductsToCompare()) {
    const TernaryOperands portable(products.m, /*avx512=*/false);
    std::optional<TernaryOperands> avx512;
    std::vector<Cell> cells = {
        Latency("Comb, ns", *products.comb, kMultiply),
        Latency("Improved comb, ns", *products.improved_comb, kMultiply),
        Latency("Served product, portable, ns", *products.portable, kMultiply),
        {"Served pairing, portable, µs", portable.ServedPairing()}};
    if (core::CpuRuns(core::Kernel::kAvx512)) {
      avx512.emplace(products.m, /*avx512=*/true);
      cells.push_back({"Served pairing, avx512, µs", avx512->ServedPairing()});
    }
    table.Measure(absl::StrCat("m = ", products.m), cells);
  }
  table.Print("The combs beside the served code", out);
}

}  // namespace

void PrintYoshitomiTables(std::ostream& out) {
  PrintTable6(out);
  PrintProducts(out);
}

}  // namespace pairingd::bench
