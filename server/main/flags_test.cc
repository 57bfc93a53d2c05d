#include "server/main/flags.h"

#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "core/suite/registry.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/net/address.h"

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
  EXPECT_TRUE(flags.default_socket);
  EXPECT_EQ(flags.metrics_listen.value_or(Address()).ToString(),
            "127.0.0.1:9464");
  EXPECT_GE(flags.workers, 1);
  EXPECT_EQ(flags.kernel, core::SupportedKernels().back());
  EXPECT_FALSE(flags.allow_broken_suites);
  EXPECT_EQ(flags.cache_bytes, 256 << 20);
  EXPECT_EQ(flags.queue_bytes, 64 << 20);
  EXPECT_EQ(flags.max_message_bytes, 4 << 20);
  EXPECT_EQ(flags.max_items, 8192);
  EXPECT_EQ(flags.max_connections, 4096);
  EXPECT_EQ(flags.max_streams, 8192);
  EXPECT_FALSE(flags.health_listen);
  EXPECT_EQ(flags.shutdown_delay, absl::ZeroDuration());
  EXPECT_EQ(flags.shutdown_grace, absl::Seconds(10));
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
  EXPECT_FALSE(flags.default_socket);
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

TEST(FlagsTest, AnErrorLeavesTheProgramsNameToTheLog) {
  EXPECT_THAT(Parse({"--wrokers=2"}).status().message(),
              testing::AllOf(HasSubstr("--wrokers"),
                             testing::Not(HasSubstr("pairingd:"))));
}

TEST(FlagsTest, AnErrorIsOneLineThatNamesTheFlag) {
  for (const std::string word : {"--nonsense",
                                 "--workers=0",
                                 "--workers=",
                                 "--kernel=mmx",
                                 "--cache_bytes=-1",
                                 "--cache_bytes=lots",
                                 "--queue_bytes=0",
                                 "--max_message_bytes=2GiB",
                                 "--max_items=0",
                                 "--listen=",
                                 "--listen=50051",
                                 "--listen=:50051",
                                 "--listen=localhost:65536",
                                 "--listen=::1:80",
                                 "--listen=unix:",
                                 "--metrics_listen=9464",
                                 "--metrics_listen=unix:m",
                                 "--health_listen=80",
                                 "--socket_mode=",
                                 "--socket_mode=680",
                                 "--socket_mode=1777",
                                 "--socket_mode=rw",
                                 "--tls_cert=c",
                                 "--tls_key=k",
                                 "--tls_client_ca=c",
                                 "--tls_client_ca=",
                                 "--max_connections=0",
                                 "--max_streams=0",
                                 "--shutdown_grace_seconds=-1",
                                 "--shutdown_delay_seconds=nan",
                                 "--max_connection_age_seconds=5m",
                                 "--log_format=xml",
                                 "--flagfile=missing"}) {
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
    EXPECT_TRUE(Parse({"--listen", open, "--tls_cert=c", "--tls_key=k"}).ok());
    EXPECT_FALSE(Parse({"--listen", open, "--allow_plaintext="}).ok());
    EXPECT_FALSE(Parse({"--listen", open, "--allow_plaintext=false"}).ok());
  }
}

TEST(FlagsTest, ConnectionsAgeByDefaultOnlyIfTheyMayBeRemote) {
  EXPECT_EQ(Parse({}).value().max_connection_age, absl::ZeroDuration());
  std::vector words = {"--listen=192.0.2.1:1", "--allow_plaintext"};
  EXPECT_EQ(Parse(words).value().max_connection_age, absl::Minutes(5));
  words.push_back("--max_connection_age_seconds=0");
  EXPECT_EQ(Parse(words).value().max_connection_age, absl::ZeroDuration());
}

TEST(FlagsTest, ALaterSourceCanTurnASettingOff) {
  const std::string path = testing::TempDir() + "/flags";
  std::ofstream(path) << "allow_broken_suites\nallow_core_dumps = yes\n"
                         "health_listen = [::1]:1\ncache_bytes = 1KiB\n";
  const Flags from_file = Parse({"--flagfile", path.c_str()}).value();
  EXPECT_TRUE(from_file.allow_broken_suites && from_file.allow_core_dumps &&
              from_file.health_listen);

  constexpr const char* kVariables[] = {"PAIRINGD_ALLOW_BROKEN_SUITES",
                                        "PAIRINGD_METRICS_LISTEN"};
  for (const char* variable : kVariables) setenv(variable, "", 1);
  const Flags flags = Parse({"--allow_core_dumps=false",
                             "--health_listen=", "--flagfile", path.c_str()})
                          .value();
  for (const char* variable : kVariables) unsetenv(variable);
  EXPECT_FALSE(flags.allow_broken_suites);
  EXPECT_FALSE(flags.allow_core_dumps);
  EXPECT_FALSE(flags.health_listen);
  EXPECT_FALSE(flags.metrics_listen);
  EXPECT_EQ(flags.cache_bytes, 1024);
}

}  // namespace
}  // namespace pairingd::server
