#include "client/cli/toolkit/number.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/toolkit/hex.h"
#include "client/protocols/local/secret.h"
#include "client/status_macros.h"
#include "openssl/bn.h"

namespace pairingd::cli {
namespace {

using protocols::Secret;

// The conversion takes quadratic time. No server takes a number this long.
constexpr size_t kMaxDecimalDigits = 1000;

struct Reading {
  Number number;
  // Zero for a decimal number, and two for each byte of base64.
  size_t hex_digits = 0;
};

// If `prefix` comes first in `text`, this turns it into spaces, so that an
// error still counts characters as the user does.
bool Blank(std::string& text, std::string_view prefix) {
  const std::string_view rest = absl::StripLeadingAsciiWhitespace(text);
  if (!absl::StartsWithIgnoreCase(rest, prefix)) return false;
  std::fill_n(text.end() - rest.size(), prefix.size(), ' ');
  return true;
}

bool HasSeveralLines(std::string_view text) {
  return absl::StripAsciiWhitespace(text).find_first_of("\r\n") != text.npos;
}

// Those of valid hex, without the 0 of its 0x.
size_t CountHexDigits(std::string_view hex) {
  return std::ranges::count_if(hex, absl::ascii_isxdigit) -
         (absl::StrContainsIgnoreCase(hex, 'x') ? 1 : 0);
}

// Whether valid hex is also another number in decimal: 10 is, and 07 is not.
bool MayBeDecimal(std::string_view hex) {
  const size_t first = std::min(hex.find_first_of("123456789"), hex.size());
  return std::ranges::none_of(hex, absl::ascii_isalpha) &&
         std::ranges::count_if(hex.substr(first), absl::ascii_isdigit) > 1;
}

absl::StatusOr<Reading> Read(std::string_view typed, size_t width) {
  ASSIGN_OR_RETURN(std::string text, PlainText(std::string(typed)));
  const absl::Cleanup wiper = [&] { protocols::Wipe(text); };
  Reading reading;
  auto& [magnitude, negative] = reading.number;
  negative = Blank(text, "-");
  if (Blank(text, kDecimalPrefix)) {
    negative = negative || Blank(text, "-");
    if (HasSeveralLines(text)) {
      return absl::InvalidArgumentError(
          "has several lines; give one number, on one line");
    }
    ASSIGN_OR_RETURN(magnitude, ParseDecimal(absl::StripAsciiWhitespace(text)));
    return reading;
  }

  const bool little_endian = Blank(text, kLittleEndianPrefix);
  ASSIGN_OR_RETURN(
      std::string bytes,
      ParseBytes(text, little_endian ? HexKind::kBytes : HexKind::kInteger));
  if (little_endian) std::ranges::reverse(bytes);
  magnitude = Secret::Take(bytes);
  reading.hex_digits = absl::StrContainsIgnoreCase(text, kBase64Prefix)
                           ? 2 * magnitude.size()
                           : CountHexDigits(text);
  if (reading.hex_digits == 2 * width) return reading;
  if (HasSeveralLines(text)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "has several lines, which may be a list; give one number, on one line "
        "or with all ",
        2 * width, " hex digits"));
  }
  if (!little_endian && MayBeDecimal(text)) {
    return absl::InvalidArgumentError(
        "could be hex or decimal; put 0x or dec: before it");
  }
  return reading;
}

}  // namespace

absl::StatusOr<Number> ParseNumber(std::string_view text, size_t width) {
  ASSIGN_OR_RETURN(Reading reading, Read(text, width));
  return std::move(reading.number);
}

absl::StatusOr<Secret> ParseSecretKey(std::string_view text, size_t width) {
  ASSIGN_OR_RETURN(const Reading reading, Read(text, width));
  const auto& [magnitude, negative] = reading.number;
  if (negative) return absl::InvalidArgumentError("a key cannot be negative");
  if (reading.hex_digits == 0) {
    return Padded(magnitude.view(), width).value_or(magnitude);
  }
  if (reading.hex_digits % 2 == 0) return magnitude;
  return absl::InvalidArgumentError(
      absl::StrCat("has ", reading.hex_digits, " hex digits; write all ",
                   2 * width, ", with any leading zeros"));
}

absl::StatusOr<Secret> ParseDecimal(std::string_view digits) {
  if (digits.empty() || !std::ranges::all_of(digits, absl::ascii_isdigit)) {
    return absl::InvalidArgumentError(
        "a decimal number is made of the digits 0 to 9 alone");
  }
  if (digits.size() > kMaxDecimalDigits) {
    return absl::InvalidArgumentError(
        absl::StrCat("has over ", kMaxDecimalDigits, " decimal digits"));
  }
  std::string terminated(digits);
  BIGNUM* number = nullptr;
  ABSL_CHECK(BN_dec2bn(&number, terminated.c_str()) > 0);
  protocols::Wipe(terminated);
  Secret bytes(std::max(1, BN_num_bytes(number)));
  ABSL_CHECK(BN_bn2binpad(number, bytes.data(), bytes.size()) > 0);
  BN_clear_free(number);
  return bytes;
}

std::optional<Secret> Padded(std::string_view integer, size_t width) {
  while (integer.size() > width && integer.front() == '\0') {
    integer.remove_prefix(1);
  }
  if (integer.size() > width) return std::nullopt;
  return Secret::Join({std::string(width - integer.size(), '\0'), integer});
}

}  // namespace pairingd::cli
