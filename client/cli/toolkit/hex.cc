#include "client/cli/toolkit/hex.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace pairingd::cli {
namespace {

// Windows PowerShell redirects output in UTF-16. Whatever is not ASCII becomes
// a character that is not hex either.
std::string FromUtf16(std::string_view text, bool big_endian) {
  std::string ascii;
  for (size_t i = 0; i < text.size(); i += 2) {
    const bool is_ascii =
        i + 1 < text.size() && text[big_endian ? i : i + 1] == '\0';
    ascii.push_back(is_ascii ? text[big_endian ? i + 1 : i] : '?');
  }
  return ascii;
}

std::string PlainText(std::string_view text) {
  if (absl::ConsumePrefix(&text, "\xff\xfe")) return FromUtf16(text, false);
  if (absl::ConsumePrefix(&text, "\xfe\xff")) return FromUtf16(text, true);
  absl::ConsumePrefix(&text, "\xef\xbb\xbf");
  // Web pages have no-break spaces.
  return absl::StrReplaceAll(text, {{"\xc2\xa0", " "}});
}

// What the character at `i` suggests, if anything.
std::string_view Advice(std::string_view text, size_t i) {
  const char c = absl::ascii_tolower(text[i]);
  if (c == 'x' && i > 0 && text[i - 1] == '0') {
    return "; give one operand, with 0x only at its start";
  }
  if (c == '"' || c == '\'') return "; leave out the quotes";
  if (c == ':' || c == ',') return "; only spaces may separate bytes";
  if (absl::StripTrailingAsciiWhitespace(text).ends_with('=')) {
    return "; this looks like base64";
  }
  return "";
}

// "1 2" could be one byte, 12, or two whose zeros were left out.
bool HasShortBytes(std::string_view text) {
  const std::vector<std::string_view> groups =
      absl::StrSplit(text, absl::ByAsciiWhitespace(), absl::SkipEmpty());
  return groups.size() > 1 &&
         std::ranges::all_of(groups,
                             [](auto group) { return group.size() <= 2; }) &&
         std::any_of(groups.begin() + 1, groups.end(),
                     [](auto group) { return group.size() == 1; });
}

}  // namespace

absl::StatusOr<std::string> ParseHex(std::string_view text, HexKind kind) {
  const std::string plain = PlainText(text);
  std::string_view rest = absl::StripLeadingAsciiWhitespace(plain);
  if (absl::StartsWithIgnoreCase(rest, "0x")) rest.remove_prefix(2);

  std::string digits;
  for (size_t i = plain.size() - rest.size(); i < plain.size(); ++i) {
    if (absl::ascii_isspace(plain[i])) continue;
    if (!absl::ascii_isxdigit(plain[i])) {
      return absl::InvalidArgumentError(absl::StrCat(
          "character ", i + 1, " is not a hex digit", Advice(plain, i)));
    }
    digits.push_back(plain[i]);
  }
  if (digits.empty()) return absl::InvalidArgumentError("no hex digits");
  if (HasShortBytes(rest)) {
    return absl::InvalidArgumentError(
        "a byte has one digit; write each with two");
  }
  if (kind == HexKind::kInteger && digits.size() % 2 != 0) {
    digits.insert(0, "0");
  }
  std::string bytes;
  if (!absl::HexStringToBytes(digits, &bytes)) {
    return absl::InvalidArgumentError(
        absl::StrCat("an odd number of hex digits (", digits.size(), ")"));
  }
  return bytes;
}

}  // namespace pairingd::cli
