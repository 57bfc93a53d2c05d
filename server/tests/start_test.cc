// Starting: flags and their sources, workers, the self-test, and the log.

#include <sched.h>
#include <sys/resource.h>

#include <array>
#include <cstddef>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "openssl/evp.h"
#include "server/tests/fixture.h"
#include "tests/support/built_suites.h"
#include "tests/support/vectors.h"

namespace pairingd::server {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::Not;
using ::testing::StartsWith;

std::string Contents(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path).rdbuf();
  return contents.str();
}

cpu_set_t Affinity() {
  cpu_set_t allowed;
  EXPECT_EQ(sched_getaffinity(0, sizeof(allowed), &allowed), 0);
  return allowed;
}

class StartTest : public ServerTest {
 protected:
  std::string ProcessLimits() const {
    return Contents(
        absl::StrCat("/proc/", server_->process().pid(), "/limits"));
  }

  // Has the server log something of gRPC's, and something of protobuf's.
  std::vector<std::string> VerboseLog(const std::string& format) {
    Start({"--log_format=" + format},
          BinaryAfter("export GRPC_VERBOSITY=debug"));
    EXPECT_EQ(Call("Pair", "\x0a\x01\xff"), "3 MALFORMED_MESSAGE");
    EXPECT_EQ(server_->Stop(), 0);
    const std::string log = server_->Log();
    return absl::StrSplit(absl::StripSuffix(log, "\n"), '\n');
  }
};

TEST_F(StartTest, PrintsHelpAndVersionAndRefusesABadFlag) {
  const Exit help = Execute({test::kServerBinary, "--help"});
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, HasSubstr("--listen"));
  EXPECT_THAT(Execute({test::kServerBinary, "--version"}).out,
              MatchesRegex("pairingd [0-9.]+\n"));
  const Exit bad = Execute({test::kServerBinary, "--workers=0"});
  EXPECT_EQ(bad.status, 2);
  EXPECT_THAT(bad.err, MatchesRegex("pairingd: --workers[^\n]*\n"));
}

TEST_F(StartTest, TheCommandLineOverridesTheEnvironmentWhichOverridesTheFile) {
  const std::string file =
      WriteFile(Scratch("flags"),
                "--workers=5\n--max_items=50\n--max_message_bytes=5MB\n");
  Start({"--workers=3"},
        BinaryAfter("export PAIRINGD_WORKERS=4 PAIRINGD_MAX_ITEMS=40 "
                    "PAIRINGD_PORT=tcp://127.0.0.1:1 PAIRINGD_CACHE=/nowhere "
                    "PAIRINGD_FLAGFILE=" +
                    file));
  EXPECT_EQ(Metric("workers"), 3);
  Call("ListSuites", "");
  const v1::Limits limits = Parse<v1::ListSuitesResponse>(response_).limits();
  EXPECT_EQ(limits.max_items(), 40);
  EXPECT_EQ(limits.max_message_bytes(), 5000000);
}

TEST_F(StartTest, ABadSettingIsNamedWithItsSource) {
  const auto in_file = [&](std::string_view text) {
    return "--flagfile=" + WriteFile(Scratch("flags"), text);
  };
  ExpectRefusal({in_file("# Two.\n--workers=two")}, 2, "flags:2: --workers");
  ExpectRefusal({in_file("--wrokers=2")}, 2,
                "flags:1: --wrokers: no such flag");
  ExpectRefusal({in_file("--flagfile=flags")}, 2, "only on the command line");
  ExpectRefusal({"--flagfile=no\nfile"}, 2, "cannot read no\\nfile: No such");
  ExpectRefusal({}, 2, "PAIRINGD_ALLOW_PLAINTEXT: --allow_plaintext: expected",
                BinaryAfter("export PAIRINGD_ALLOW_PLAINTEXT=never"));
}

TEST_F(StartTest, AnUnknownVariableIsABadFlag) {
  for (const std::string name :
       {"PAIRINGD_TLS_CLIENTCA", "PAIRINGD_TLS_CLIENT_CA_FILE",
        "PAIRINGD_METRICS_PORT", "PAIRINGD_HELP", "PAIRINGD_"}) {
    ExpectRefusal({}, 2, name + ": ",
                  BinaryAfter("export " + name + "=ca.crt"));
  }
  std::string others = "export";
  for (const char* name :
       {"SERVER", "CACHE", "TOOLCHAIN", "PUBLIC_VECTORS", "FUZZ_SUITES"}) {
    absl::StrAppend(&others, " PAIRINGD_", name, "=x");
  }
  for (const char* service : {" PAIRINGD_", " PAIRINGD_BLUE_"}) {
    for (const char* name :
         {"SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_GRPC", "PORT",
          "PORT_50051_TCP", "PORT_50051_TCP_PROTO", "PORT_50051_TCP_PORT",
          "PORT_53_UDP_ADDR"}) {
      absl::StrAppend(
          &others, service, name,
          name == std::string("PORT") ? "=tcp://127.0.0.1:1" : "=1");
    }
  }
  Start({}, BinaryAfter(others));
  EXPECT_EQ(Call("ListSuites", ""), "0");
}

TEST_F(StartTest, ANumberWithLeadingZerosIsDecimal) {
  Start({"--max_items=0100", "--max_message_bytes=010KiB", "--cache_bytes=000",
         "--queue_bytes=0900"},
        BinaryAfter("export PAIRINGD_WORKERS=010"));
  Call("ListSuites", "");
  const v1::Limits limits = Parse<v1::ListSuitesResponse>(response_).limits();
  EXPECT_EQ(limits.max_items(), 100);
  EXPECT_EQ(limits.max_message_bytes(), 10240);
  EXPECT_EQ(Metric("cache_limit_bytes"), 0);
  EXPECT_EQ(Metric("queue_limit_bytes"), 900);
  EXPECT_EQ(Metric("workers"), 10);
}

