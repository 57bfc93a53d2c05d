#include "client/cli/toolkit/hex.h"

#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace pairingd::cli {
namespace {

using std::string_view_literals::operator""sv;
using ::testing::HasSubstr;

std::string Parsed(std::string_view text, HexKind kind = HexKind::kBytes) {
  const auto bytes = ParseHex(text, kind);
  return bytes.ok() ? *bytes : std::string(bytes.status().message());
}

TEST(HexTest, ReadsWhatPeoplePaste) {
  for (const std::string_view text :
       {"00ab"sv, "00AB"sv, "0x00aB"sv, " 0X00ab\n"sv, "00 ab"sv,
        "00a\r\n\tb\r\n"sv,
        "\xef\xbb\xbf"
        "00ab"sv,
        "00\xc2\xa0"
        "ab"sv,
        "\xff\xfe"
        "0\0"
        "0\0a\0b\0\n\0"sv,
        "\xfe\xff\0"
        "0\0"
        "0\0a\0b"sv}) {
    EXPECT_EQ(Parsed(text), "\x00\xab"sv) << text;
  }
}

TEST(HexTest, PadsOnlyIntegers) {
  EXPECT_EQ(Parsed("0x102", HexKind::kInteger), "\x01\x02");
  EXPECT_EQ(Parsed("0x102"), "an odd number of hex digits (3)");
}

TEST(HexTest, OnlyAMessageMayBeEmpty) {
  for (const char* text : {"", "0x", "\r\n", "base64:"}) {
    EXPECT_EQ(ParseBytes(text, HexKind::kMessage).value_or("refused"), "");
    EXPECT_FALSE(ParseBytes(text).ok());
  }
}

// The examples are those of RFC 4648, section 10.
TEST(HexTest, ReadsBase64OnlyAfterItsPrefix) {
  for (const char* text : {"base64:Zm9vYg==", "base64:Zm9vYg",
                           "\xef\xbb\xbf BASE64: Zm9v\r\nYg==\r\n"}) {
    EXPECT_EQ(ParseBytes(text).value_or("refused"), "foob") << text;
  }
  EXPECT_FALSE(ParseBytes("base64:Zm9vY").ok());
  EXPECT_EQ(ParseBytes("Zm9vYg==").status().message(),
            "character 1 is not a hex digit; if it is base64, put base64: "
            "before it");
}

TEST(HexTest, SaysWhatIsWrongWithoutQuoting) {
  EXPECT_EQ(Parsed(""), "no hex digits");
  EXPECT_EQ(Parsed(" 0x\n", HexKind::kInteger), "no hex digits");
  EXPECT_EQ(Parsed("0x12g4"), "character 5 is not a hex digit");
  EXPECT_EQ(Parsed("-1", HexKind::kInteger), "character 1 is not a hex digit");
  EXPECT_EQ(Parsed("=)\xad\xc4\x03"),
            "character 1 is not a hex digit; if it is binary, write it in hex");
  // Two numbers are not one.
  EXPECT_EQ(Parsed("0x12\n0x34"),
            "character 7 is not a hex digit; give one operand, with 0x only at "
            "its start");
  EXPECT_EQ(Parsed("1f 2 3c", HexKind::kInteger),
            "a byte has one digit; write each with two");
  EXPECT_THAT(Parsed("\n{\"key\": \"00\"}"), HasSubstr("is a JSON document"));
  // U+0131 has the low byte of the digit 1.
  EXPECT_EQ(Parsed("\xff\xfe"
                   "0\0\x31\x01"sv),
            "character 2 is not a hex digit");
  EXPECT_EQ(Parsed("\xff\xfe"
                   "0\0"
                   "1"sv),
            "its UTF-16 is damaged or cut short");
}

}  // namespace
}  // namespace pairingd::cli
