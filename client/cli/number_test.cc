#include "client/cli/toolkit/number.h"

#include <string>
#include <string_view>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace pairingd::cli {
namespace {

using ::testing::HasSubstr;

// Each gives hex or the error, for a group order of four bytes.
std::string Parsed(std::string_view text) {
  const auto number = ParseNumber(text, 4);
  if (!number.ok()) return std::string(number.status().message());
  return absl::StrCat(number->negative ? "-" : "",
                      absl::BytesToHexString(number->magnitude.view()));
}

std::string Key(std::string_view text) {
  const auto key = ParseSecretKey(text, 4);
  return key.ok() ? absl::BytesToHexString(key->view())
                  : std::string(key.status().message());
}

TEST(NumberTest, ReadsEachFormWithEitherSign) {
  for (const char* text :
       {"0x5dc", "5dc", "5DC\r\n", "05 dc", "dec:1500", "DEC: 001500\n",
        "le:dc05", "le:0xDC05", "base64:Bdw=", "le:base64:3AU="}) {
    EXPECT_EQ(Parsed(text), "05dc") << text;
    EXPECT_EQ(Parsed(absl::StrCat("\xef\xbb\xbf-", text)), "-05dc") << text;
  }
  EXPECT_EQ(Parsed("dec:-1500"), "-05dc");
  EXPECT_EQ(Parsed("dec:0"), "00");
  EXPECT_EQ(Parsed("dec:18446744073709551616"), "010000000000000000");
  EXPECT_EQ(Parsed("dec"), "0dec");
  EXPECT_EQ(Parsed("le:1500"), "0015");
}

TEST(NumberTest, RefusesDigitsThatMeanTwoNumbers) {
  for (const char* text : {"10", "-10", "1500", "0010", "1 500", "1500\r\n",
                           "1234567", "123456789", "0000001500"}) {
    EXPECT_EQ(Parsed(text), "could be hex or decimal; put 0x or dec: before it")
        << text;
  }
  EXPECT_EQ(Parsed("7"), "07");
  EXPECT_EQ(Parsed("0007"), "0007");
  EXPECT_EQ(Parsed("0"), "00");
  EXPECT_EQ(Parsed("00001500"), "00001500");
}

TEST(NumberTest, JoinsLinesOnlyAtTheOrdersWidth) {
  for (const char* text : {"1b\n2c", "1b\r2c", "0x1b\r\n2c", "le:1b\n2c",
                           "dec:1234\n5678", "1b2c3d4e\n1b2c3d4e"}) {
    EXPECT_THAT(Parsed(text), HasSubstr("has several lines")) << text;
  }
  EXPECT_EQ(Parsed("\n1b2c\n\n"), "1b2c");
  EXPECT_EQ(Parsed("0x1b2c\r\n3d4e\r\n"), "1b2c3d4e");
}

TEST(NumberTest, RefusesWhatIsNoNumber) {
  for (const char* text :
       {"", "-", "--5", "+5", "dec:", "le:", "-dec:-5", "dec:5a", "dec:1.5",
        "dec:1,500", "dec:1 500", "dec:1e9", "dec:0x5", "le:5dc", "le:dec:1"}) {
    EXPECT_FALSE(ParseNumber(text, 4).ok()) << text;
  }
  EXPECT_EQ(Parsed("-le:0g"), "character 6 is not a hex digit");
  EXPECT_EQ(Parsed("dec:" + std::string(1 << 20, '9')),
            "has over 1000 decimal digits");
}

TEST(NumberTest, PadsAKeyOnlyFromDecimal) {
  EXPECT_EQ(Key("dec:1500"), "000005dc");
  EXPECT_EQ(Key("le:dc050000"), "000005dc");
  EXPECT_EQ(Key("dec:4294967296"), "0100000000");
  EXPECT_EQ(Key("05dc"), "05dc");
  EXPECT_EQ(Key("le:dc05"), "05dc");
  EXPECT_EQ(Key("base64:Bdw="), "05dc");
  EXPECT_EQ(Key("base64:AAAF3A=="), "000005dc");
  EXPECT_THAT(Key("AAAF3A=="), HasSubstr("put base64: before it"));
  EXPECT_EQ(Key("0x1b2c3d4"),
            "has 7 hex digits; write all 8, with any leading zeros");
  EXPECT_EQ(Key("-1b2c3d4e"), "a key cannot be negative");
}

}  // namespace
}  // namespace pairingd::cli
