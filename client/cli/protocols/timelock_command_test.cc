// `pairingctl timelock`, and the lines of `batch` that wrap and unwrap keys.

#include <sys/resource.h>

#include <cstddef>
#include <filesystem>
#include <iterator>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/cli/protocols/command_test.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/test_server.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace pairingd::cli {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr char kChain[] = " --chain old/timelock.chain.json";
constexpr char kUnlock[] =
    "timelock decrypt --chain old/timelock.chain.json --beacon "
    "old/timelock.beacon.json";

TEST_F(CommandTest, TimelockHoldsBackAMessageUntilAllOfItIsAuthentic) {
  // Most of it waits on disk.
  const std::string message(protocols::RandomBytes(3'000'000).view());
  const std::string unlock = kUnlock;
  for (const std::string form : {"", " --armor"}) {
    std::string sent =
        Run(absl::StrCat("timelock encrypt --round 1000000000", kChain, form),
            message);
    EXPECT_THAT(
        sent.substr(0, 50),
        StartsWith(form.empty() ? "age-encryption.org/v1\n-> tlock 1000000000 "
                                : "-----BEGIN AGE ENCRYPTED FILE-----\n"));
    EXPECT_TRUE(Run(unlock, sent) == message);
    EXPECT_EQ(Run(unlock + " --out got", sent), "");
    EXPECT_TRUE(Read("got") == message);
    EXPECT_TRUE(IsPrivate("got"));
    fs::remove("got");

    sent[sent.size() - 100] ^= 1;
    for (const char* out : {"", " --out got"}) {
      EXPECT_THAT(Run(unlock + out, sent).substr(0, 200),
                  StartsWith("2 pairingctl: --in: is "));
    }
    EXPECT_FALSE(fs::exists("got"));
  }
}

TEST_F(CommandTest, TimelockTakesLessMemoryThanItsMessage) {
  constexpr int kKibibytes = 128 << 10;
  Write("message", "");
  fs::resize_file("message", kKibibytes << 10);
  redirections_ = "<message >sent";
  ASSERT_EQ(
      Run(absl::StrCat("timelock encrypt --armor --round 1000000000", kChain)),
      "");
  redirections_ = "<sent >got";
  ASSERT_EQ(Run(kUnlock), "");
  EXPECT_EQ(fs::file_size("got"), fs::file_size("message"));
  rusage children = {};
  ASSERT_EQ(getrusage(RUSAGE_CHILDREN, &children), 0);
  EXPECT_LT(children.ru_maxrss, kKibibytes * 3 / 4);
  fs::remove("sent");
  fs::remove("got");
}

TEST_F(CommandTest, TimelockChoosesARoundAndTellsItsTime) {
  const std::string hash =
      "ca8681a4f9f49713f93e81cb035e20870fb0a5cd421315bb71402f1cf3d4bd8d";
  const std::string info = absl::StrCat("timelock info", kChain);
  const std::string expected =
      "round: 1000000000\nchain: " + hash + "\ndue: 2118-12-09T03:33:17Z\n";
  for (const char* time : {"2118-12-09T03:33:17Z", "2118-12-09T03:33:14.1Z",
                           "2118-12-08T22:33:15-05:00"}) {
    EXPECT_EQ(
        Run(info, Run(absl::StrCat("timelock encrypt --at ", time, kChain))),
        expected);
    EXPECT_EQ(Run(info + " --at " + time), expected);
  }
  EXPECT_EQ(Run("timelock info --json --in old/timelock.armored.tle"),
            R"({"round":1000000000,"chain":")" + hash + "\",\"due\":null}\n");

  const absl::Time before = absl::Now();
  const std::string due = Run(info + " --at +48h");
  absl::Time time;
  ASSERT_TRUE(absl::ParseTime(absl::RFC3339_sec, due.substr(due.rfind(' ')),
                              &time, nullptr));
  EXPECT_GE(time, before + absl::Hours(48));
  EXPECT_LE(time, absl::Now() + absl::Hours(48) + absl::Seconds(3));

  EXPECT_EQ(Run(absl::StrCat("timelock encrypt --round 2 --out early", kChain)),
            "pairingctl: warning: round 2 was due at 2023-11-14T22:13:23Z, so "
            "anyone can decrypt this\n");
  EXPECT_EQ(
      Run(absl::StrCat(kUnlock, " --in early")),
      Refused("--beacon: is of round 1000000000, but the file needs round 2"));
}

TEST_F(CommandTest, TimelockRefusesWhatItCannotBeSureOf) {
  const std::string info = Read("old/timelock.chain.json");
  Write("slower", absl::StrReplaceAll(info, {{": 3,", ": 30,"}}));
  Write("chained", absl::StrReplaceAll(info, {{"bls-unchained-g1-rfc9380",
                                               "pedersen-bls-chained"}}));
  Write("saved", "\xef\xbb\xbf" + absl::StrReplaceAll(info, {{"\n", "\r\n"}}));
  const std::string cases[][2] = {
      {"slower --round 1", "--chain: its hash is not"},
      {"chained --round 1", "--chain: a chained scheme"},
      {"old/timelock.beacon.json --round 1", "--chain: has no \"public_key\""},
      {"saved", "give one of --round and --at"},
      {"saved --round 1 --at +1h", "give one of --round and --at"},
      {"saved --round 0", "--round: give a decimal number"},
      {"saved --round 0x10", "--round: give a decimal number"},
      {"saved --round 1 --suite bn254", "--chain: is for bls12-381"},
      {"saved --at 2118-12-09", "--at: give a time with its offset"},
      {"saved --at 2118-12-09T03:33:17", "--at: give a time with its offset"},
      {"saved --at 2118-02-30T00:00Z", "--at: give a time with its offset"},
      {"saved --at 2001-01-01T00:00Z", "--at: is before the chain began"},
      {"saved --at +inf", "--at: is too far off"}};
  for (const auto& [options, cause] : cases) {
    EXPECT_THAT(Run("timelock encrypt --chain " + options),
                StartsWith("2 pairingctl: " + cause));
  }
}

