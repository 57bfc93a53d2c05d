// The syntax of sum:POINTS[,scalars=NUMBERS][,include=HEX].

#ifndef PAIRINGD_CLIENT_CLI_CALLS_SUM_TEXT_H_
#define PAIRINGD_CLIENT_CLI_CALLS_SUM_TEXT_H_

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace pairingd::cli {

// Removes the first item of `text` and the separator after it, and returns the
// item without the white space around it. A separator in brackets belongs to a
// list of coordinates, and ends no item.
std::string_view ConsumeItem(std::string_view& text,
                             std::string_view separators);

// The items of each list.
struct SumText {
  std::vector<std::string_view> points;
  std::vector<std::string_view> scalars;
  std::vector<std::string_view> include;
};

// `text` is what follows "sum:". An error is InvalidArgument.
absl::StatusOr<SumText> SplitSum(std::string_view text);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_CALLS_SUM_TEXT_H_
