#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/cli/load/report/report.h"

namespace pairingd::load {
namespace {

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

}  // namespace pairingd::load