TEST_F(CommandTest, BatchLinesForOneRoundShareTheirRoundTrips) {
  const auto batch = [&](const std::string& lines, int expected_calls) {
    constexpr char kCalls[] = "pairingd_request_duration_seconds_count";
    const double before = protocols::TestServer::Shared().Metric(kCalls);
    const std::string results = Run(
        absl::StrCat("batch --beacon old/timelock.beacon.json", kChain), lines);
    EXPECT_LE(protocols::TestServer::Shared().Metric(kCalls) - before,
              expected_calls);
    return results;
  };
  std::string keys = absl::StrFormat(R"({"id":0,"key":["%032x","%032x"]})"
                                     "\n",
                                     7, 8);
  for (int i = 1; i < 300; ++i) {
    absl::StrAppendFormat(&keys,
                          R"({"id":%d,"key":"%032x"})"
                          "\n",
                          i, i);
  }
  // One more call asks for the suites.
  const std::string wraps = batch(
      absl::StrReplaceAll(keys, {{"{", R"({"op":"wrap","round":1000000000,)"}}),
      2);
  EXPECT_EQ(batch(absl::StrReplaceAll(wraps, {{"{", R"({"op":"unwrap",)"}}), 3),
            keys);
}

TEST_F(CommandTest, BatchGivesEachWrapAndUnwrapLineItsOwnResult) {
  const auto file = [](const std::string& name) {
    return absl::StrReplaceAll(Read("old/" + name), {{"\n", ""}});
  };
  const std::string key = '"' + std::string(32, '7') + '"';
  // The line's "wrapped", in quotes.
  const auto wrap = [&](const std::string& recipient) {
    const std::string result =
        Run("batch", R"({"op":"wrap","key":)" + key + "," + recipient + "}");
    return result.substr(11, result.size() - 13);
  };
  const std::string chain = R"("chain":)" + file("timelock.chain.json");
  const std::string beacon =
      chain + R"(,"beacon":)" + file("timelock.beacon.json");
  const std::string sender =
      R"("public_key":")" + file("bf-g2.bn254.public") + '"';
  const std::string alice =
      R"("private_key":")" + file("bf-g2.bn254.private") + '"';
  const std::string timed = wrap(chain + R"(,"round":"1000000000")");
  const std::string named = wrap(sender + R"(,"identity":"alice")");
  const std::string unwrap = R"("op":"unwrap","wrapped":)";
  const std::string wrap_key = R"("op":"wrap","key":)" + key;
  const std::string cases[][2] = {
      {unwrap + wrap(chain + R"(,"round":5)") + "," + beacon,
       "wrapped: is for another identity"},
      {unwrap + timed + "," + beacon, R"({"key":)" + key},
      {R"("op":"check","left":[["generator","generator"]])",
       R"({"equal":false})"},
      {unwrap + "[" + named + "]," + alice, R"({"key":[)" + key},
      {unwrap + "[" + timed + R"(,"00"],)" + beacon, "wrapped #2: has 1 bytes"},
      {unwrap + timed + "," +
           absl::StrReplaceAll(beacon, {{":1000000000", ":5"}}),
       "beacon: its signature is not that of round 5"},
      {unwrap + timed + "," + chain, "beacon: give drand's JSON object"},
      {unwrap + timed + R"(,"chain":"old/timelock.chain.json")",
       "chain: is not one JSON object"},
      {unwrap + "[]," + alice, "wrapped: give one, or a list"},
      {unwrap + named + "," + alice + R"(,"suite":"sm9")",
       "the key is for bn254"},
      {unwrap + named + R"(,"private_key":"@old/bf-g2.bn254.private")",
       "private_key: "},
      {R"("op":"wrap","key":"00","round":5,)" + chain,
       "key: has 1 bytes, not 16"},
      {wrap_key + R"(,"round":5.0,)" + chain, "round: give a decimal number"},
      {wrap_key + R"(,"round":5,)" + chain, R"({"wrapped":")"},
      {wrap_key + R"(,"identity":"bob",)" + chain, "give a round of a chain"},
      {wrap_key + R"(,"identity":"0xb0b0",)" + sender, "identity_hex"},
      {wrap_key + R"(,"dst":"x")", "dst: is not a key of wrap"}};
  std::string lines;
  for (const auto& [line, result] : cases) lines += "{" + line + "}\n";
  const std::vector<std::string> results =
      absl::StrSplit(Run("batch", lines), '\n');
  for (size_t i = 0; i < std::size(cases); ++i) {
    EXPECT_THAT(results.at(i), HasSubstr(cases[i][1]));
  }
  address_ = "unix:nobody.sock";
  EXPECT_THAT(Run("batch --timeout 0.2s", "{" + cases[1][0] + "}"),
              StartsWith("3 pairingctl: stopped at line 1: no answer"));
}

}  // namespace
}  // namespace pairingd::cli
