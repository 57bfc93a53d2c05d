#include "tests/bench/papers/gps.h"

#include <array>
#include <cstddef>
#include <memory>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/kernel/kernel.h"
#include "core/papers/granger_page_stam/expansion.h"
#include "core/papers/granger_page_stam/probes.h"
#include "core/papers/granger_page_stam/workbench.h"
#include "tests/bench/papers/columns.h"
#include "tests/bench/papers/gps_sextic.h"
#include "tests/bench/papers/table.h"
#include "tests/bench/papers/ternary_operands.h"
#include "tests/bench/papers/timing.h"

namespace pairingd::bench {
namespace {

using core::gps::Digits;
using core::gps::kMethods;
using core::gps::Method;
using core::gps::PowerProbe;
using core::gps::Workbench;
using enum core::gps::FieldOperation;

// A printed row, for m = 79, 97, 163, 193, 239 and 353.
using Printed = std::array<double, 6>;

// Table 3, in milliseconds.
constexpr Printed kBkls = {13.96, 23.60, 79.11, 123.21, 179.30, 527.56};
constexpr Printed kAlgorithm3 = {4.67, 8.41, 29.26, 45.67, 65.73, 197.58};
constexpr struct {
  const char* name;
  std::unique_ptr<PowerProbe> Workbench::* probe;
  std::array<Printed, 4> methods;
} kGroups[] = {
    {"Extension field",
     &Workbench::extension,
     {{{3.65, 6.14, 20.98, 33.21, 44.72, 130.27},
       {4.57, 7.25, 21.53, 31.61, 43.56, 119.16},
       {3.67, 5.79, 17.85, 26.69, 36.45, 101.75},
       {3.06, 5.10, 16.55, 24.67, 34.74, 99.56}}}},
    {"Quotient group",
     &Workbench::quotient,
     {{{2.55, 4.27, 14.15, 21.67, 30.69, 88.06},
       {2.62, 5.21, 13.21, 20.38, 26.97, 74.90},
       {3.69, 4.72, 15.78, 22.96, 37.96, 73.29},
       {2.32, 4.07, 11.84, 17.63, 24.73, 69.30}}}},
    {"Curve",
     &Workbench::curve,
     {{{1.83, 3.11, 10.62, 16.94, 24.11, 69.78},
       {1.72, 2.84, 9.47, 14.73, 21.15, 60.70},
       {1.82, 3.01, 9.66, 14.95, 21.19, 58.70},
       {1.18, 1.95, 8.11, 12.75, 19.04, 55.93}}}},
};

// Table 4, in microseconds.
constexpr struct {
  const char* name;
  std::unique_ptr<core::gps::FieldProbe> Workbench::* probe;
  core::gps::FieldOperation operation;
  Printed printed;
} kFieldRows[] = {
    {"Fq add", &Workbench::fq, kAdd, {0.55, 0.53, 0.58, 0.63, 0.61, 0.64}},
    {"Fq square",
     &Workbench::fq,
     kSquare,
     {4.42, 6.07, 12.99, 16.48, 19.48, 40.97}},
    {"Fq cube", &Workbench::fq, kCube, {0.85, 0.84, 0.96, 1.26, 1.24, 1.77}},
    {"Fq invert",
     &Workbench::fq,
     kInvert,
     {23.18, 33.26, 70.10, 97.20, 136.86, 303.27}},
    {"Fq multiply",
     &Workbench::fq,
     kMultiply,
     {4.06, 6.02, 12.80, 17.83, 19.42, 43.11}},
    {"Fq³ add", &Workbench::fq3, kAdd, {0.60, 0.60, 0.80, 0.90, 0.90, 0.50}},
    {"Fq³ cube", &Workbench::fq3, kCube, {2.10, 2.10, 2.30, 2.50, 3.20, 4.20}},
    {"Fq³ invert",
     &Workbench::fq3,
     kInvert,
     {65.00, 94.70, 204.40, 275.90, 350.60, 741.80}},
    {"Fq³ Frobenius",
     &Workbench::fq3,
     kFrobenius,
     {1.10, 0.90, 1.10, 1.00, 1.30, 1.40}},
    {"Fq³ multiply",
     &Workbench::fq3,
     kMultiply,
     {26.10, 37.80, 74.20, 98.00, 115.50, 249.00}},
    {"Fq⁶ add", &Workbench::fq6, kAdd, {0.90, 0.90, 0.90, 1.10, 1.00, 1.10}},
    {"Fq⁶ cube", &Workbench::fq6, kCube, {2.80, 4.60, 4.40, 4.00, 5.00, 5.60}},
    {"Fq⁶ invert",
     &Workbench::fq6,
     kInvert,
     {165.50, 237.20, 497.40, 670.10, 817.10, 1709.50}},
    {"Fq⁶ Frobenius",
     &Workbench::fq6,
     kFrobenius,
     {2.00, 2.10, 1.90, 2.00, 2.10, 2.10}},
    {"Fq⁶ multiply",
     &Workbench::fq6,
     kMultiply,
     {75.70, 106.10, 227.10, 296.80, 347.30, 745.10}},
};

struct Kernel {
  const char* name;
  bool avx512;
  std::vector<Workbench> benches;

