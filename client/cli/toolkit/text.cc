#include "client/cli/toolkit/text.h"

#include <unistd.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/input.h"

namespace pairingd::cli {
namespace {

bool IsPrefixedHex(std::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  return absl::StartsWithIgnoreCase(text, "0x") &&
         std::ranges::all_of(text.substr(2), absl::ascii_isxdigit);
}

bool NamesAFile(std::string_view text, Files files) {
  if (text == "-" || text == "@-") return true;
  if (!absl::ConsumePrefix(&text, "@")) return false;
  return (files == Files::kRefused && absl::StrContains(text, '/')) ||
         access(std::string(text).c_str(), F_OK) == 0;
}

}  // namespace

absl::Status CheckText(std::string_view name, std::string_view text,
                       const OtherForms& forms, bool literal, Files files) {
  if (literal) return absl::OkStatus();
  const auto refusal = [&](std::string_view cause, std::string_view form) {
    return BadOperand(name, absl::StrCat(cause, "; use ", form,
                                         " for that, or --literal to take the "
                                         "text as it is typed"));
  };
  if (IsPrefixedHex(text)) return refusal("looks like hex", forms.hex);
  if (absl::StrContains(text, "\\0")) {
    return refusal("its \\0 looks like a zero byte", forms.hex);
  }
  if (NamesAFile(text, files)) {
    return refusal("looks like a file to read",
                   files == Files::kAllowed ? forms.file : forms.hex);
  }
  return absl::OkStatus();
}

}  // namespace pairingd::cli
