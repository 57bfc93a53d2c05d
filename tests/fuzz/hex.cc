// pairingctl's parsers of bytes, numbers and coordinates. An input is the text.

#include "client/cli/toolkit/hex.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/coordinates.h"
#include "client/cli/toolkit/number.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/fuzz/target.h"
#include "tests/support/vectors.h"

namespace pairingd::fuzz {
namespace {

using cli::HexKind;
using cli::ParseHex;
using cli::ParseNumber;

// Of a group order and a coordinate. It is short, so that the fuzzer meets it.
constexpr size_t kWidth = 4;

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

// By long division, and so without OpenSSL.
std::string Decimal(std::string_view integer) {
  std::vector<unsigned char> rest(integer.begin(), integer.end());
  std::string digits;
  do {
    unsigned remainder = 0;
    for (unsigned char& byte : rest) {
      remainder = 256 * remainder + byte;
      byte = remainder / 10;
      remainder %= 10;
    }
    digits.insert(0, 1, '0' + remainder);
  } while (std::ranges::any_of(rest, [](auto byte) { return byte != 0; }));
  return digits;
}

std::string_view Unpadded(std::string_view text, char zero) {
  return text.substr(std::min(text.find_first_not_of(zero), text.size()));
}

// Whether `digits`, in hex or else in decimal, are those of `integer`.
bool Spells(std::string_view digits, bool hex, std::string_view integer) {
  return Unpadded(digits, '0') ==
         Unpadded(hex ? absl::BytesToHexString(integer) : Decimal(integer),
                  '0');
}

bool CheckHex(std::string_view input) {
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

bool CheckBytes(std::string_view input) {
  ABSL_CHECK(
      cli::ParseBytes("base64:" + absl::Base64Escape(input), HexKind::kMessage)
          .value() == input);
  // Without the prefix, only hex is taken.
  const absl::StatusOr<std::string> bytes = cli::ParseBytes(input);
  if (!absl::StrContainsIgnoreCase(
          cli::PlainText(std::string(input)).value_or(""), "base64:")) {
    ABSL_CHECK(bytes.value_or("") ==
               ParseHex(input, HexKind::kBytes).value_or(""));
  }
  return bytes.ok();
}

void CheckSpellingsOfANumber(std::string_view integer) {
  const std::string reversed(integer.rbegin(), integer.rend());
  for (const std::string& text :
       {"0x" + absl::BytesToHexString(integer), "dec:" + Decimal(integer),
        "le:" + absl::BytesToHexString(reversed),
        "base64:" + absl::Base64Escape(integer),
        "le:base64:" + absl::Base64Escape(reversed)}) {
    for (const std::string sign : {"", "-"}) {
      const cli::Number number = ParseNumber(sign + text, kWidth).value();
      ABSL_CHECK(Unpadded(number.magnitude.view(), 0) == Unpadded(integer, 0));
      ABSL_CHECK_EQ(number.negative, !sign.empty());
    }
  }
}

// A number that is taken has the value that was typed, and no other reading.
bool CheckNumber(std::string_view input) {
  if (!input.empty()) CheckSpellingsOfANumber(input.substr(0, 40));
  const absl::StatusOr<cli::Number> number = ParseNumber(input, kWidth);
  const auto key = cli::ParseSecretKey(input, kWidth);
  if (!number.ok()) {
    ABSL_CHECK(absl::IsInvalidArgument(number.status()) && !key.ok());
    return false;
  }
  std::string typed = absl::AsciiStrToLower(input);
  std::erase_if(typed, [](char c) { return !absl::ascii_isgraph(c); });
  ABSL_CHECK_EQ(number->negative, std::erase(typed, '-') == 1);
  if (absl::StrContains(typed, "base64:")) return true;  // Checked above.
  std::string_view digits = typed;
  std::string value(number->magnitude.view());
  const bool decimal = absl::ConsumePrefix(&digits, "dec:");
  const bool little_endian = absl::ConsumePrefix(&digits, "le:");
  const bool marked = absl::ConsumePrefix(&digits, "0x") || little_endian;
  if (little_endian) std::ranges::reverse(value);
  ABSL_CHECK(Spells(digits, !decimal, value));

  const bool full = digits.size() == 2 * kWidth;
  if (!full && !marked && std::ranges::all_of(digits, absl::ascii_isdigit)) {
    ABSL_CHECK(Spells(digits, /*hex=*/false, value));
  }
  if (key.ok() && key->size() == kWidth) {
    ABSL_CHECK(!number->negative && (decimal || full));
    ABSL_CHECK(Unpadded(key->view(), 0) ==
               Unpadded(number->magnitude.view(), 0));
  }
  return true;
}

// A point that is taken holds the numbers that were typed, with c1 before c0.
bool CheckCoordinates(std::string_view input) {
  v1::Suite suite;
  v1::PointEncodingSize& form = *suite.add_point_encodings();
  form.set_encoding(v1::POINT_ENCODING_UNCOMPRESSED);
  form.set_g1_size_bytes(2 * kWidth);
  form.set_g2_size_bytes(4 * kWidth);
  const auto point = cli::ParseCoordinates(input, suite);
  if (!point.ok()) {
    ABSL_CHECK(absl::IsInvalidArgument(point.status()));
    return false;
  }
  const std::string_view bytes = point->uncompressed.view();
  const size_t degree = point->group == v1::GROUP_G1 ? 1 : 2;
  const std::vector<std::string> words =
      absl::StrSplit(absl::AsciiStrToLower(input),
                     absl::ByAnyChar("[],\"' \t\n\v\f\r"), absl::SkipEmpty());
  const bool snarkjs = words.size() == 3 * degree;
  ABSL_CHECK(snarkjs || words.size() == 2 * degree);
  ABSL_CHECK_EQ(bytes.size(), 2 * degree * kWidth);
  const auto spells = [&](size_t i, std::string_view integer) {
    std::string_view digits = words[i];
    const bool hex = absl::ConsumePrefix(&digits, "0x");
    return Spells(digits, hex, integer);
  };
  if (snarkjs) {
    const bool identity = Unpadded(bytes, 0).empty();
    ABSL_CHECK(spells(2 * degree, identity ? "" : "\x01"));
    if (identity) return true;
  }
  for (size_t i = 0; i < 2 * degree; ++i) {
    ABSL_CHECK(spells(snarkjs ? i ^ (degree - 1) : i,
                      bytes.substr(i * kWidth, kWidth)));
  }
  return true;
}

}  // namespace

std::vector<std::string> Seeds() {
  std::vector<std::string> seeds =
      Spellings(test::LoadVectors("bls12-381").order);
  seeds.insert(seeds.end(),
               {"0x", "abc", "0x0x00", "g0", "\xff\xfe\x30",
                "base64:AQI=", "1500", "00001500", "0000\n1500", "-dec:1500",
                "le:dc050000", "{}", "[0x1,0X2]", R"(["10", "20", "1"])",
                "[[1,2],[3,4]]", "[[1,2],[3,4],[1,0]]", "[0,1,0]"});
  return seeds;
}

bool Run(std::string_view input) {
  const bool taken[] = {CheckHex(input), CheckBytes(input), CheckNumber(input),
                        CheckCoordinates(input)};
  return std::ranges::count(taken, true) > 0;
}

}  // namespace pairingd::fuzz
