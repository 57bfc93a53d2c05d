// What `pairingctl load` is asked to do: its options, and their checked form.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_MEASURE_PLAN_H_
#define PAIRINGD_CLIENT_CLI_LOAD_MEASURE_PLAN_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/toolkit/command.h"

namespace pairingd::load {

// kMixed is the three before it, in turn.
enum class Workload { kPair, kBlind, kCheck, kMixed, kSignature, kMultiply };
enum class Mode { kUnary, kBatch, kStream };
enum class Distribution { kUniform, kZipf };
enum class Caching { kDefault, kUse, kBypass };

// As the command line spells them.
std::string_view Name(Workload workload);
std::string_view Name(Mode mode);
std::string_view Name(Distribution distribution);
std::string_view Name(Caching caching);

inline constexpr double kMaxRate = 1e7;

// Members have the names of their options. Times are in seconds throughout
// this package, and rates in calls a second.
struct Plan {
  bool has(Workload kind) const {
    return workload == kind ||
           (workload == Workload::kMixed && kind < Workload::kMixed);
  }
  // Whether the bases are pairings from a grid, and not signatures or lists.
  bool has_grid() const { return workload <= Workload::kMixed; }

  Workload workload = Workload::kPair;
  Mode mode = Mode::kUnary;
  // Operations in a call.
  int batch = 1;
  int exponents = 1;
  int terms = 1;
  // Distinct messages among the signatures.
  int messages = 1;
  // Zero means that no check is false.
  int false_one_in = 0;
  // From --public, or implied by signatures.
  bool public_operands = false;
  // Empty means the suite's default.
  std::string encoding;
  Caching cache = Caching::kDefault;
  int bases = 1;
  Distribution distribution = Distribution::kUniform;
  double zipf_exponent = 1;
  uint64_t seed = 0;

  // Absent means a closed loop, or a sweep that picks its own first rate.
  std::optional<double> rate;
  int concurrency = 1;
  int max_in_flight = 1;
  double duration = 0;
  double warmup = 0;
  bool sweep = false;
  // Always present in a sweep.
  std::optional<double> p99;

  int connections = 1;
  int retries = 0;
  bool route = false;
  int verify = 0;
  std::optional<std::string> verify_server;
  std::optional<std::string> html;
};

// The options as typed.
class Flags {
 public:
  // They point into this object.
  std::vector<cli::Option> Options();

  // Each error is InvalidArgument, and names the option at fault.
  absl::StatusOr<Plan> Check() const;

 private:
  absl::Status CheckTraffic(Plan& plan) const;
  absl::Status CheckOperands(Plan& plan) const;
  absl::Status CheckLoad(Plan& plan) const;

  std::string workload_ = "pair";
  std::optional<std::string> mode_;
  std::optional<std::string> batch_;
  std::optional<std::string> exponents_;
  std::optional<std::string> terms_;
  std::optional<std::string> messages_;
  std::optional<std::string> false_one_in_;
  bool public_ = false;
  std::optional<std::string> encoding_;
  std::string cache_ = "default";
  std::optional<std::string> bases_;
  std::string distribution_ = "uniform";
  std::optional<std::string> zipf_exponent_;
  std::string seed_ = "1";
  std::optional<std::string> rate_;
  std::optional<std::string> concurrency_;
  std::optional<std::string> max_in_flight_;
  std::optional<std::string> duration_;
  std::string warmup_ = "1s";
  bool sweep_ = false;
  std::optional<std::string> p99_;
  std::string connections_ = "1";
  std::string retries_ = "0";
  bool route_ = false;
  std::string verify_ = "100";
  std::optional<std::string> verify_server_;
  std::optional<std::string> html_;
};

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_MEASURE_PLAN_H_
