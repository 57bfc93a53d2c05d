#include "net/read_file.h"

#include <cstddef>
#include <fstream>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace pairingd::net {
namespace {

using std::string_view_literals::operator""sv;
using ::testing::EndsWith;
using ::testing::HasSubstr;

// "a", the euro sign, a character that takes a surrogate pair, and a line feed.
constexpr std::string_view kText = "a\xe2\x82\xac\xf0\x9d\x94\xbe\n";
constexpr std::string_view kFiles[] = {
    kText, "\xef\xbb\xbf\x61\xe2\x82\xac\xf0\x9d\x94\xbe\n",
    "\xff\xfe\x61\x00\xac\x20\x35\xd8\x3e\xdd\n\x00"sv,
    "\xfe\xff\x00\x61\x20\xac\xd8\x35\xdd\x3e\x00\n"sv};

std::string TextOrError(const absl::StatusOr<std::string>& text) {
  return text.ok() ? *text : std::string(text.status().message());
}

std::string TextOf(std::string_view bytes) {
  return TextOrError(ToText(std::string(bytes)));
}

TEST(TextTest, IsTheSameInEveryEncodingAndForPiecesOfEverySize) {
  for (const std::string_view file : kFiles) {
    EXPECT_EQ(TextOf(file), kText);
    for (size_t size = 1; size <= file.size(); ++size) {
      TextDecoder decoder;
      std::string bytes;
      std::string text;
      for (size_t start = 0; start < file.size(); start += size) {
        bytes += file.substr(start, size);
        text += decoder.Decode(bytes, /*at_end=*/false).value();
      }
      EXPECT_EQ(text, kText) << size;
      EXPECT_EQ(bytes, "");
    }
  }
}

TEST(TextTest, AShortLineDoesNotWaitForMore) {
  std::string bytes = "{}\n";
  EXPECT_EQ(TextDecoder().Decode(bytes, /*at_end=*/false).value(), "{}\n");
}

TEST(TextTest, KeepsWhatHasNoMarkAndDropsOnlyALeadingOne) {
  for (const std::string_view text : {"", "a", "caf\xe9", "a\xef\xbb\xbf"}) {
    EXPECT_EQ(TextOf(text), text);
  }
  EXPECT_EQ(TextOf("\xff\xfe"), "");
}

TEST(TextTest, NamesWhatItCannotRead) {
  EXPECT_THAT(TextOf("a\0b\0"sv), HasSubstr("zero byte"));
  EXPECT_THAT(TextOf("\xff\xfe\0\0a\0\0\0"sv), HasSubstr("UTF-32"));
  EXPECT_THAT(TextOf("\0\0\xfe\xff\0\0\0a"sv), HasSubstr("UTF-32"));
  // Half a unit, a lone high surrogate and a lone low one.
  for (const std::string_view bytes :
       {"\xff\xfe\x61"sv, "\xff\xfe\x35\xd8"sv, "\xff\xfe\x3e\xdd\n\0"sv}) {
    EXPECT_EQ(TextOf(bytes), "its UTF-16 is damaged or cut short");
  }
}

TEST(ReadTextFileTest, TakesOneMebibyteAndNoMore) {
  const std::string path = testing::TempDir() + "/large";
  const std::string text(1 << 20, 'a');
  std::ofstream(path) << text;
  EXPECT_TRUE(ReadTextFile(path).value() == text);
  std::ofstream(path) << text << 'a';
  EXPECT_THAT(TextOrError(ReadTextFile(path)),
              EndsWith("/large: it is over 1 MiB"));
}

}  // namespace
}  // namespace pairingd::net
