#include "client/cli/load/measure/format.h"

#include <cmath>
#include <string>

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

}  // namespace pairingd::load
