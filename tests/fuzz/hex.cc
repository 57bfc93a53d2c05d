// pairingctl's reader of hex. An input is the text.

#include "client/cli/toolkit/hex.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "tests/fuzz/target.h"
#include "tests/support/vectors.h"

namespace pairingd::fuzz {
namespace {

using cli::HexKind;
using cli::ParseHex;

// Ways to write `bytes` that the reader must take.
std::vector<std::string> Spellings(std::string_view bytes) {
  const std::string hex = absl::BytesToHexString(bytes);
  std::string spaced;
  std::string little_endian = "\xff\xfe";
  std::string big_endian = "\xfe\xff";
  for (const char digit : hex) {
    if (spaced.size() % 3 == 2) spaced += ' ';
    spaced += digit;
    little_endian += {digit, '\0'};
    big_endian += {'\0', digit};
  }
  return {hex, absl::StrCat("\t0X", absl::AsciiStrToUpper(hex), "\r\n"),
          absl::StrCat("\xef\xbb\xbf", spaced, "\xc2\xa0"), little_endian,
          big_endian};
}

// The digits of text that was accepted, after any 0x.
std::string DigitsOf(std::string_view text) {
  std::string digits;
  for (const char c : absl::AsciiStrToLower(text)) {
    if (c == 'x') {
      ABSL_CHECK_EQ(digits, "0");
      digits.clear();
    } else if (absl::ascii_isgraph(c)) {
      digits.push_back(c);
    }
  }
  return digits;
}

}  // namespace

std::vector<std::string> Seeds() {
  std::vector<std::string> seeds =
      Spellings(test::LoadVectors("bls12-381").order);
  seeds.insert(seeds.end(), {"0x", "abc", "0x0x00", "g0", "\xff\xfe\x30"});
  return seeds;
}

bool Run(std::string_view input) {
  if (input.empty()) return ParseHex(input, HexKind::kBytes).ok();
  for (const std::string& text : Spellings(input)) {
    ABSL_CHECK(ParseHex(text, HexKind::kBytes).value() == input);
  }

  const absl::StatusOr<std::string> bytes = ParseHex(input, HexKind::kBytes);
  const absl::StatusOr<std::string> integer =
      ParseHex(input, HexKind::kInteger);
  if (!integer.ok()) {
    ABSL_CHECK(absl::IsInvalidArgument(integer.status()));
    ABSL_CHECK_EQ(bytes.status(), integer.status());
    return false;
  }
  // No digit is dropped or invented.
  const std::string digits = DigitsOf(input);
  const bool odd = digits.size() % 2 != 0;
  ABSL_CHECK_EQ(absl::BytesToHexString(*integer), (odd ? "0" : "") + digits);
  ABSL_CHECK(odd ? absl::IsInvalidArgument(bytes.status()) : bytes == integer);
  return true;
}

}  // namespace pairingd::fuzz
