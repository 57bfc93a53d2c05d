// What the engine adds to each job: requests on a toy suite, whose arithmetic
// costs next to nothing. Times are the whole process's.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "benchmark/benchmark.h"
#include "server/engine/engine.h"
#include "server/engine/scheduler/queue.h"
#include "server/testing/toy_suite.h"

namespace pairingd::server {
namespace {

// `text` is as in ParseToyOperation.
void Request(benchmark::State& state, std::string_view text, int count) {
  size_t jobs = 0;
  const auto observe = [&](std::string_view, std::string_view) {
    return [&](const BatchReport& batch) { jobs += batch.jobs; };
  };
  Engine engine({.catalog = {.suites = ToySuites(), .observe = observe}});
  const std::vector copies(count, ParseToyOperation(text));
  const Operations operations(copies.begin(), copies.end());
  for (auto _ : state) {
    ABSL_CHECK(!engine.Run("someone", operations)[0].has_error());
  }
  state.counters["per_job"] = benchmark::Counter(
      jobs, benchmark::Counter::kIsRate | benchmark::Counter::kInvert);
  state.counters["jobs_per_operation"] =
      static_cast<double>(jobs) / count / state.iterations();
}

std::string Blind(size_t exponents) {
  return absl::StrCat(
      "blind {$S base {pairing {g1 {encoded: $0} g2 {encoded: $0}}} ",
      absl::StrJoin(std::vector<std::string>(exponents, "exponents: 'k'"), " "),
      "}");
}

constexpr char kSignatureCheck[] = R"(check {$S
  left {base {pairing {g1 {hash {message: 'm' dst: 'd'}}
                       g2 {encoded: $0 fixed: true}}}}
  right {base {pairing {g1 {encoded: $0} g2 $G}}}})";

BENCHMARK_CAPTURE(Request, pairings,
                  "pair {$S g1 {encoded: $0} g2 {encoded: $0}}", 1024)
    ->MeasureProcessCPUTime();
BENCHMARK_CAPTURE(Request, signature_checks, kSignatureCheck, 1024)
    ->MeasureProcessCPUTime();
BENCHMARK_CAPTURE(Request, blinds_of_1, Blind(1), 1024)
    ->MeasureProcessCPUTime();
BENCHMARK_CAPTURE(Request, blinds_of_256, Blind(256), 4)
    ->MeasureProcessCPUTime();

}  // namespace
}  // namespace pairingd::server

BENCHMARK_MAIN();
