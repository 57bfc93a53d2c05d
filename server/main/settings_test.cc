#include <fstream>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/main/flags.h"

namespace pairingd::server {
namespace {

using std::string_view_literals::operator""sv;
using ::testing::HasSubstr;

absl::StatusOr<Flags> Read(std::string_view text) {
  const std::string path = testing::TempDir() + "/f";
  std::ofstream(path) << text;
  const char* const words[] = {"pairingd", "--flagfile", path.c_str()};
  return ParseFlags(3, words);
}

TEST(FlagFileTest, ReadsEachSpellingOfAFlag) {
  for (const std::string_view text :
       {"--workers=7"sv, "workers=7\n"sv, " workers\t=  7 "sv,
        "--workers=\"7\""sv, "workers = '7' # Seven."sv, "--workers=7 #\r\n"sv,
        "--workers=1\r--workers=07"sv, "\xef\xbb\xbf--workers=7"sv,
        "\xff\xfew\0o\0r\0k\0e\0r\0s\0=\0\x37\0"sv}) {
    EXPECT_EQ(Read(text).value_or(Flags()).workers, 7) << text;
  }
}

TEST(FlagFileTest, TellsASwitchFromAnEmptyValue) {
  for (const char* text : {"--allow_core_dumps", "--allow_core_dumps # On."}) {
    EXPECT_TRUE(Read(text).value().allow_core_dumps) << text;
  }
  for (const char* empty : {"=", "= # None.", "=#", "=''"}) {
    const Flags flags = Read(absl::StrCat("--allow_core_dumps", empty,
                                          "\n--metrics_listen", empty))
                            .value();
    EXPECT_FALSE(flags.allow_core_dumps || flags.metrics_listen) << empty;
  }
}

TEST(FlagFileTest, RefusesAnOptionWithoutItsValue) {
  for (const char* text : {"--workers", "procfs # a=b"}) {
    EXPECT_THAT(Read(text).status().message(), HasSubstr("expected a value"));
  }
}

TEST(FlagFileTest, KeepsAValuesPunctuation) {
  const Flags flags =
      Read(
          "--tls_cert=x,y=z\n--tls_key=\"my --key # 1\" # Note.\n"
          "--tls_client_ca='a\\n#b'\n--listen=[::1]:0")
          .value();
  EXPECT_EQ(flags.tls, (net::TlsFiles{"x,y=z", "my --key # 1", "a\\n#b"}));
  EXPECT_EQ(flags.listen.ToString(), "[::1]:0");
}

TEST(FlagFileTest, CountsLinesHoweverTheyEnd) {
  EXPECT_THAT(Read("# Note.\r\n\r--workers=1\n--nonsense").status().message(),
              HasSubstr("f:4: --nonsense: no such flag"));
}

TEST(FlagFileTest, RefusesALineThatIsNotOneFlagWithoutQuotingIt) {
  for (const char* line :
       {"--a=1 --b=2", "a=1 b=2", "--a=1\t--b=2", "--a=x#1", "--a=\"1",
        "--a='1'2", "=1", "a: 1", "--workers 2", "[section]", "a.b=1",
        "-----BEGIN PRIVATE KEY-----", "MIGHAgEAMBMG"}) {
    EXPECT_THAT(Read(absl::StrCat("\n", line)).status().message(),
                testing::AllOf(HasSubstr("f:2: expected one"),
                               testing::Not(HasSubstr(line))));
  }
  EXPECT_THAT(Read("-\0-\0"sv).status().message(), HasSubstr("not text"));
}

}  // namespace
}  // namespace pairingd::server
