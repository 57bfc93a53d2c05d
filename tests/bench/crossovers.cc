// Measures the Crossovers of core/suite/two_fields.h for the avx2 kernel,
// beside blst and beside the portable kernel.
//
//   ./bazelw run //tests/bench:crossovers
//
// Each time is the least of many runs, in microseconds. `scalar` and `served`
// are one job on the scalar code and on the suite that joins the two fields,
// and `lanes` is a full set. `crossover` is the most jobs that the scalar code
// does sooner than the lanes do, before the cost of converting their operands.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/kernel/kernel.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "tests/bench/operands.h"
#include "tests/bench/timing.h"

namespace pairingd::bench {
namespace {

using core::Element;
using core::Kernel;

constexpr int kLanes = 4;
constexpr int kRounds = 15;

struct Step {
  std::string name;
  // Runs that many jobs, at most kLanes.
  std::function<void(int)> run;
};

// The steps of one suite, each with operands of its own making.
class Steps {
 public:
  Steps(const core::SuiteInfo& info, Kernel kernel)
      : o_(info.Create(kernel), kLanes) {
    using core::Suite;
    AddGroup("g1", o_.g1, o_.p, tables_[0]);
    AddGroup("g2", o_.g2, o_.q, tables_[1]);
    AddGroup("gt", o_.gt, values_, tables_[2]);
    for (const core::PointGroup* group : {&o_.g1, &o_.g2}) {
      Add(group == &o_.g1 ? "g1 hash" : "g2 hash", *group,
          &core::PointGroup::Hash,
          [&](int i) { return core::HashJob{o_.k_bytes[i], "tag"}; });
    }
    lines_ = Add("lines", *o_.suite, &Suite::PrepareLines,
                 [&](int i) { return core::LinesJob{&o_.q[i]}; });
    Add("miller, with lines", *o_.suite, &Suite::MillerLoop, [&](int i) {
      return core::MillerJob{{{&o_.p[i], &o_.q[i], &lines_[i]}}};
    });
    miller_ = Add("miller", *o_.suite, &Suite::MillerLoop, [&](int i) {
      return core::MillerJob{{{&o_.p[i], &o_.q[i]}}};
    });
    Add("final exponentiation", *o_.suite, &Suite::FinalExponentiation,
        [&](int i) { return core::FinalExponentiationJob{{&miller_[i]}}; });
  }

  const std::vector<Step>& all() const { return steps_; }

 private:
  // Returns the results of a full set.
  template <typename Owner, typename Interface, typename Job, typename Make>
  std::vector<decltype(Job::out)> Add(std::string_view name, const Owner& owner,
                                      void (Interface::*step)(core::Jobs<Job>)
                                          const,
                                      Make make) {
    std::vector<Job> jobs;
    jobs.reserve(kLanes);
    for (int i = 0; i < kLanes; ++i) jobs.push_back(make(i));
    steps_.push_back({std::string(name), [&owner, step, jobs](int count) {
                        Results(
                            owner, step,
                            std::vector(jobs.begin(), jobs.begin() + count));
                      }});
    return Results(owner, step, jobs);
  }

  void AddGroup(std::string_view name, const core::Group& group,
                const std::vector<Element>& e,
                std::vector<core::Table>& tables) {
    using core::Group;
    const auto add = [&](std::string_view step, auto member, auto make) {
      return Add(absl::StrCat(name, " ", step), group, member, make);
    };
    const core::Encoding form = group.encodings().front().encoding;
    const auto& bytes = bytes_[&tables - tables_.data()] =
        add("encode", &Group::Encode,
            [&](int i) { return core::EncodeJob{&e[i], form}; });
    add("decode", &Group::Decode,
        [&](int i) { return core::DecodeJob{bytes[i], form}; });
    add("multiply", &Group::Multiply,
        [&](int i) { return core::MultiplyJob{&e[i], &o_.k[i]}; });
    tables = add("tabulate", &Group::Tabulate,
                 [&](int i) { return core::TabulateJob{&e[i]}; });
    add("multiply, with a table", &Group::Multiply,
        [&](int i) { return core::MultiplyJob{&e[i], &o_.k[i], &tables[i]}; });
    // Half a scalar's worth of digits.
    add("interleave", &Group::InterleaveVartime, [&](int i) {
      core::InterleaveJob job = {{.bases = {e[i].words.data()}}};
      for (int shift = 124; shift >= 0; shift -= 4) {
        job.sum.digits.push_back({.shift = shift, .magnitude = 1 + shift % 7});
      }
      return job;
    });
    for (const size_t terms : {2, 4, 8, 64}) {
      add(absl::StrCat("sum of ", terms), &Group::Sum, [&](int i) {
        return core::SumJob{std::vector(terms, core::SumJob::Term{&e[i]})};
      });
    }
  }

  const Operands o_;
  const std::vector<Element> values_ = PairAll(*o_.suite, o_.p, o_.q);
  std::array<std::vector<std::string>, 3> bytes_;
  std::array<std::vector<core::Table>, 3> tables_;
  std::vector<core::Lines> lines_;
  std::vector<core::MillerValue> miller_;
  std::vector<Step> steps_;
};

void Compare(const core::SuiteInfo& info) {
  core::SuiteInfo bare = info;
  bare.with_library = nullptr;
  bare.with_portable = nullptr;
  const Steps scalar(info, Kernel::kPortable);
  const Steps lanes(bare, Kernel::kAvx2);
  const Steps served(info, Kernel::kAvx2);
  absl::PrintF("\n%s beside %s\n%-26s %9s %9s %9s %9s\n", info.name,
               info.with_library != nullptr ? "blst" : "the portable kernel",
               "step", "scalar", "served", "lanes", "crossover");
  for (size_t i = 0; i < scalar.all().size(); ++i) {
    // By the number of jobs.
    using Times = std::array<double, kLanes + 1>;
    Times on_scalar, on_lanes, on_served;
    for (Times* times : {&on_scalar, &on_lanes, &on_served}) {
      times->fill(INFINITY);
    }
    const auto time = [&](const Steps& steps, int count, Times& least) {
      const double start = WallTime();
      steps.all()[i].run(count);
      least[count] = std::min(least[count], WallTime() - start);
    };
    for (int round = 0; round < kRounds; ++round) {
      time(served, 1, on_served);
      for (int count = 1; count < kLanes; ++count) {
        time(scalar, count, on_scalar);
      }
      for (int count = 1; count <= kLanes; ++count) {
        time(lanes, count, on_lanes);
      }
    }
    int crossover = 0;
    for (int count = 1; count < kLanes; ++count) {
      if (on_scalar[count] < on_lanes[count]) crossover = count;
    }
    absl::PrintF("%-26s %9.1f %9.1f %9.1f %9d\n", scalar.all()[i].name,
                 on_scalar[1], on_served[1], on_lanes[kLanes], crossover);
  }
}

}  // namespace
}  // namespace pairingd::bench

int main() {
  namespace core = pairingd::core;
  if (!core::CpuRuns(core::Kernel::kAvx2)) {
    absl::FPrintF(stderr, "this processor cannot run the avx2 kernel\n");
    return 1;
  }
  for (core::SuiteInfo info : core::AllSuites()) {
    if (info.with_portable == nullptr) continue;
    if (info.with_library != nullptr && core::CpuRunsBlst()) {
      pairingd::bench::Compare(info);
    }
    info.with_library = nullptr;
    pairingd::bench::Compare(info);
  }
}
