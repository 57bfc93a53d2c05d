// The cost of each operation on one core, for every suite and kernel, beside
// blst's BLS12-381 in the same run. Lanes are full unless the name says lone.
//
//   ./bazelw run //tests/bench:core -- --benchmark_filter='blst|bls12-381'

#include <benchmark/benchmark.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/group/scalar.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "tests/bench/blst_peer.h"
#include "tests/bench/ratio_reporter.h"

namespace pairingd::bench {
namespace {

using core::Element;
using core::Group;

// Distinct random operands, one set for each lane.
struct Operands {
  explicit Operands(std::unique_ptr<core::Suite> made)
      : suite(std::move(made)) {
    const size_t count = suite->lanes();
    std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
    for (size_t i = 0; i < count; ++i) {
      std::string bytes(2 * suite->order().bytes(), 0);
      for (char& byte : bytes) byte = static_cast<char>(random());
      k.push_back(ScalarOf(*suite, bytes));
    }
    p = MultiplyAll(g1, std::vector(count, g1.generator()), k);
    q = MultiplyAll(g2, std::vector(count, g2.generator()), k);
    values = PairAll(*suite, p, q);
    tables = TabulateAll(gt, values);
    p_bytes = EncodeAll(g1, p);
    q_bytes = EncodeAll(g2, q);
    value_bytes = EncodeAll(gt, values);
  }

  std::unique_ptr<core::Suite> suite;
  const core::PointGroup& g1 = suite->g1();
  const core::PointGroup& g2 = suite->g2();
  const Group& gt = suite->gt();
  std::vector<core::Scalar> k;
  std::vector<Element> p, q, values;
  std::vector<core::Table> tables;
  std::vector<std::string> p_bytes, q_bytes, value_bytes;
};

void TwoPairs(const Operands& o) {
  std::vector<core::MillerJob> jobs(o.p.size());
  for (size_t i = 0; i < jobs.size(); ++i) {
    jobs[i].pairs = {{&o.p[i], &o.g2.generator()},
                     {&o.g1.generator(), &o.q[i]}};
  }
  PairAll(*o.suite, std::move(jobs));
}

struct Operation {
  const char* name;
  void (*run)(const Operands&);
  bool asymmetric_only = false;
  // One request, which has the lanes to itself.
  bool lone = false;
};

// Operands and results are decoded elements, except where the name says so; a
// blinding ends in the suite's default encoding.
constexpr Operation kOperations[] = {
    {"pairing", [](const Operands& o) { PairAll(*o.suite, o.p, o.q); }},
    {.name = "lone_pairing",
     .run = [](const Operands& o) { PairAll(*o.suite, {o.p[0]}, {o.q[0]}); },
     .lone = true},
    {"two_pairs", TwoPairs},
    {"cached_blinding",
     [](const Operands& o) {
       EncodeAll(o.gt, MultiplyAll(o.gt, o.values, o.k, o.tables));
     }},
    {"uncached_blinding",
     [](const Operands& o) {
       EncodeAll(o.gt, MultiplyAll(o.gt, o.values, o.k));
     }},
    {"value_table", [](const Operands& o) { TabulateAll(o.gt, o.values); }},
    {"value_decode", [](const Operands& o) { DecodeAll(o.gt, o.value_bytes); }},
    {"g1_multiple", [](const Operands& o) { MultiplyAll(o.g1, o.p, o.k); }},
    {"g1_decode", [](const Operands& o) { DecodeAll(o.g1, o.p_bytes); }},
    {"g2_multiple", [](const Operands& o) { MultiplyAll(o.g2, o.q, o.k); },
     true},
    {"g2_decode", [](const Operands& o) { DecodeAll(o.g2, o.q_bytes); }, true},
};

void RegisterSuite(const core::SuiteInfo& info, core::Kernel kernel) {
  const bool symmetric = info.Create(kernel)->symmetric();
  // Made on first use, so that a filter skips the work.
  const auto operands = std::make_shared<std::optional<Operands>>();
  for (const Operation& operation : kOperations) {
    if (symmetric && operation.asymmetric_only) continue;
    benchmark::RegisterBenchmark(
        absl::StrCat(info.name, "/", KernelName(kernel), "/", operation.name),
        [&info, &operation, kernel, operands](benchmark::State& state) {
          if (!operands->has_value()) operands->emplace(info.Create(kernel));
          const Operands& ready = **operands;
          while (state.KeepRunningBatch(
              operation.lone ? 1 : ready.suite->lanes())) {
            operation.run(ready);
          }
        });
  }
}

}  // namespace
}  // namespace pairingd::bench

int main(int argc, char** argv) {
  namespace bench = pairingd::bench;
  namespace core = pairingd::core;
  // Many short runs in random order share out the machine's moods. Later flags
  // override these.
  std::vector<std::string> flags = {
      argv[0], "--benchmark_min_time=0.01s", "--benchmark_repetitions=9",
      "--benchmark_enable_random_interleaving=true"};
  flags.insert(flags.end(), argv + 1, argv + argc);
  std::vector<char*> pointers;
  pointers.reserve(flags.size());
  for (std::string& flag : flags) pointers.push_back(flag.data());
  int count = pointers.size();
  benchmark::Initialize(&count, pointers.data());
  if (benchmark::ReportUnrecognizedArguments(count, pointers.data())) return 1;

  bench::RegisterBlst();
  for (const core::SuiteInfo& info : core::AllSuites()) {
    for (const core::Kernel kernel : core::SupportedKernels()) {
      bench::RegisterSuite(info, kernel);
    }
  }
  bench::RatioReporter reporter;
  return benchmark::RunSpecifiedBenchmarks(&reporter) > 0 ? 0 : 1;
}
