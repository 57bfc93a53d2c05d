// What the planner, scheduler and cache add to each job: requests on a toy
// suite, whose arithmetic costs next to nothing. Times are the whole process's.

#include <latch>
#include <string>
#include <vector>

#include "benchmark/benchmark.h"
#include "client/requests.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/planner.h"
#include "server/engine/scheduler/queue.h"
#include "server/testing/rig.h"
#include "server/testing/toy_suite.h"

namespace pairingd::server {
namespace {

using namespace client;  // NOLINT(google-build-using-namespace): the builders.

constexpr char kSuite[] = "toy-g2-lines";

v1::Point Point() { return EncodedPoint(std::string("\0........", kToyBytes)); }

void Request(benchmark::State& state, const v1::Operation& operation,
             int count) {
  Rig rig({.suites = ToySuites(), .workers = 1});
  const std::vector copies(count, operation);
  const Computation::Operations operations(copies.begin(), copies.end());
  for (auto _ : state) {
    Computation computation(rig.planner(), "someone", operations);
    Computation::Results results;
    Flow flow;
    std::latch done(1);
    computation.Start(flow, results, [&] { done.count_down(); });
    done.wait();
  }
  state.counters["per_job"] = benchmark::Counter(
      rig.Jobs(""), benchmark::Counter::kIsRate | benchmark::Counter::kInvert);
  state.counters["jobs_per_operation"] =
      static_cast<double>(rig.Jobs("")) / count / state.iterations();
}

BENCHMARK_CAPTURE(Request, pairings,
                  MakeOperation(MakePairRequest(kSuite, Point(), Point())),
                  1024)
    ->MeasureProcessCPUTime();
BENCHMARK_CAPTURE(
    Request, signature_checks,
    MakeOperation(MakeCheckRequest(
        kSuite, {MakeFactor(Pairing(HashedPoint("m", "d"), Fixed(Point())))},
        {MakeFactor(Pairing(Point(), Generator()))})),
    1024)
    ->MeasureProcessCPUTime();
BENCHMARK_CAPTURE(
    Request, blinds_of_1,
    MakeOperation(MakeBlindRequest(kSuite, Pairing(Point(), Point()), {"k"})),
    1024)
    ->MeasureProcessCPUTime();
BENCHMARK_CAPTURE(
    Request, blinds_of_256,
    MakeOperation(MakeBlindRequest(kSuite, Pairing(Point(), Point()),
                                   std::vector<std::string>(256, "k"))),
    4)
    ->MeasureProcessCPUTime();

}  // namespace
}  // namespace pairingd::server

BENCHMARK_MAIN();
