#include "tests/bench/papers/barreto.h"

#include <cstddef>
#include <memory>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/base/big_uint.h"
#include "core/papers/barreto/methods.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "tests/bench/papers/table.h"
#include "tests/bench/papers/timing.h"
#include "tests/support/vectors.h"

namespace pairingd::bench {
namespace {

using core::Kernel;
using core::bkls::Method;
using core::bkls::Methods;

// An operation that fills `lanes` lanes.
struct Work {
  Operation run;
  int lanes;
};

// The microseconds a lane of each.
std::vector<double> Measure(const std::vector<Work>& works) {
  std::vector<Operation> operations;
  operations.reserve(works.size());
  for (const Work& work : works) operations.push_back(work.run);
  std::vector<double> times = MicrosecondsOfEach(operations);
  for (size_t i = 0; i < times.size(); ++i) times[i] /= works[i].lanes;
  return times;
}

// On the generators, and a scalar of full length without a pattern.
Work PapersWork(std::string_view suite, Kernel kernel, Method method) {
  const test::SuiteVectors vectors = test::LoadVectors(suite);
  const core::BigUint r = core::BigUint::FromBytes(vectors.order);
  const std::string k =
      (core::BigUint::Power(5, 1000) % r).ToBytes(r.ByteLength());
  const Methods methods =
      (kernel == Kernel::kAvx512
           ? core::bkls::Avx512Methods
           : core::bkls::PortableMethods)(suite, {vectors.g1, vectors.g2, k});
  return {methods.computations.at(method).run, methods.lanes};
}

// The server's pairing of the generators.
Work ServedWork(std::string_view name, Kernel kernel, bool with_lines) {
  const std::shared_ptr<core::Suite> suite =
      core::FindSuite(name)->Create(kernel);
  std::shared_ptr<core::Lines> lines;
  if (with_lines) {
    lines = std::make_shared<core::Lines>(Results(
        *suite, &core::Suite::PrepareLines,
        std::vector<core::LinesJob>{{&suite->lines_group()->generator()}})[0]);
  }
  return {
      [suite, lines] {
        const core::MillerJob job = {{{&suite->g1().generator(),
                                       &suite->g2().generator(), lines.get()}}};
        Keep(PairAll(*suite, std::vector(suite->lanes(), job)));
      },
      suite->lanes()};
}

void PrintTable3(std::ostream& out) {
  constexpr struct {
    const char* label;
    const char* suite;
    Method method;
    const char* printed;
  } kRows[] = {
      {"F_3^97", "ss3-97", Method::kByTripling, "26,200"},
      {"F_2^271", "ss2-271", Method::kWithoutDenominators, "23,000"},
      {"F_p, 512 bits", "ssp-512", Method::kWithoutDenominators, "20,000"},
      {"F_p with preprocessing", "ssp-512", Method::kFromStoredLines, "8,600"},
      {"MNT, 159 bits", "mnt6-159", Method::kWithoutDenominators, ""},
      {"MNT with preprocessing", "mnt6-159", Method::kFromStoredLines, ""},
  };
  std::vector<std::string> headings = {"base field", "printed"};
  for (const Kernel kernel : core::SupportedKernels()) {
    headings.push_back(absl::StrCat("paper's, ", KernelName(kernel)));
    headings.push_back(absl::StrCat("served, ", KernelName(kernel)));
  }
  Table table("Table 3: Tate pairings, in µs with full lanes", headings);
  for (const auto& row : kRows) {
    std::vector<Work> works;
    for (const Kernel kernel : core::SupportedKernels()) {
      works.push_back(PapersWork(row.suite, kernel, row.method));
      works.push_back(ServedWork(row.suite, kernel,
                                 row.method == Method::kFromStoredLines));
    }
    std::vector<std::string> cells = {row.label, row.printed};
    for (const double time : Measure(works)) cells.push_back(Figure(time));
    table.AddRow(cells);
  }
  table.Print(out);
}

void PrintGains(std::ostream& out) {
  using enum Method;
  constexpr struct {
    const char* label;
    Method baseline, improved;
    // The suites that have it start with one of these; none means all.
    std::string_view families[2];
  } kRows[] = {
      {"triple-and-add (3.1)", kDoubleAndAdd, kTripleAndAdd, {"ss3", "ss3"}},
      {"square root (4)", kPlainSquareRoot, kSquareRoot, {"ss3", "mnt"}},
      {"no denominators (5.1)", kWithDenominators, kWithoutDenominators, {}},
      {"Miller by tripling (5.1)",
       kWithoutDenominators,
       kByTripling,
       {"ss3", "ss3"}},
      {"final power (5.3)",
       kPlainFinalExponentiation,
       kFinalExponentiation,
       {}},
      {"stored lines (5.4)", kWithoutDenominators, kFromStoredLines, {}},
  };
  const std::vector<std::string> headings = {"method", "ss3-97", "ss2-271",
                                             "ssp-512", "mnt6-159"};
  const Kernel kernel = core::SupportedKernels().back();
  Table table(absl::StrCat("How many times faster each method makes its "
                           "operation, on the ",
                           KernelName(kernel), " kernel"),
              headings);
  for (const auto& row : kRows) {
    std::vector<std::string> cells = {row.label};
    for (const std::string& suite : std::span(headings).subspan(1)) {
      std::string& cell = cells.emplace_back();
      if (!suite.starts_with(row.families[0]) &&
          !suite.starts_with(row.families[1])) {
        continue;
      }
      const std::vector<double> times =
          Measure({PapersWork(suite, kernel, row.baseline),
                   PapersWork(suite, kernel, row.improved)});
      cell = absl::StrFormat("%.1f", times[0] / times[1]);
    }
    table.AddRow(cells);
  }
  table.Print(out);
}

}  // namespace

void PrintBarretoTables(std::ostream& out) {
  PrintTable3(out);
  PrintGains(out);
}

}  // namespace pairingd::bench
