#include "tests/bench/ratio_reporter.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"

namespace pairingd::bench {
namespace {

constexpr char kRow[] = "%-42s %10s %9s %11s %11s\n";

bool IsBlinding(const std::string& operation) {
  return operation.ends_with("_blinding");
}

std::string Speedup(std::optional<double> rival, double own) {
  return rival ? absl::StrFormat("%.3g", *rival / own) : "";
}

}  // namespace

bool RatioReporter::ReportContext(const Context& context) {
  PrintBasicContext(&GetErrorStream(), context);
  return true;
}

void RatioReporter::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (run.run_type != Run::RT_Iteration) continue;
    const double time = 1e6 * run.cpu_accumulated_time / run.iterations;
    const std::string& name = run.run_name.function_name;
    microseconds_[name] = std::min(Time(name).value_or(time), time);
    names_in_order_[run.family_index] = name;
  }
}

std::optional<double> RatioReporter::Time(const std::string& name) const {
  const auto found = microseconds_.find(name);
  if (found == microseconds_.end()) return std::nullopt;
  return found->second;
}

std::optional<double> RatioReporter::Rival(const std::string& owner,
                                           const std::string& operation) const {
  if (operation == "lone_pairing") return Time(owner + "/pairing");
  if (!IsBlinding(operation)) return Time(owner + "/" + operation);
  const std::optional<double> multiple = Time(owner + "/g1_multiple");
  const std::optional<double> pairing = Time(owner + "/pairing");
  if (!multiple || !pairing) return std::nullopt;
  return *multiple + *pairing;
}

void RatioReporter::Finalize() {
  GetOutputStream()
      << "\nTimes as fast as: blst on BLS12-381; the portable kernel; and "
         "this\n"
         "kernel's G1 multiple plus pairing. For blst too, a blinding is a G1\n"
         "multiple plus a pairing.\n\n"
      << absl::StrFormat(kRow, "operation", "us each", "x blst", "x portable",
                         "x on curve");
  for (const auto& [index, name] : names_in_order_) {
    const double time = microseconds_[name];
    const std::vector<std::string> parts = absl::StrSplit(name, '/');
    std::optional<double> blst, portable, on_curve;
    if (parts.size() == 3) {
      const std::string &suite = parts[0], &kernel = parts[1];
      const std::string& operation = parts[2];
      blst = Rival("blst", operation);
      if (kernel != "portable") {
        portable = Time(absl::StrFormat("%s/portable/%s", suite, operation));
      }
      if (IsBlinding(operation)) {
        on_curve = Rival(absl::StrFormat("%s/%s", suite, kernel), operation);
      }
    }
    GetOutputStream() << absl::StrFormat(
        kRow, name, absl::StrFormat("%.1f", time), Speedup(blst, time),
        Speedup(portable, time), Speedup(on_curve, time));
  }
}

}  // namespace pairingd::bench
