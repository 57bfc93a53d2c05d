#include "client/cli/calls/sum_text.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace pairingd::cli {

std::string_view ConsumeItem(std::string_view& text,
                             std::string_view separators) {
  size_t end = 0;
  for (int depth = 0; end < text.size(); ++end) {
    const char c = text[end];
    depth += (c == '[') - (c == ']');
    if (depth <= 0 && absl::StrContains(separators, c)) break;
  }
  const std::string_view item = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return absl::StripAsciiWhitespace(item);
}

absl::StatusOr<SumText> SplitSum(std::string_view text) {
  SumText sum;
  std::vector<std::string_view>* list = &sum.points;
  // A comma at the end leaves an empty item, which its reader refuses.
  const bool ends_empty = text.empty() || text.ends_with(',');
  while (!text.empty()) {
    std::string_view item = ConsumeItem(text, ",");
    const bool scalars = absl::ConsumePrefix(&item, "scalars=");
    if (scalars || absl::ConsumePrefix(&item, "include=")) {
      list = scalars ? &sum.scalars : &sum.include;
      if (!list->empty()) {
        return absl::InvalidArgumentError(
            absl::StrCat(scalars ? "scalars" : "include", "= is given twice"));
      }
    } else if (!item.starts_with('@') && !item.ends_with('=') &&
               absl::StrContains(item, '=')) {
      // Base64 has an = only at its end.
      return absl::InvalidArgumentError(
          "after its points, a sum takes only ,scalars= and ,include=");
    }
    list->push_back(item);
  }
  if (ends_empty) list->emplace_back();
  if (sum.points.empty()) {
    return absl::InvalidArgumentError("a sum starts with its points");
  }
  if (sum.include.size() > 1) {
    return absl::InvalidArgumentError(
        "include= takes one string of hex, with a bit for each point");
  }
  return sum;
}

}  // namespace pairingd::cli
