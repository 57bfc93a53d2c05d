#include "client/cli/load/report/report.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/cli/load/measure/measurement.h"
#include "client/cli/load/measure/plan.h"
#include "client/cli/load/measure/verifier.h"

namespace pairingd::load {
namespace {

using ::absl::StrAppend;
using ::absl::StrCat;

enum class Align { kLeft, kRight };

// In characters, since "µ" has two bytes.
size_t Width(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

// The last column is never padded.
std::string Lay(const Table& table, Align align) {
  std::vector<size_t> widths(table.front().size() - 1);
  for (const auto& row : table) {
    for (size_t i = 0; i < widths.size(); ++i) {
      widths[i] = std::max(widths[i], Width(row[i]));
    }
  }
  std::string text;
  for (const auto& row : table) {
    std::string line;
    for (size_t i = 0; i < widths.size(); ++i) {
      const std::string padding(widths[i] - Width(row[i]), ' ');
      absl::StrAppend(&line, align == Align::kRight ? padding : "", row[i],
                      align == Align::kLeft ? padding : "", "  ");
    }
    line += row.back();
    // A server wrote the errors, and must not steer the terminal.
    std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
    absl::StrAppend(&text, "\n  ", line);
  }
  return text;
}

// "1 call", "1,000 calls".
std::string Some(int64_t count, std::string_view noun) {
  return StrCat(Number(count), " ", noun, count == 1 ? "" : "s");
}

std::string Rate(const Measurement& run) {
  return Number(run.load.rate.value_or(run.CallsPerSecond())) + " calls/s";
}

std::string DescribeTraffic(const Plan& plan) {
  std::string text = "unary calls";
  if (plan.mode != Mode::kUnary) {
    text = StrCat("batches of ", Number(plan.batch),
                  plan.mode == Mode::kStream ? " on streams" : "");
  }
  if (plan.exponents > 1) {
    StrAppend(&text, ", ", Some(plan.exponents, "exponent"));
  }
  if (plan.has(Workload::kMultiply)) {
    StrAppend(&text, ", ", Some(plan.terms, "term"));
  }
  if (plan.has(Workload::kSignature)) {
    StrAppend(&text, ", ", Some(plan.messages, "message"));
  }
  if (plan.false_one_in > 0) {
    StrAppend(&text, ", 1 in ", Number(plan.false_one_in), " false");
  }
  if (plan.public_operands) StrAppend(&text, ", public");
  StrAppend(&text, ", ", Some(plan.bases, "base"), " (",
            Name(plan.distribution), ")");
  if (plan.cache != Caching::kDefault) {
    StrAppend(&text, ", cache ", Name(plan.cache));
  }
  if (plan.retries > 0) StrAppend(&text, ", with retries");
  if (plan.route) StrAppend(&text, ", routed");
  return StrCat(text, ", seed ", plan.seed);
}

std::string DescribeVerification(const Verification& found) {
  std::string text = StrCat(
      Some(found.values, "value"), " and ", Some(found.verdicts, "verdict"),
      "; ", found.wrong == 0 ? "none wrong" : Number(found.wrong) + " WRONG");
  if (!found.status.ok()) StrAppend(&text, "; a sample could NOT be verified");
  return text;
}

void AddWarnings(const Measurement& run, std::string_view prefix,
                 std::vector<std::string>& warnings) {
  if (const auto why = run.ToolBottleneck()) {
    warnings.push_back(
        StrCat(prefix, "the load tool itself is the bottleneck: ", *why,
               ". Give it processors of its own, or use --batch"));
  }
  if (run.load.rate && run.held > 0) {
    warnings.push_back(
        StrCat(prefix, "calls waited in the tool behind ",
               Some(run.load.max_in_flight, "unanswered call"),
               " (--max_in_flight); the wait counts as latency"));
  }
  if (run.unsent > 0) {
    warnings.push_back(StrCat(prefix, Some(run.unsent, "call"),
                              " fell due but never left, so the true latency "
                              "is higher than shown"));
  }
}

// A step that was cut short may not have had time to fall behind.
bool Counts(const Plan& plan, const Measurement& run) {
  return !(plan.sweep && run.cut_short);
}

}  // namespace

std::string AsText(const Report& report) {
  std::string text = report.Title();
  if (report.plan.sweep) {
    absl::StrAppend(&text, "\n", Lay(report.Steps(), Align::kRight));
  }
  absl::StrAppend(&text, "\n", Lay(report.Figures(), Align::kLeft));
  if (report.plan.p99) absl::StrAppend(&text, "\n\n", report.Conclusion());
  return text;
}

std::vector<const Measurement*> Report::RunsByRate() const {
  std::vector<const Measurement*> sorted;
  sorted.reserve(runs.size());
  for (const Measurement& run : runs) sorted.push_back(&run);
  std::ranges::sort(sorted, {},
                    [](const Measurement* run) { return run->load.rate; });
  return sorted;
}

const Measurement* Report::Best() const {
  const Measurement* best = nullptr;
  for (const Measurement* run : RunsByRate()) {
    if (plan.p99 && Counts(plan, *run) && run->Shortfall(*plan.p99).empty()) {
      best = run;
    }
  }
  return best;
}

const Measurement* Report::Limit() const {
  for (const Measurement* run : RunsByRate()) {
    if (plan.p99 && Counts(plan, *run) && !run->Shortfall(*plan.p99).empty()) {
      return run;
    }
  }
  return nullptr;
}

const Measurement& Report::Headline() const {
  const Measurement* const best = Best();
  return best != nullptr ? *best : runs.back();
}

std::string Report::Verdict(const Measurement& run) const {
  if (!Counts(plan, run)) return "interrupted";
  const std::string shortfall = run.Shortfall(plan.p99.value_or(0));
  return shortfall.empty() ? "met" : "missed: " + shortfall;
}

std::string Report::Title() const {
  return StrCat(Name(plan.workload), " on ", suite, " at ", server);
}

std::string Report::Conclusion() const {
  if (!plan.p99) return "";
  const std::string objective = "a p99 of " + Time(*plan.p99);
  if (!plan.sweep) {
    return StrCat("The objective, ", objective, ", was ", Verdict(runs.back()),
                  ".");
  }
  const Measurement* const best = Best();
  if (best == nullptr) {
    return Limit() == nullptr
               ? "The sweep was interrupted before any step had ended."
               : StrCat("No rate that was tried met ", objective, ".");
  }
  return StrCat("The highest rate that met ", objective, " was ", Rate(*best),
                interrupted ? ", when the sweep was interrupted." : ".");
}

std::vector<std::string> Report::Warnings() const {
  std::vector<std::string> warnings;
  const Measurement* const limit = Limit();
  if (plan.sweep && limit != nullptr) {
    // The slowest step that missed the objective set the result, so warn about
    // that one.
    AddWarnings(*limit, StrCat("at ", Rate(*limit), ", "), warnings);
  } else {
    AddWarnings(Headline(), "", warnings);
  }
  if (warmup_only) {
    warnings.emplace_back(
        "the run never began, so these are the warm-up's figures");
  }
  if (plan.p99 && !Headline().load.rate) {
    warnings.emplace_back("a closed loop hides stalls from --p99; give --rate");
  }
  return warnings;
}

Table Report::Figures() const {
  const Measurement& run = Headline();
  const Totals& totals = run.totals;
  const auto at = [&](double percent) {
    return Time(run.latency.Percentile(percent));
  };
  Table table = {
      {"traffic", DescribeTraffic(plan)},
      {"load",
       StrCat(run.load.rate
                  ? "open loop at " + Rate(run)
                  : StrCat("closed loop with ",
                           Some(run.load.max_in_flight, "call"), " in flight"),
              ", for ", Time(run.seconds),
              run.cut_short ? " (interrupted)" : "")},
      {"throughput", StrCat(Number(run.ResultsPerSecond()), " results/s in ",
                            Number(run.CallsPerSecond()), " calls/s")},
      {"latency", StrCat("p50 ", at(50), ", p90 ", at(90), ", p99 ", at(99))},
      {"slowest calls", StrCat("p99.9 ", at(99.9), ", max ", at(100))},
      {"calls", StrCat(Number(run.answered), " answered, ", Number(run.failed),
                       " failed, ", Number(run.unsent), " unsent")}};
  for (const auto& [code, failures] : run.errors) {
    table.push_back({"errors", StrCat(Number(failures.calls), " ", code, ": ",
                                      failures.first_message)});
  }
  if (run.errors.empty()) table.push_back({"errors", "none"});
  table.insert(
      table.end(),
      {{"cache hit rate", Percent(totals.CacheHitRate())},
       {"bytes per result",
        StrCat(Number(totals.PerResult(totals.request_bytes)), " sent, ",
               Number(totals.PerResult(totals.response_bytes)), " received (",
               facts.encoding, ")")},
       {"verified", DescribeVerification(verification)},
       {"the tool's CPU",
        Percent(run.cpu_seconds / run.seconds) + " of one processor"}});
  return table;
}

Table Report::Steps() const {
  Table table = {
      {"calls/s", "results/s", "p50", "p99", "max", "failed", "objective"}};
  for (const Measurement* run : RunsByRate()) {
    table.push_back(
        {Number(run->load.rate.value_or(0)), Number(run->ResultsPerSecond()),
         Time(run->latency.Percentile(50)), Time(run->latency.Percentile(99)),
         Time(run->latency.Percentile(100)), Number(run->failed),
         Verdict(*run)});
  }
  return table;
}

}  // namespace pairingd::load