  // The paper's figure in a unit a thousand times smaller. It stands beside
  // the portable kernel's only.
  double Shown(const Printed& printed, size_t column) const {
    return avx512 ? 0 : 1000 * printed[column];
  }
  std::string Title(const char* table) const {
    return absl::StrCat(table, ", ", name, avx512 ? "" : " (printed)");
  }
};

std::string Heading(const Workbench& bench) {
  return absl::StrCat("m = ", bench.m);
}

std::string PowerLabel(const char* group, Method method) {
  return absl::StrCat(group, ", Method ", static_cast<int>(method));
}

std::vector<Digits> TernaryExponents(const TernaryOperands& operands) {
  std::vector<Digits> exponents;
  for (const core::BigUint& k : operands.exponents()) {
    exponents.push_back(core::gps::TernaryVartime(k));
  }
  return exponents;
}

void LoadBases(const Workbench& bench, const TernaryOperands& operands) {
  bench.extension->Load(operands.Value(core::Encoding::kFull));
  bench.quotient->Load(operands.Value(core::Encoding::kT2));
  bench.curve->Load(operands.Point());
}

// From an affine base and a ternary exponent to an affine result, for each of
// `exponents`.
Operation WholePowers(PowerProbe& probe, Method method,
                      const std::vector<Digits>& exponents,
                      core::gps::CurveOrder order) {
  return [&probe, method, &exponents, order] {
    for (const Digits& k : exponents) {
      probe.Precompute(method);
      probe.PowerVartime(ExpandVartime(method, k, order));
      probe.Normalize();
    }
  };
}

Columns MeasureTable3(const Kernel& kernel) {
  Columns table;
  for (size_t i = 0; i < kernel.benches.size(); ++i) {
    const Workbench& bench = kernel.benches[i];
    const TernaryOperands operands(bench.m, kernel.avx512);
    const std::vector<Digits> exponents = TernaryExponents(operands);
    LoadBases(bench, operands);
    std::vector<Cell> cells = {
        {"Pairing, BKLS", operands.Pairing(*bench.bkls),
         kernel.Shown(kBkls, i)},
        {"Pairing, Algorithm 2", operands.Pairing(*bench.duursma_lee)},
        {"Pairing, Algorithm 3", operands.Pairing(*bench.unrolled),
         kernel.Shown(kAlgorithm3, i)}};
    for (const auto& group : kGroups) {
      for (size_t j = 0; j < group.methods.size(); ++j) {
        cells.push_back({PowerLabel(group.name, kMethods[j]),
                         WholePowers(*(bench.*group.probe), kMethods[j],
                                     exponents, bench.order),
                         kernel.Shown(group.methods[j], i),
                         1.0 / exponents.size()});
      }
    }
    cells.push_back({"Served pairing", operands.ServedPairing()});
    cells.push_back({"Served power", operands.ServedPower()});
    cells.push_back({"Served multiple", operands.ServedMultiple()});
    table.Measure(Heading(bench), cells);
  }
  return table;
}

// The quotient group's time over the extension field's, for Method 4's loop
// alone: no table, no expansion and no last division.
double LoopRatio(const Workbench& bench, bool avx512) {
  const TernaryOperands operands(bench.m, avx512);
  LoadBases(bench, operands);
  const Digits digits = ExpandVartime(
      Method::kFrobenius, TernaryExponents(operands).front(), bench.order);
  bench.quotient->Precompute(Method::kFrobenius);
  bench.extension->Precompute(Method::kFrobenius);
  const std::vector<double> times =
      MicrosecondsOfEach({[&] { bench.quotient->PowerVartime(digits); },
                          [&] { bench.extension->PowerVartime(digits); }});
  return times[0] / times[1];
}

void PrintSavings(const Kernel& kernel, const Columns& table3,
                  std::ostream& out) {
  Table table(
      kernel.Title("The quotient group's time over the extension field's"),
      table3.headings());
  const auto& [extension, quotient, curve] = kGroups;
  for (size_t j = 0; j < std::size(kMethods); ++j) {
    std::vector<std::string> row = {absl::StrCat("Method ", j + 1)};
    for (size_t i = 0; i < kernel.benches.size(); ++i) {
      row.push_back(absl::StrFormat(
          "%.2f", table3.At(PowerLabel(quotient.name, kMethods[j]), i) /
                      table3.At(PowerLabel(extension.name, kMethods[j]), i)));
      if (kernel.avx512) continue;
      absl::StrAppendFormat(&row.back(), " (%.2f)",
                            quotient.methods[j][i] / extension.methods[j][i]);
    }
    table.AddRow(std::move(row));
  }
  std::vector<std::string> row = {"Method 4, the loop alone"};
  for (const Workbench& bench : kernel.benches) {
    row.push_back(absl::StrFormat("%.2f", LoopRatio(bench, kernel.avx512)));
  }
  table.AddRow(std::move(row));
  table.Print(out);
}

Columns MeasureTable4(const Kernel& kernel) {
  Columns table;
  for (size_t i = 0; i < kernel.benches.size(); ++i) {
    const Workbench& bench = kernel.benches[i];
    std::vector<Cell> cells;
    for (const auto& row : kFieldRows) {
      cells.push_back(Latency(row.name, *(bench.*row.probe), row.operation,
                              kernel.Shown(row.printed, i)));
    }
    table.Measure(Heading(bench), cells);
  }
  return table;
}

void PrintKernel(const Kernel& kernel, std::ostream& out) {
  const Columns table3 = MeasureTable3(kernel);
  table3.Print(kernel.Title("Table 3: pairings and powers in µs"), out);
  PrintSavings(kernel, table3, out);
  MeasureTable4(kernel).Print(kernel.Title("Table 4: field operations in ns"),
                              out);
}

}  // namespace

void PrintGpsTables(std::ostream& out) {
  PrintKernel({"portable", false, core::gps::PortableWorkbenches()}, out);
  if (core::CpuRuns(core::Kernel::kAvx512)) {
    PrintKernel({"avx512", true, core::gps::Avx512Workbenches()}, out);
  }
  PrintSexticSteps(out);
}

}  // namespace pairingd::bench
