// Prints the core benchmark as a table of ratios.

#ifndef PAIRINGD_TESTS_BENCH_RATIO_REPORTER_H_
#define PAIRINGD_TESTS_BENCH_RATIO_REPORTER_H_

#include <benchmark/benchmark.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace pairingd::bench {

// Takes benchmarks named SUITE/KERNEL/OPERATION and blst/OPERATION. A figure is
// the least CPU time of a benchmark's repetitions, which is the one that other
// work on the machine disturbed least.
class RatioReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

 private:
  // Empty if the benchmark did not run.
  std::optional<double> Time(const std::string& name) const;
  // How `owner` does the work of `operation`: a blinding is set against a G1
  // multiple plus a pairing.
  std::optional<double> Rival(const std::string& owner,
                              const std::string& operation) const;

  std::map<std::string, double> microseconds_;
  std::map<int64_t, std::string> names_in_order_;
};

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_RATIO_REPORTER_H_
