#include "server/main/flags.h"

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/suite/registry.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/main/address.h"

namespace pairingd::server {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

absl::StatusOr<Flags> Parse(std::vector<const char*> words) {
  words.insert(words.begin(), "pairingd");
  return ParseFlags(words.size(), words.data());
}

TEST(FlagsTest, Defaults) {
  const Flags flags = Parse({}).value();
  EXPECT_EQ(flags.print_and_exit, "");
  EXPECT_EQ(flags.listen.ToString(), "127.0.0.1:50051");
  EXPECT_EQ(flags.metrics_listen.value_or(Address()).ToString(),
            "127.0.0.1:9464");
  EXPECT_GE(flags.workers, 1);
  EXPECT_EQ(flags.kernel, core::SupportedKernels().back());
  EXPECT_FALSE(flags.allow_broken_suites);
  EXPECT_EQ(flags.cache_bytes, 256 << 20);
  EXPECT_EQ(flags.queue_bytes, 64 << 20);
  EXPECT_EQ(flags.max_message_bytes, 4 << 20);
  EXPECT_EQ(flags.max_items, 8192);
}

TEST(FlagsTest, ReadsEveryFlag) {
  const Flags flags =
      Parse({"--metrics_listen=", "--listen", "unix:///run/p.sock",
             "--workers=3", "--kernel=portable", "--allow_broken_suites",
             "--cache_bytes=0", "--queue_bytes=2MB", "--max_message_bytes=1KiB",
             "--max_items=5"})
          .value();
  EXPECT_FALSE(flags.metrics_listen);
  EXPECT_EQ(flags.listen.path, "/run/p.sock");
  EXPECT_EQ(flags.workers, 3);
  EXPECT_EQ(flags.kernel, core::Kernel::kPortable);
  EXPECT_TRUE(flags.allow_broken_suites);
  EXPECT_EQ(flags.cache_bytes, 0);
  EXPECT_EQ(flags.queue_bytes, 2000000);
  EXPECT_EQ(flags.max_message_bytes, 1024);
  EXPECT_EQ(flags.max_items, 5);
}

TEST(FlagsTest, TheLastOfARepeatedFlagCounts) {
  EXPECT_EQ(Parse({"--workers=1", "--workers=2"}).value().workers, 2);
}

TEST(FlagsTest, HelpAndVersionOnlyPrint) {
  EXPECT_THAT(Parse({"--help"}).value().print_and_exit,
              HasSubstr("--cache_bytes"));
  EXPECT_THAT(Parse({"--version"}).value().print_and_exit, HasSubstr(kVersion));
}

TEST(FlagsTest, AnErrorIsOneLineThatNamesTheFlag) {
  for (const std::string word :
       {"--nonsense", "--workers=0", "--workers=", "--kernel=mmx",
        "--cache_bytes=-1", "--cache_bytes=lots", "--queue_bytes=0",
        "--max_message_bytes=2GiB", "--max_items=0",
        "--listen=", "--listen=50051", "--listen=:50051",
        "--listen=localhost:65536", "--listen=::1:80",
        "--listen=unix:", "--metrics_listen=9464", "--metrics_listen=unix:m"}) {
    const std::string message(Parse({word.c_str()}).status().message());
    EXPECT_THAT(message, HasSubstr(word.substr(0, word.find('='))));
    EXPECT_THAT(message, Not(HasSubstr("\n")));
  }
}

TEST(FlagsTest, PlaintextBeyondThisMachineMustBeAskedFor) {
  for (const char* local : {"127.0.0.1:1", "127.9.9.9:1", "[::1]:1",
                            "localhost:1", "unix:p.sock"}) {
    EXPECT_TRUE(Parse({"--listen", local}).ok()) << local;
  }
  for (const char* open : {"0.0.0.0:1", "[::]:1", "192.0.2.1:1",
                           "127.0.0.1.example:1", "localhost.example:1"}) {
    EXPECT_THAT(Parse({"--listen", open}).status().message(),
                HasSubstr("--allow_plaintext"));
    EXPECT_TRUE(Parse({"--listen", open, "--allow_plaintext"}).ok()) << open;
  }
}

}  // namespace
}  // namespace pairingd::server
