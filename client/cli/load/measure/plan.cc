#include "client/cli/load/measure/plan.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/input.h"
#include "client/status_macros.h"

namespace pairingd::load {
namespace {

using ::pairingd::cli::BadOperand;

constexpr std::array kWorkloads = {"pair",  "blind",     "check",
                                   "mixed", "signature", "multiply"};
constexpr std::array kModes = {"unary", "batch", "stream"};
constexpr std::array kDistributions = {"uniform", "zipf"};
constexpr std::array kCachings = {"default", "use", "bypass"};

// The results that unanswered calls may stand for, which bounds memory when a
// server stalls: by default, and whatever the options say.
constexpr int kUsualResultsInFlight = 1 << 16;
constexpr int kMaxResultsInFlight = 1 << 20;
// Well below the --max_streams of a server or a proxy, near which calls fail.
constexpr int kCallsOnAConnection = 512;
constexpr double kWeek = 7 * 24 * 3600;

template <typename Enum, size_t kCount>
absl::StatusOr<Enum> Choice(std::string_view option, std::string_view text,
                            const std::array<const char*, kCount>& names) {
  ASSIGN_OR_RETURN(const int index,
                   cli::Choose(option, text, {names.begin(), names.end()}));
  return static_cast<Enum>(index);
}

absl::StatusOr<int> Integer(std::string_view option, std::string_view text,
                            int least, int most) {
  int value = 0;
  if (absl::SimpleAtoi(text, &value) && value >= least && value <= most) {
    return value;
  }
  return BadOperand(
      option, absl::StrCat("give a whole number from ", least, " to ", most));
}

absl::StatusOr<double> Real(std::string_view option, std::string_view text,
                            int most) {
  double value = 0;
  if (absl::SimpleAtod(text, &value) && value > 0 && value <= most) {
    return value;
  }
  return BadOperand(option,
                    absl::StrCat("give a number above 0, at most ", most));
}

// A bare number is in seconds.
absl::StatusOr<double> Seconds(std::string_view option, std::string_view text,
                               bool may_be_zero = false) {
  double seconds = -1;
  if (absl::Duration duration; absl::ParseDuration(text, &duration)) {
    seconds = absl::ToDoubleSeconds(duration);
  } else if (!absl::SimpleAtod(text, &seconds)) {
    seconds = -1;
  }
  if (seconds <= kWeek && (seconds > 0 || (may_be_zero && seconds == 0))) {
    return seconds;
  }
  return BadOperand(option,
                    "give a duration such as 500ms or 10s, up to a week");
}

}  // namespace

std::string_view Name(Workload workload) {
  return kWorkloads[static_cast<int>(workload)];
}
std::string_view Name(Mode mode) { return kModes[static_cast<int>(mode)]; }
std::string_view Name(Distribution distribution) {
  return kDistributions[static_cast<int>(distribution)];
}
std::string_view Name(Caching caching) {
  return kCachings[static_cast<int>(caching)];
}

std::vector<cli::Option> Flags::Options() {
  return {
      {"--workload", &workload_, "NAME",
       "pair, blind, check, mixed (those three), signature or multiply"},
      {"--rate", &rate_, "N",
       "Open loop: start N calls a second, and time each from when it was due"},
      {"--concurrency", &concurrency_, "N",
       "Closed loop: keep N calls in flight; the default, with 64"},
      {"--duration", &duration_, "DURATION",
       "How long to measure: 10s, or 5s for each step of a sweep"},
      {"--warmup", &warmup_, "DURATION", "How long to send load before that"},
      {"--sweep", &sweep_, "", "Find the highest rate that meets --p99"},
      {"--p99", &p99_, "DURATION", "The latency objective; 20ms in a sweep"},
      {"--html", &html_, "FILE", "Also write the report as a page of charts"},
      {"--mode", &mode_, "NAME",
       "unary, batch or stream; unary unless --batch is given"},
      {"--batch", &batch_, "N",
       "Operations in a batch or a stream's request; 64 by default"},
      {"--exponents", &exponents_, "N",
       "Exponents in a blinding; 1 by default"},
      {"--terms", &terms_, "N", "Points in a sum of multiply; 64 by default"},
      {"--messages", &messages_, "N",
       "Distinct messages that are signed; by default one for each base"},
      {"--false_one_in", &false_one_in_, "N",
       "One in N is false: by default 8 checks, or 1000 signatures. 0 is none"},
      {"--public", &public_, "",
       "Declare the operands of check or multiply public, as signatures are"},
      {"--encoding", &encoding_, "NAME",
       "Of the values; any that the suite has"},
      {"--bases", &bases_, "N",
       "How many distinct bases, signatures or lists to draw from; 100 by "
       "default, or 1000 signatures"},
      {"--distribution", &distribution_, "NAME", "uniform or zipf"},
      {"--zipf_exponent", &zipf_exponent_, "S",
       "The kth base is drawn in proportion to 1/k^S; 1 by default"},
      {"--cache", &cache_, "NAME",
       "use, bypass, or default, which caches the bases of blind, and keys and "
       "lists"},
      {"--seed", &seed_, "N", "The same seed gives the same calls"},
      {"--connections", &connections_, "N",
       "Connections to each server, or streams in all"},
      {"--max_in_flight", &max_in_flight_, "N",
       "In an open loop, the most unanswered calls; later ones wait their "
       "turn"},
      {"--retries", &retries_, "N",
       "How often to repeat a lost call; if any, a refused one is repeated "
       "until --timeout"},
      {"--route", &route_, "", "Send the header for a proxy's cache affinity"},
      {"--verify", &verify_, "N",
       "How many values to compute again, on the curve"},
      {"--verify_server", &verify_server_, "ADDRESS",
       "The server for that, if not --server"},
  };
}

absl::Status Flags::CheckTraffic(Plan& plan) const {
  ASSIGN_OR_RETURN(plan.workload,
                   Choice<Workload>("--workload", workload_, kWorkloads));
  ASSIGN_OR_RETURN(
      plan.mode,
      Choice<Mode>("--mode", mode_.value_or(batch_ ? "batch" : "unary"),
                   kModes));
  if (plan.mode != Mode::kUnary) {
    ASSIGN_OR_RETURN(plan.batch, Integer("--batch", batch_.value_or("64"), 1,
                                         kUsualResultsInFlight));
  } else if (batch_) {
    return BadOperand("--batch", "needs --mode batch or --mode stream");
  }
  if (exponents_ && !plan.has(Workload::kBlind)) {
    return BadOperand("--exponents",
                      "needs --workload blind or --workload mixed");
  }
  ASSIGN_OR_RETURN(plan.exponents,
                   Integer("--exponents", exponents_.value_or("1"), 1,
                           kUsualResultsInFlight / plan.batch));
  plan.encoding = absl::AsciiStrToLower(encoding_.value_or(""));
  ASSIGN_OR_RETURN(plan.cache, Choice<Caching>("--cache", cache_, kCachings));
  // Without a grid, the server must first compute points for every base.
  ASSIGN_OR_RETURN(
      plan.bases,
      Integer("--bases",
              bases_.value_or(plan.has(Workload::kSignature) ? "1000" : "100"),
              1, plan.has_grid() ? 1'000'000 : 100'000));
  ASSIGN_OR_RETURN(
      plan.distribution,
      Choice<Distribution>("--distribution", distribution_, kDistributions));
  if (zipf_exponent_ && plan.distribution != Distribution::kZipf) {
    return BadOperand("--zipf_exponent", "needs --distribution zipf");
  }
  ASSIGN_OR_RETURN(plan.zipf_exponent,
                   Real("--zipf_exponent", zipf_exponent_.value_or("1"), 10));
  if (!absl::SimpleAtoi(seed_, &plan.seed)) {
    return BadOperand("--seed", "give a whole number from 0 to 2^64 - 1");
  }
  return absl::OkStatus();
}

absl::Status Flags::CheckOperands(Plan& plan) const {
  const bool signs = plan.has(Workload::kSignature);
  const bool checks = signs || plan.has(Workload::kCheck);
  const bool sums = plan.has(Workload::kMultiply);
  if (terms_ && !sums) {
    return BadOperand("--terms", "needs --workload multiply");
  }
  if (messages_ && !signs) {
    return BadOperand("--messages", "needs --workload signature");
  }
  if (false_one_in_ && !checks) {
    return BadOperand("--false_one_in",
                      "needs --workload check, mixed or signature");
  }
  if (public_ && !checks && !sums) {
    return BadOperand("--public", "pair and blind have no public form");
  }
  if (encoding_ && sums) {
    return BadOperand("--encoding", "is of values, and multiply gives points");
  }
  if (sums) {
    ASSIGN_OR_RETURN(plan.terms, Integer("--terms", terms_.value_or("64"), 1,
                                         kUsualResultsInFlight / plan.batch));
  }
  if (signs) plan.messages = plan.bases;
  if (messages_) {
    ASSIGN_OR_RETURN(plan.messages,
                     Integer("--messages", *messages_, 1, plan.bases));
  }
  if (checks) {
    ASSIGN_OR_RETURN(
        plan.false_one_in,
        Integer("--false_one_in", false_one_in_.value_or(signs ? "1000" : "8"),
                0, 1'000'000'000));
  }
  plan.public_operands = public_ || signs;
  return absl::OkStatus();
}

absl::Status Flags::CheckLoad(Plan& plan) const {
  const bool open = rate_ || sweep_;
  if (concurrency_ && open) {
    return BadOperand("--concurrency", "cannot go with --rate or --sweep");
  }
  if (max_in_flight_ && !open) {
    return BadOperand("--max_in_flight", "needs --rate or --sweep");
  }
  if (rate_) {
    ASSIGN_OR_RETURN(plan.rate, Real("--rate", *rate_, kMaxRate));
  }
  ASSIGN_OR_RETURN(plan.connections,
                   Integer("--connections", connections_, 1, 256));

  // A term takes about as much memory as a result.
  const int results = plan.batch * plan.exponents * plan.terms;
  const int usual = std::max(2, kUsualResultsInFlight / results);
  const int most = std::min(1 << 16, kMaxResultsInFlight / results);
  plan.concurrency = std::min(usual, 64);
  if (concurrency_) {
    ASSIGN_OR_RETURN(plan.concurrency,
                     Integer("--concurrency", *concurrency_, 1, most));
  }
  plan.max_in_flight = std::min(usual, kCallsOnAConnection * plan.connections);
  if (max_in_flight_) {
    ASSIGN_OR_RETURN(plan.max_in_flight,
                     Integer("--max_in_flight", *max_in_flight_, 1, most));
  }

  ASSIGN_OR_RETURN(
      plan.duration,
      Seconds("--duration", duration_.value_or(sweep_ ? "5" : "10")));
  ASSIGN_OR_RETURN(plan.warmup,
                   Seconds("--warmup", warmup_, /*may_be_zero=*/true));
  plan.sweep = sweep_;
  if (p99_ || sweep_) {
    ASSIGN_OR_RETURN(plan.p99, Seconds("--p99", p99_.value_or("20ms")));
  }
  return absl::OkStatus();
}

absl::StatusOr<Plan> Flags::Check() const {
  Plan plan = {.route = route_, .verify_server = verify_server_, .html = html_};
  RETURN_IF_ERROR(CheckTraffic(plan));
  RETURN_IF_ERROR(CheckOperands(plan));
  RETURN_IF_ERROR(CheckLoad(plan));
  ASSIGN_OR_RETURN(plan.retries, Integer("--retries", retries_, 0, 100));
  ASSIGN_OR_RETURN(plan.verify, Integer("--verify", verify_, 0, 100'000));
  if (route_ && plan.mode == Mode::kStream) {
    return BadOperand("--route", "a stream carries no routing header");
  }
  if (route_ && !plan.has_grid()) {
    return BadOperand("--route", "signatures and sums are not routed");
  }
  const bool cached = plan.cache == Caching::kDefault
                          ? plan.has(Workload::kBlind)
                          : plan.cache == Caching::kUse;
  if (route_ && !cached) {
    return BadOperand("--route",
                      "only cached bases are routed; give --cache use or "
                      "--workload blind");
  }
  return plan;
}

}  // namespace pairingd::load
