#include "client/cli/toolkit/hex.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/status_macros.h"
#include "net/read_file.h"
#include "openssl/crypto.h"

namespace pairingd::cli {
namespace {

// A hint at the mistake that put a character other than a digit at `i`.
std::string_view Hint(std::string_view text, size_t i) {
  if (std::ranges::any_of(text, [](char c) {
        return absl::ascii_iscntrl(c) && !absl::ascii_isspace(c);
      })) {
    return "; if it is binary, write it in hex";
  }
  const char c = absl::ascii_tolower(text[i]);
  if (c == 'x' && i > 0 && text[i - 1] == '0') {
    return "; give one operand, with 0x only at its start";
  }
  if (c == '"' || c == '\'') return "; leave out the quotes";
  if (c == ':' || c == ',') return "; only spaces may separate bytes";
  if (c == '[') return "; only a point may be a JSON list";
  return "";
}

// A short word without padding is more likely a name, or a slip in hex.
bool MayBeBase64(std::string_view text) {
  constexpr size_t kShortest = 20;
  return (text.size() >= kShortest || text.ends_with('=')) &&
         !absl::StartsWithIgnoreCase(text, "0x") &&
         std::ranges::all_of(text, [](char c) {
           return absl::ascii_isalnum(c) || absl::StrContains("+/=\r\n", c);
         });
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

absl::StatusOr<std::string> PlainText(std::string bytes) {
  ASSIGN_OR_RETURN(std::string text, net::ToText(std::move(bytes)));
  const absl::Cleanup wiper = [&] {
    OPENSSL_cleanse(text.data(), text.size());
  };
  return absl::StrReplaceAll(text, {{"\u00a0", " "}});
}

absl::Status RefuseJson(std::string_view text) {
  if (!absl::StripLeadingAsciiWhitespace(text).starts_with('{')) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      "is a JSON document; give only the field that is meant, or decrypt it "
      "first if it is a keystore");
}

absl::StatusOr<std::string> ParseHex(std::string_view text, HexKind kind) {
  ASSIGN_OR_RETURN(std::string plain, PlainText(std::string(text)));
  std::string digits;
  digits.reserve(plain.size() + 1);  // Growing would leave copies behind.
  const absl::Cleanup wiper = [&] {
    OPENSSL_cleanse(plain.data(), plain.size());
    OPENSSL_cleanse(digits.data(), digits.size());
  };
  RETURN_IF_ERROR(RefuseJson(plain));
  std::string_view rest = absl::StripLeadingAsciiWhitespace(plain);
  if (absl::StartsWithIgnoreCase(rest, "0x")) rest.remove_prefix(2);

  for (size_t i = plain.size() - rest.size(); i < plain.size(); ++i) {
    if (absl::ascii_isspace(plain[i])) continue;
    if (!absl::ascii_isxdigit(plain[i])) {
      return absl::InvalidArgumentError(absl::StrCat(
          "character ", i + 1, " is not a hex digit", Hint(plain, i)));
    }
    digits.push_back(plain[i]);
  }
  if (digits.empty() && kind != HexKind::kMessage) {
    return absl::InvalidArgumentError("no hex digits");
  }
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

absl::StatusOr<std::string> ParseBytes(std::string_view text, HexKind kind) {
  ASSIGN_OR_RETURN(std::string plain, PlainText(std::string(text)));
  const absl::Cleanup wiper = [&] {
    OPENSSL_cleanse(plain.data(), plain.size());
  };
  const std::string_view word = absl::StripAsciiWhitespace(plain);
  if (absl::StartsWithIgnoreCase(word, kBase64Prefix)) {
    std::string bytes;
    if (absl::Base64Unescape(word.substr(kBase64Prefix.size()), &bytes) &&
        (!bytes.empty() || kind == HexKind::kMessage)) {
      return bytes;
    }
    return absl::InvalidArgumentError(
        "what follows base64: is not base64 in the standard alphabet");
  }
  absl::StatusOr<std::string> bytes = ParseHex(text, kind);
  if (bytes.ok() || !MayBeBase64(word)) return bytes;
  return absl::InvalidArgumentError(absl::StrCat(
      bytes.status().message(), "; if it is base64, put base64: before it"));
}

}  // namespace pairingd::cli
