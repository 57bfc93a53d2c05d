#include "client/cli/load/measure/measurement.h"

#include <cmath>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace pairingd::load {

std::string Number(double value) {
  if (!std::isfinite(value)) return "-";
  if (value < 100) return absl::StrFormat("%.3g", value);
  std::string digits = absl::StrFormat("%.0f", value);
  for (int end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string Time(double seconds) {
  if (std::isnan(seconds)) return "-";
  if (seconds < 0.9995e-3) return Number(seconds * 1e6) + " µs";
  if (seconds < 0.9995) return Number(seconds * 1e3) + " ms";
  return Number(seconds) + " s";
}

std::string Percent(double share) {
  return std::isnan(share) ? "-" : Number(100 * share) + "%";
}

double Totals::PerResult(double amount) const {
  return results == 0 ? NAN : amount / results;
}

double Totals::CacheHitRate() const {
  return cache_lookups == 0 ? NAN
                            : static_cast<double>(cache_hits) / cache_lookups;
}

std::string Measurement::Shortfall(double p99) const {
  if (!errors.empty()) return errors.begin()->first + " errors";
  if (unsent > 0) return "calls went unsent";
  if (answered == 0) return "no calls";
  if (latency.Percentile(99) > p99) return "p99 too high";
  // Look for a growing backlog, which a longer run would turn into a miss. If a
  // server is 5% too slow, the run ends 5% late and the median call waits for
  // half of that, which leaves 2.5%.
  if (load.rate && !cut_short &&
      seconds - latency.Percentile(50) > 1.025 * load.seconds) {
    return "fell behind";
  }
  return "";
}

std::optional<std::string> Measurement::ToolBottleneck() const {
  const double late = lag.Percentile(99);
  if (late > 1e-3 && late > latency.Percentile(99) / 3) {
    return absl::StrCat("it sent one call in a hundred ", Time(late),
                        " late or more");
  }
  if (sender_busy > 0.9) {
    return absl::StrCat("its sender was busy ", Percent(sender_busy),
                        " of the time");
  }
  // Estimate the CPU that all the calls would have needed, if enough were sent
  // to tell the cost of one.
  const double sent = answered + failed;
  const double scale = sent >= 1000 ? 1 + unsent / sent : 1;
  const double share = scale * cpu_seconds / seconds / processors;
  if (share > 0.8) {
    return absl::StrCat("this load needs ", Percent(share),
                        " of its processors");
  }
  return std::nullopt;
}

}  // namespace pairingd::load