TEST_F(StartTest, WorkersFollowTheAffinityMask) {
  const cpu_set_t all = Affinity();
  Start({"--procfs=" + Scratch("none")});
  EXPECT_EQ(Metric("workers"), CPU_COUNT(&all));

  cpu_set_t one = {};
  CPU_SET(sched_getcpu(), &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof(one), &one), 0);
  Start();
  ASSERT_EQ(sched_setaffinity(0, sizeof(all), &all), 0);
  EXPECT_EQ(Metric("workers"), 1);
}

TEST_F(StartTest, WorkersFollowTheQuotaRoundedUp) {
  const cpu_set_t all = Affinity();
  if (CPU_COUNT(&all) < 2) GTEST_SKIP() << "needs two processors";
  const auto workers = [&](std::string_view cgroup) {
    WriteFile(Scratch("proc/self/cgroup"), cgroup);
    Start({"--procfs=" + Scratch("proc")});
    return Metric("workers");
  };
  WriteFile(
      Scratch("proc/self/mountinfo"),
      absl::StrCat("1 0 0:1 / ", Scratch("v2"), " rw - cgroup2 none rw\n",
                   "2 0 0:2 / ", Scratch("v1"), " rw - cgroup none rw,cpu\n"));
  WriteFile(Scratch("v2/half/cpu.max"), "50000 100000\n");
  WriteFile(Scratch("v2/more/cpu.max"), "120000 100000\n");
  WriteFile(Scratch("v1/one/cpu.cfs_quota_us"), "100000\n");
  WriteFile(Scratch("v1/one/cpu.cfs_period_us"), "100000\n");
  EXPECT_EQ(workers("0::/half\n"), 1);
  EXPECT_EQ(workers("0::/more\n"), 2);
  EXPECT_EQ(workers("1:cpu:/one\n0::/more\n"), 1);
}

// As the server's table has it.
std::string KnownAnswer(std::string_view suite) {
  const std::string value = test::LoadVectors(suite).pair.front().value.t2;
  std::array<unsigned char, 32> digest;
  EXPECT_TRUE(EVP_Digest(value.data(), value.size(), digest.data(), nullptr,
                         EVP_sha256(), nullptr));
  return absl::BytesToHexString(
      std::string(digest.begin(), digest.begin() + 16));
}

TEST_F(StartTest, TheSelfTestsAnswersAreThoseOfTheVectors) {
  const std::string binary = Contents(test::kServerBinary);
  const std::vector<std::string> suites = test::BuiltSuites();
  for (const std::string& suite : suites) {
    EXPECT_NE(binary.find(KnownAnswer(suite)), binary.npos) << suite;
  }
  Start({"--allow_broken_suites"});
  EXPECT_THAT(server_->Log(),
              HasSubstr(absl::StrCat("self-test passed on ", suites.size(),
                                     " suites")));
}

TEST_F(StartTest, AServerThatFailsItsSelfTestNeverListens) {
  std::string binary = Contents(test::kServerBinary);
  binary.at(binary.find(KnownAnswer("bn254"))) ^= 1;
  const std::string damaged = WriteFile(Scratch("pairingd"), binary);
  for (const char* kernel : {"--kernel=auto", "--kernel=portable"}) {
    ExpectRefusal({kernel}, 1, "kernel failed its self-test on bn254", damaged);
  }
}

TEST_F(StartTest, ForbidsCoreDumpsUnlessTheyAreAllowed) {
  rlimit core = {};
  ASSERT_EQ(getrlimit(RLIMIT_CORE, &core), 0);
  if (core.rlim_max == 0) GTEST_SKIP() << "core dumps are off already";
  const auto none = ContainsRegex("Max core file size +0 ");
  const std::string binary = BinaryAfter("ulimit -S -c $(ulimit -H -c)");
  Start({}, binary);
  EXPECT_THAT(ProcessLimits(), none);
  Start({"--allow_core_dumps"}, binary);
  EXPECT_THAT(ProcessLimits(), Not(none));
}

TEST_F(StartTest, RaisesTheLimitOnOpenFiles) {
  Start({}, BinaryAfter("ulimit -S -n 100"));
  EXPECT_THAT(ProcessLimits(), Not(ContainsRegex("Max open files +100 ")));
}

TEST_F(StartTest, EveryLineOfATextLogIsOneEvent) {
  const std::vector<std::string> lines = VerboseLog("text");
  EXPECT_THAT(lines, testing::Each(StartsWith("pairingd: ")));
  EXPECT_THAT(lines, testing::Contains(ContainsRegex("\\.cc:[0-9]+: ")));
}

TEST_F(StartTest, EveryLineOfAJsonLogIsOneEvent) {
  std::vector<std::string> ours;
  size_t theirs = 0;
  for (const std::string& line : VerboseLog("json")) {
    const nlohmann::json event = nlohmann::json::parse(line);
    absl::Time time;
    EXPECT_TRUE(absl::ParseTime(absl::RFC3339_full,
                                event.at("time").get<std::string>(), &time,
                                nullptr));
    EXPECT_THAT(event.at("level").get<std::string>(),
                testing::AnyOf("info", "warning", "error"));
    if (event.contains("source")) {
      ++theirs;
    } else {
      ours.push_back(event.at("message"));
    }
  }
  EXPECT_GT(theirs, 0);
  EXPECT_THAT(ours,
              testing::IsSupersetOf({"listening on " + server_->address(),
                                     std::string("stopping on SIGTERM")}));
}

}  // namespace
}  // namespace pairingd::server
