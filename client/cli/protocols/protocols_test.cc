// `pairingctl ibe`, `timelock`, `bls` and `sm9`, as a shell runs them.

#include <sys/resource.h>

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/test_server.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/public_data.h"
#include "tests/support/subprocess.h"
#include "tests/support/terminal.h"

namespace pairingd::cli {
namespace {

namespace fs = std::filesystem;
using protocols::Ok;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

std::string Read(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

void Write(const std::string& path, std::string_view bytes) {
  std::ofstream(path) << bytes;
}

bool IsPrivate(const std::string& path) {
  return fs::status(path).permissions() ==
         (fs::perms::owner_read | fs::perms::owner_write);
}

// Part `index` of a record.
std::string Part(const std::string& record, size_t index) {
  return std::vector<std::string>(absl::StrSplit(record, ':')).at(index);
}

// What `bls` says of an `option` that is false, with signatures in G2.
std::string NotVerified(std::string_view option, std::string_view use = "SIG") {
  return absl::StrCat(
      "pairingctl: ", option,
      ": does not verify under the scheme pop, with the tag BLS_", use,
      "_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_\n");
}

// Each test runs in a folder of its own, where old/ holds the stored fixtures.
class CommandTest : public testing::Test {
 protected:
  CommandTest() {
    const fs::path folder =
        fs::path(testing::TempDir()) /
        testing::UnitTest::GetInstance()->current_test_info()->name();
    fs::create_directory(folder);
    fs::current_path(folder);
    fs::create_symlink(root_ / "client/protocols/testdata", "old");
  }
  ~CommandTest() override { fs::current_path(root_); }

  // Standard output on success. Otherwise the exit status, and then both
  // outputs.
  std::string Run(std::string_view line, std::string_view input = "") const {
    std::vector<std::string> argv = absl::StrSplit(line, ' ');
    argv.insert(argv.begin(),
                {"/bin/sh", "-c", R"(exec "$0" "$@" )" + redirections_,
                 root_ / "client/pairingctl", "--server", address_});
    const auto process = Ok(test::Subprocess::Start(argv, input));
    const int status = process->Wait(absl::Minutes(2)).value_or(-1);
    return absl::StrCat(status == 0 ? "" : absl::StrCat(status, " "),
                        process->Stdout(), process->Stderr());
  }

  static std::string Refused(std::string_view message) {
    return absl::StrCat("2 pairingctl: ", message, "\n");
  }

  const fs::path root_ = fs::current_path();
  std::string address_ = protocols::TestServer::Shared().address();
  std::string redirections_;
};

TEST_F(CommandTest, EncryptsToAnIdentity) {
  Write("public", Run("ibe setup --scheme sk --suite bn254 --out master"));
  EXPECT_THAT(Read("public"),
              StartsWith("pairingd:v1:ibe-public-key:bn254:sk:g1::"));
  EXPECT_EQ(Run("ibe public_key --master_key master"), Read("public"));
  EXPECT_EQ(Run("ibe extract --master_key - --identity bob --out bob",
                Read("master")),
            "");

  const std::string message = std::string(200'000, '\0') + "\r\n\xff";
  Write("sent",
        Run("ibe encrypt --public_key public --identity_hex 626F62", message));
  EXPECT_TRUE(Run("ibe decrypt --private_key bob", Read("sent")) == message);
  EXPECT_EQ(Run("ibe decrypt --private_key bob --in sent --out got"), "");
  EXPECT_TRUE(Read("got") == message);
  for (const char* file : {"master", "bob", "got"}) {
    EXPECT_TRUE(IsPrivate(file)) << file;
  }
}

TEST_F(CommandTest, AFailedDecryptionWritesNothing) {
  ASSERT_EQ(Run("ibe encrypt --public_key old/bf-g2.bn254.public --identity "
                "alice --out sent",
                std::string(200'000, 'a')),
            "");
  // The chunks before the last are intact.
  fs::resize_file("sent", fs::file_size("sent") - 1);
  const std::string decrypt =
      "ibe decrypt --private_key old/bf-g2.bn254.private --in sent";
  EXPECT_EQ(Run(decrypt), Refused("--in: is truncated, or was altered"));
  EXPECT_EQ(Run(decrypt + " --out got"),
            Refused("--in: is truncated, or was altered"));
  EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 2);
}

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

TEST_F(CommandTest, NeverReplacesAFile) {
  Write("key", "precious");
  fs::create_symlink("nowhere", "link");
  for (const char* command :
       {"ibe setup", "bls keygen",
        "ibe extract --master_key old/bf-g2.bn254.master --identity bob",
        "ibe encrypt --public_key old/bf-g2.bn254.public --identity bob"}) {
    EXPECT_EQ(Run(absl::StrCat(command, " --out key")),
              Refused("--out: \"key\" exists; remove it, or choose another "
                      "name"));
  }
  EXPECT_EQ(Read("key"), "precious");
  EXPECT_THAT(Run("bls keygen --out link"), HasSubstr("exists"));
  EXPECT_EQ(Run("bls keygen --out no/key"),
            Refused("--out: cannot write \"no/key\": No such file or "
                    "directory"));
}

TEST_F(CommandTest, ImportsTheStandardsKeysAndWrapsWithThem) {
  const struct {
    const char* standard;
    std::string fixture;
    size_t wrapped_bytes;
  } cases[] = {{"bls-unchained-g1-rfc9380", "old/bf-g2.bls12-381", 96 + 32},
               {"pedersen-bls-unchained", "old/bf-g1.bls12-381", 48 + 32},
               {"sakke", "old/sk-g1.sakke-1024", 257 + 16}};
  const std::string key = "00112233445566778899aabbccddeeff\n";
  for (const auto& [standard, fixture, wrapped_bytes] : cases) {
    const std::string stored = Read(fixture + ".private");
    Write("public", Run(absl::StrCat("ibe import_public_key --standard ",
                                     standard, " --point ", Part(stored, 7))));
    EXPECT_EQ(Read("public"), Read(fixture + ".public"));
    const std::string import =
        "ibe import_private_key --public_key public --point - --out - ";
    EXPECT_EQ(Run(import + "--identity alice", Part(stored, 9)), stored);
    EXPECT_EQ(Run(import + "--round 7", Part(stored, 9)),
              Refused("--point: is not the key of this identity under this "
                      "public key"));

    Write("wrapped",
          Run("ibe wrap --public_key public --identity alice --key -", key));
    EXPECT_EQ(fs::file_size("wrapped"), 2 * wrapped_bytes + 1);
    EXPECT_EQ(Run("ibe unwrap --private_key - --wrapped wrapped", stored), key);
  }
}

TEST_F(CommandTest, ImportsIbeKeysFromEveryEncoding) {
  const std::string drand = Read("old/bf-g2.bls12-381.public");
  const std::string import_public =
      "ibe import_public_key --standard bls-unchained-g1-rfc9380 --point -";
  for (const std::string form : {"uncompressed", "eip2537"}) {
    EXPECT_EQ(Run(import_public,
                  Run("convert --g2 @- --encoding " + form, Part(drand, 7))),
              drand);
  }
  EXPECT_EQ(
      Run(import_public, "[1,2]"),
      Refused("--point: each coordinate of a G2 point is a pair of numbers"));

  const std::string stored = Read("old/bf-g2.bn254.private");
  const std::string import_private =
      "ibe import_private_key --public_key old/bf-g2.bn254.public --identity "
      "alice --point - --out -";
  for (const std::string form :
       {"compressed", "arkworks_compressed", "arkworks_uncompressed"}) {
    SCOPED_TRACE(form);
    const std::string point = Run(
        "convert --suite bn254 --g1 @- --encoding " + form, Part(stored, 9));
    EXPECT_THAT(Run(import_private, point),
                MatchesRegex("2 pairingctl: --point: .*--point_encoding .*" +
                             form + ".*"));
    EXPECT_EQ(
        Run(absl::StrCat(import_private, " --point_encoding ", form), point),
        stored);
  }
}

TEST_F(CommandTest, SignsAndAggregates) {
  for (const std::string name : {"a", "b"}) {
    Write(name + ".public", Run("bls keygen --out " + name));
    EXPECT_TRUE(IsPrivate(name));
    Write(name + ".m", Run("bls sign --message m --secret_key " + name));
    Write(name + ".proof", Run("bls prove --secret_key " + name));
  }
  // The standard's own form.
  EXPECT_THAT(Read("a.public"), MatchesRegex("[0-9a-f]{96}\n"));
  EXPECT_EQ(Run("bls public_key --secret_key a"), Read("a.public"));

  const std::string one = "bls verify --public_key a.public --signature a.m ";
  EXPECT_EQ(Run(one + "--message_hex 6d"), "true\n");
  EXPECT_EQ(Run(one + "--message_file - --json", "m"), "{\"valid\":true}\n");
  EXPECT_EQ(Run(one + "--message n"), "1 false\n" + NotVerified("--signature"));

  const std::string keys =
      " --public_key a.public --public_key b.public --proof a.proof --proof "
      "b.proof";
  const std::string both = "bls verify --signature - --message m" + keys;
  const std::string add = "bls aggregate --signature a.m --signature ";
  EXPECT_EQ(Run(both, Run(add + "b.m")), "true\n");
  EXPECT_EQ(Run(both, Read("a.m")), "1 false\n" + NotVerified("--signature"));
  EXPECT_EQ(Run(both + " --message n",
                Run(add + "-", Run("bls sign --secret_key b --message n"))),
            "true\n");
  Write("sum", Run("bls aggregate" + keys));
  EXPECT_EQ(Run("bls verify --public_key sum --message m --signature -",
                Run(add + "b.m")),
            "true\n");

  const std::string check = "bls verify_proof --proof a.proof --public_key ";
  EXPECT_EQ(Run(check + "a.public"), "true\n");
  EXPECT_EQ(Run(check + "b.public"),
            "1 false\n" + NotVerified("--proof", "POP"));
}

TEST_F(CommandTest, EachBlsSchemeHasItsRuleForAggregates) {
  for (const std::string scheme : {"pop", "basic", "aug"}) {
    for (const std::string group : {"g1", "g2"}) {
      const std::string folder = scheme + group;
      SCOPED_TRACE(folder);
      fs::create_directory(folder);
      fs::current_path(folder);
      const std::string choices =
          absl::StrCat(" --scheme ", scheme, " --signature_group ", group);
      for (const std::string name : {"a", "b"}) {
        Write(name + ".public",
              Run(absl::StrCat("bls keygen --out ", name, choices)));
      }
      // A key remembers the choices, and a bare one needs them again.
      EXPECT_EQ(Run("bls public_key --secret_key a"), Read("a.public"));
      Write("a.m", Run("bls sign --secret_key a --message m"));
      EXPECT_EQ(fs::file_size("a.m"), group == "g1" ? 97 : 193);
      EXPECT_EQ(Run("bls sign --secret_key - --message m" + choices,
                    Part(Read("a"), 4)),
                Read("a.m"));

      const auto with_b = [&](const std::string& message) {
        return Run("bls aggregate --signature a.m --signature -",
                   Run("bls sign --secret_key b --message " + message));
      };
      const std::string one =
          "bls verify --scheme " + scheme +
          " --public_key a.public --signature - --message m";
      const std::string both = one + " --public_key b.public" +
                               (scheme == "pop" ? " --proofs_checked" : "");
      EXPECT_EQ(Run(one, Read("a.m")), "true\n");
      EXPECT_THAT(Run(one, with_b("m")),
                  StartsWith("1 false\npairingctl: --signature: does not "
                             "verify under the scheme " +
                             scheme));
      EXPECT_EQ(Run(both + " --message n", with_b("n")), "true\n");
      EXPECT_EQ(Run(both + " --message m", with_b("m")),
                scheme == "basic"
                    ? Refused("message #2: is a repeated message, which the "
                              "scheme basic forbids")
                    : "true\n");
      EXPECT_THAT(
          Run(both, with_b("m")),
          StartsWith(scheme == "basic" ? "2 pairingctl: --scheme: basic forbids"
                                       : "true\n"));
      fs::current_path("..");
    }
  }
}

TEST_F(CommandTest, RefusesBlsChoicesThatDoNotFit) {
  const std::string key = " --secret_key old/bls.basic-g1.bls12-381.secret";
  EXPECT_EQ(
      Run("bls keygen --scheme basic --signature_group g1 --seed - --out -",
          std::string(64, '1')),
      Read("old/bls.basic-g1.bls12-381.secret"));
  Write("g2.public", Run("bls public_key" + key));
  Write("g1.signature", Run("bls sign --message m" + key));
  Write("g2.signature", Run("bls sign --message m --signature_group G2" + key));
  Write("long", std::string(3 << 20, 'm'));
  const std::string verify = "bls verify --public_key g2.public --signature ";
  std::string crowd = verify + "g1.signature --scheme aug --message_file long";
  for (int i = 0; i < 100; ++i) crowd += " --public_key g2.public";
  const std::string no_proofs = ", but only pop has proofs of possession";
  const std::string cases[][2] = {
      {"bls prove" + key, "--scheme: is basic" + no_proofs},
      {verify + "g1.signature --message m --proof g1.signature --scheme aug",
       "--scheme: is aug" + no_proofs},
      {"bls aggregate --scheme aug --public_key g2.public",
       "--scheme: is aug, but only pop has aggregate keys"},
      {verify + "g2.signature --message m",
       "--signature: has the form of a point of G2, but --public_key puts "
       "signatures in G1"},
      {verify + "g1.signature --message m --signature_group g2",
       "--public_key: has the form of a point of G2, but --signature_group "
       "puts keys in G1"},
      {"bls aggregate --signature g2.signature --signature g1.signature",
       "--signature #2: has the form of a point of G1, but --signature #1 puts "
       "signatures in G2"},
      {crowd, "the message, once for each --public_key, is over 256 MiB"}};
  for (const auto& [line, message] : cases) {
    EXPECT_EQ(Run(line), Refused(message));
  }
  EXPECT_THAT(Run("bls keygen --out key --scheme nul"),
              MatchesRegex("2 pairingctl: --scheme: .*pop, basic or aug.*"));
}

// A proof and the scheme aug sign the key's default form, whichever is given.
TEST_F(CommandTest, TakesUncompressedBlsPoints) {
  const struct {
    const char* suite;
    const char* signatures;
    const char* keys;
    const char* encoding;
  } cases[] = {{"bls12-381", "g2", "g1", "uncompressed"},
               {"bls12-381", "g1", "g2", "uncompressed"},
               {"bls12-381", "g1", "g2", "eip2537"},
               {"bls12-377", "g1", "g2", "uncompressed"},
               {"bn254", "g2", "g1", "uncompressed"},
               {"sm9", "g2", "g1", "uncompressed"},
               {"ss3-97", "g2", "g1", "uncompressed"}};
  for (const auto& c : cases) {
    SCOPED_TRACE(absl::StrCat(c.suite, " ", c.signatures, " ", c.encoding));
    const auto run = [&](const std::string& line, std::string_view input = "") {
      return Run(absl::StrCat(line, " --suite ", c.suite), input);
    };
    const std::string secret = run(
        absl::StrCat("bls keygen --out - --signature_group ", c.signatures));
    // Writes what `command` prints to `file`, and its other form to
    // `file`.long.
    const auto make = [&](const std::string& file, const std::string& command,
                          std::string_view group) {
      const std::string text = run(command + " --secret_key -", secret);
      Write(file, text);
      Write(
          file + ".long",
          run(absl::StrCat("convert --", group, " @- --encoding ", c.encoding),
              text.starts_with("pairingd") ? Part(text, 4) : text));
    };
    make("key", "bls public_key", c.keys);
    make("proof", "bls prove", c.signatures);
    make("signature", "bls sign --scheme aug --message m", c.signatures);
    for (const char* operands :
         {"key.long --signature signature", "key --signature signature.long"}) {
      EXPECT_EQ(
          run(absl::StrCat("bls verify --scheme aug --message m --public_key ",
                           operands)),
          "true\n");
    }
    EXPECT_EQ(run("bls verify_proof --public_key key.long --proof proof.long"),
              "true\n");
    EXPECT_EQ(run("bls aggregate --signature signature.long"),
              Read("signature"));
  }
  EXPECT_THAT(Run("bls aggregate --signature " + std::string(191, '0') + "1"),
              StartsWith("2 pairingctl: --signature: "));
}

TEST_F(CommandTest, TakesOtherLibrariesBlsPointsOnlyByName) {
  Write("message", "A stored message.");
  const std::string verify =
      "bls verify --suite bn254 --message_file message --signature signature "
      "--public_key ";
  for (const std::string form :
       {"compressed", "arkworks_compressed", "arkworks_uncompressed"}) {
    SCOPED_TRACE(form);
    const std::string convert = "convert --suite bn254 --encoding " + form;
    Write("key",
          Run(convert + " --g2 " + Part(Read("old/bls.bn254.public"), 4)));
    Write("signature",
          Run(convert + " --g1 " + Part(Read("old/bls.bn254.signature"), 4)));
    EXPECT_THAT(Run(verify + "key"),
                MatchesRegex("2 pairingctl: --.*, give --point_encoding\n"));
    // A record is always in the default form.
    for (const char* key : {"key", "old/bls.bn254.public"}) {
      EXPECT_EQ(Run(absl::StrCat(verify, key, " --point_encoding ", form)),
                "true\n");
    }
  }
  EXPECT_EQ(Run(verify + "key --point_encoding eip2537"),
            Refused("--public_key: has 128 bytes, and no point of bn254 has so "
                    "many in that --point_encoding"));
}

TEST_F(CommandTest, ReadsBlsCoordinatesInTheSuiteOfALaterOperand) {
  const std::string record = Read("old/bls.bn254.signature");
  const std::string point = Part(record, 4);
  const std::string list =
      absl::StrCat("[0x", point.substr(0, 64), ",0x", point.substr(64), "]");
  const std::string sum = "bls aggregate --signature ";
  const std::string other = " --signature old/bls.bn254.signature";
  const std::string twice = Run(sum + "old/bls.bn254.signature" + other);
  ASSERT_THAT(twice, StartsWith("pairingd:v1:bls-signature:bn254:"));
  EXPECT_EQ(Run(sum + list + other), twice);
  EXPECT_EQ(Run(sum + list + other + " --point_encoding compressed"), twice);
}

TEST_F(CommandTest, VerifiesDrandsBeaconsAsBasicSignatures) {
  if (!test::HasPublicData()) GTEST_SKIP() << test::kNoPublicData;
  int quicknet = 0;
  for (const auto& beacon : test::LoadPublicData("drand.json")) {
    // The retired fastnet hashes to G1 under G2's tag, and evmnet uses Keccak.
    const std::string scheme = beacon.at("scheme");
    if (scheme.ends_with("unchained-on-g1")) continue;
    quicknet += beacon.at("chain") == "quicknet";
    std::string previous;
    ASSERT_TRUE(absl::HexStringToBytes(beacon.value("previous_signature", ""),
                                       &previous));
    const std::string verify =
        absl::StrCat("bls verify --message_file - --public_key ",
                     beacon.value("public_key", ""), " --signature ",
                     beacon.value("signature", ""));
    const protocols::Secret message = protocols::Sha256(
        {previous, protocols::BigEndian(beacon.at("round"), 8)});
    EXPECT_EQ(Run(verify + " --scheme basic", message.view()), "true\n")
        << scheme;
    EXPECT_THAT(Run(verify, message.view()), StartsWith("1 false\n"));
  }
  EXPECT_GT(quicknet, 0);
}

// Mallory publishes her key minus Alice's, so that the two add up to her own.
TEST_F(CommandTest, RefusesAnAggregateUnderARogueKey) {
  for (const std::string name : {"alice", "mallory"}) {
    Write(name + ".public", Run("bls keygen --out " + name));
    Write(name + ".proof", Run("bls prove --secret_key " + name));
  }
  const std::string minus_one =
      "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000000";
  Write("rogue", Run("multiply --g1 @mallory.public --scalar 1 --g1 "
                     "@alice.public --scalar " +
                     minus_one));
  Write("forged", Run("bls sign --secret_key mallory --message m"));

  const std::string keys = " --public_key alice.public --public_key rogue";
  const std::string verify = "bls verify --message m --signature forged" + keys;
  const std::string add = "bls aggregate" + keys;
  // The forgery is real, and only proofs stop it.
  EXPECT_EQ(Run(verify + " --proofs_checked"), "true\n");
  EXPECT_EQ(Run(add + " --proofs_checked"), Read("mallory.public"));

  for (const std::string& command : {verify, verify + " --message m", add}) {
    EXPECT_EQ(Run(command),
              Refused("--proof: give one for each --public_key, or "
                      "--proofs_checked if every key has passed verify_proof"));
    EXPECT_EQ(Run(command + " --proof alice.proof"),
              Refused("--proof: give one for each --public_key, not 1 for 2"));
    EXPECT_THAT(Run(command + " --proof alice.proof --proof 00"),
                StartsWith("2 pairingctl: --proof #2: "));
    for (const char* proof :
         {"mallory.proof", "alice.proof --proofs_checked"}) {
      EXPECT_EQ(Run(command + " --proof alice.proof --proof " + proof),
                absl::StrCat(command == add ? "2 " : "1 false\n",
                             NotVerified("--proof #2", "POP")));
    }
  }
}

TEST_F(CommandTest, ChecksEveryProofOfALargeSet) {
  Write("key", Run("bls keygen --out secret"));
  Write("proof", Run("bls prove --secret_key secret"));
  Write("other", Run("bls sign --secret_key secret --message m"));
  std::string add = "bls aggregate --public_key key";
  for (int i = 1; i < 70; ++i) add += " --proof proof --public_key key";
  EXPECT_EQ(Run(add + " --proof proof"),
            Run("multiply --g1 @key --scalar 0x46"));
  EXPECT_EQ(Run(add + " --proof other"),
            "2 " + NotVerified("--proof #70", "POP"));
}

TEST_F(CommandTest, AClosedDescriptorIsAnErrorAndNoFileTakesItsPlace) {
  const std::string keygen = "bls keygen --suite bn254 --seed seed --out ";
  Write("seed", std::string(64, '1'));
  redirections_ = ">&-";
  EXPECT_EQ(Run(keygen + "a"), "3 pairingctl: cannot write the result\n");
  EXPECT_EQ(Run("--help"), "3 pairingctl: cannot write the result\n");
  redirections_ = "<&- >&- 2>&-";
  EXPECT_EQ(Run(keygen + "b"), "3 ");
  EXPECT_EQ(Read("a"), Read("old/bls.bn254.secret"));
  EXPECT_EQ(Read("b"), Read("old/bls.bn254.secret"));

  redirections_ = "<&-";
  for (const char* command :
       {"batch", "batch /dev/stdin", "bls sign --secret_key a --message_file -",
        "ibe encrypt --public_key old/bf-g2.bn254.public --identity a --out "
        "c"}) {
    EXPECT_THAT(Run(command), MatchesRegex("2 pairingctl: .*cannot read .*"));
  }
  EXPECT_FALSE(fs::exists("c"));
}

TEST_F(CommandTest, ADecryptedMessageCannotCommandATerminal) {
  const test::Terminal terminal;
  if (!terminal.Unlock()) GTEST_SKIP() << "no terminals";
  ASSERT_EQ(Run("ibe encrypt --public_key old/bf-g2.bn254.public --identity "
                "alice --out sent",
                "a\tb\x1b[2J\x9b"),
            "");
  const auto process = Ok(test::Subprocess::Start(terminal.Attach(
      {"/bin/sh", "-c", R"(exec "$0" "$@" >&2)", root_ / "client/pairingctl",
       "--server", address_, "ibe", "decrypt", "--in=sent",
       "--private_key=old/bf-g2.bn254.private"})));
  EXPECT_EQ(process->Wait(absl::Minutes(2)), 0);
  EXPECT_EQ(terminal.Read(), "a\tb\\u001b[2J\\u009b");
}

TEST_F(CommandTest, ARoundIsDecimal) {
  const std::string extract =
      "ibe extract --master_key old/bf-g2.bn254.master --out - --round ";
  EXPECT_THAT(Run(extract + "0100"), StartsWith("pairingd:v1:"));
  EXPECT_EQ(Run(extract + "0100"), Run(extract + "100"));
  EXPECT_EQ(Run(extract + "0x64"),
            Refused("--round: give a decimal number from 1"));
}

// The parser of the command line has a syntax of its own for these.
TEST_F(CommandTest, TakesTextByteForByte) {
  const std::string sign = "bls sign --secret_key old/bls.bn254.secret ";
  const std::string extract =
      "ibe extract --master_key old/bf-g2.bn254.master --out - --identity ";
  for (const std::string text : {"[a]", "[1,2]", "[]", "[[]]", "[[aa]]", "{}",
                                 "%%", "--x=[a]", "--x="}) {
    const std::string signature = Run(sign + "--message_file -", text);
    ASSERT_THAT(signature, StartsWith("pairingd:v1:bls-signature:"));
    EXPECT_EQ(Run(absl::StrCat(sign, "--message ", text)), signature) << text;
    EXPECT_EQ(Run(absl::StrCat(sign, "--message=", text)), signature) << text;
    EXPECT_EQ(Part(Run(extract + text), 8), absl::BytesToHexString(text));
  }
  EXPECT_EQ(Run(sign + "--message "), Run(sign + "--message_file -", ""));
  for (const char* second : {"", "%%"}) {
    EXPECT_EQ(Run(sign + "--message {} --message " + second),
              Refused("sign takes one message"));
  }
}

// As from a shell variable that is not set.
TEST_F(CommandTest, AnEmptyFileNameIsNotAnAbsentOption) {
  EXPECT_EQ(Run("ibe decrypt --private_key old/bf-g2.bn254.private --in "
                "old/bf-g2.bn254.ciphertext --out "),
            Refused("--out: is empty; see --help"));
  EXPECT_EQ(Run("bls keygen --out key --seed "),
            Refused("--seed: is empty; see --help"));
  EXPECT_EQ(Run("bls keygen --out key --tls_ca "),
            Refused("--tls_ca: is empty; see --help"));
}

TEST_F(CommandTest, ReadsKeysAsPeopleSaveThem) {
  const std::string record = Read("old/bls.bn254.secret");
  EXPECT_EQ(Run("bls keygen --suite bn254 --seed - --out -",
                "0x" + std::string(64, '1')),
            record);
  const auto wrapped = [](const std::string& text) {
    return absl::StrJoin(absl::StrSplit(text, absl::ByLength(21)), "\r\n ");
  };
  std::string utf16 = "\xff\xfe";
  for (const char c : record) utf16 += {c, '\0'};
  for (const std::string& text :
       {"\xef\xbb\xbf" + wrapped(absl::AsciiStrToUpper(record)), utf16,
        "\xef\xbb\xbf 0X" + wrapped(absl::AsciiStrToUpper(Part(record, 4)))}) {
    EXPECT_EQ(Run("bls public_key --suite bn254 --secret_key -", text),
              Read("old/bls.bn254.public"));
  }
}

TEST_F(CommandTest, NamesTheOperandAndTheCause) {
  const std::string secret = Read("old/bls.bn254.secret");
  Write("cut", secret.substr(0, 60));
  Write("abcd", "");
  Write("short", "abcd");
  const std::string sign = "bls sign --message m --secret_key ";
  const std::string verify =
      "bls verify --message m --public_key old/bls.bn254.public --signature ";
  const std::string encrypt = "ibe encrypt --public_key old/bf-g2.bn254.public";
  const std::string cases[][2] = {
      {sign + "cut", "--secret_key: is truncated"},
      {sign + "short",
       "--secret_key: has 2 bytes, but one of bls12-381 has 32"},
      {sign + "old/bf-g2.bn254.master",
       "--secret_key: is of the kind ibe-master-key, not bls-secret-key"},
      {sign + "old/bls.bn254.secret --suite bls12-381",
       "--secret_key: is for bn254, but --suite says bls12-381"},
      {sign + secret,
       "--secret_key: takes a file or -, since others can see a command line"},
      {sign + Part(secret, 4),
       "--secret_key: takes a file, and not what it holds: No such file or "
       "directory"},
      {absl::StrCat(sign, Part(secret, 4), "x"),
       "--secret_key: takes a file, and not what it holds: No such file or "
       "directory"},
      {sign + "dec:1500",
       "--secret_key: takes a file, and not what it holds: No such file or "
       "directory"},
      {sign + absl::Base64Escape(std::string(32, 'k')),
       "--secret_key: takes a file, and not what it holds: No such file or "
       "directory"},
      {absl::StrCat(sign, "\"", Part(secret, 4), "\""),
       "--secret_key: takes a file, and not what it holds: No such file or "
       "directory"},
      {verify + "{}",
       "--signature: is a JSON document; give only the field that is meant, or "
       "decrypt it first if it is a keystore"},
      {verify + "old/bls.ss3-97.signature",
       "--signature: is for ss3-97, but --public_key says bn254"},
      {verify + "old/bls.bn254.proof",
       "--signature: is of the kind bls-proof, not bls-signature"},
      {verify + "abcd",
       "--signature: is both hex and a file; write @FILE or 0xHEX"},
      {verify + "lost",
       "--signature: there is no such file, and as hex: "
       "character 1 is not a hex digit"},
      {verify + std::string(128, '0'), "--signature: is the point at infinity"},
      {verify + "00 --message_hex 00",
       "give one of --message, --message_hex and --message_file"},
      {"bls aggregate --signature old/bls.bn254.signature --signature 0xabcd",
       "--signature #2: has 2 bytes, but its encoding has 64"},
      {encrypt, "give one of --identity, --identity_hex and --round"},
      {encrypt + " --round -1", "--round: give a decimal number from 1"},
      {encrypt + " --identity bob --in . --out sent",
       "--in: cannot read \".\": Is a directory"},
      {"ibe encrypt --identity bob --public_key old/bf-g2.bn254.private",
       "--public_key: is of the kind ibe-private-key, not ibe-public-key"},
      {"ibe decrypt --private_key old/bf-g1.ss3-97.private --in "
       "old/bf-g2.bn254.ciphertext",
       "--in: is for bn254, but the private key is for ss3-97"},
  };
  for (const auto& [line, message] : cases) {
    EXPECT_EQ(Run(line), Refused(message));
  }
  EXPECT_EQ(Run("ibe decrypt --private_key -", Read("old/bf-g2.bn254.private")),
            Refused("--in: another operand has read standard input, so name a "
                    "file"));
  EXPECT_THAT(Run("ibe setup --suite bn255 --out key"),
              StartsWith("2 pairingctl: --suite: "));
}

TEST_F(CommandTest, AMessageThatTheServerCannotTakeIsBadInput) {
  Write("long", std::string(9'000'000, 'a'));
  for (const char* command : {"bls sign --secret_key old/bls.bn254.secret",
                              "bls verify --public_key old/bls.bn254.public "
                              "--signature old/bls.bn254.signature"}) {
    EXPECT_THAT(Run(absl::StrCat(command, " --message_file long")),
                MatchesRegex("2 pairingctl: .*max_message_bytes.*"));
  }
}

TEST_F(CommandTest, WithoutAServerThereIsNoVerdictAndNoFile) {
  address_ = "unix:absent.sock";
  for (const char* line :
       {"bls keygen --out key",
        "bls verify --public_key 00 --message m --signature 00"}) {
    EXPECT_THAT(Run(absl::StrCat(line, " --timeout 1s")),
                StartsWith("3 pairingctl: no answer from the server"));
  }
  EXPECT_FALSE(fs::exists("key"));
}

TEST_F(CommandTest, SignsBySm9) {
  Write("public", Run("sm9 setup --scheme sign --out master"));
  EXPECT_EQ(Run("sm9 public_key --master_key master"), Read("public"));
  EXPECT_THAT(
      Run("sm9 public_key --master_key master --json"),
      StartsWith(
          R"({"public_key":"-----BEGIN SM9 SIGN MASTER PUBLIC KEY-----\nMI)"));
  EXPECT_EQ(
      Run("sm9 extract --master_key master --identity bob --hid 7 --out bob"),
      "");
  EXPECT_TRUE(IsPrivate("master") && IsPrivate("bob"));
  Write("signature", Run("sm9 sign --private_key bob --message hello"));
  const std::string verify =
      "sm9 verify --public_key public --signature signature --message hello "
      "--identity_hex 626f62";
  EXPECT_EQ(Run(verify + " --hid 7"), "true\n");
  EXPECT_EQ(Run(verify), "1 false\n");
  EXPECT_EQ(Run(verify + " --hid 256"),
            Refused("--hid: give a decimal number from 0 to 255"));
  EXPECT_EQ(Run(verify + " --suite bn254"),
            Refused("this command: is for sm9, but --suite says bn254"));
}

TEST_F(CommandTest, EncryptsBySm9) {
  const std::string encrypt =
      "sm9 encrypt --public_key old/sm9.encrypt.public.pem --identity alice";
  const std::string decrypt =
      "sm9 decrypt --private_key old/sm9.encrypt.alice.pem --identity ";
  EXPECT_EQ(Run(decrypt + "alice --in old/sm9.ciphertext.der"),
            "A stored message.");
  const std::string message = std::string(100'000, '\0') + "\r\n\xff";
  const std::string sent = Run(encrypt, message);
  EXPECT_TRUE(Run(decrypt + "alice", sent) == message);
  EXPECT_EQ(Run(decrypt + "alice --raw", Run(encrypt + " --raw", "a")), "a");
  EXPECT_EQ(Run(decrypt + "bob --out got", sent),
            Refused("--in: was altered, or is for another key or identity"));
  EXPECT_FALSE(fs::exists("got"));
  EXPECT_EQ(Run(encrypt),
            Refused("--in: must be from 1 byte to 256 MiB, not 0 bytes"));
}

TEST_F(CommandTest, ReadsSm9FilesAsPeopleSaveThem) {
  const std::string pem = Read("old/sm9.sign.public.pem");
  const std::string der = Read("old/sm9.signature.der");
  const auto verify = [&](std::string_view key, std::string_view signature) {
    Write("key", key);
    Write("signature", signature);
    return Run(
        "sm9 verify --public_key key --identity alice --signature signature "
        "--message_file -",
        "A stored message.");
  };
  std::string utf16 = "\xff\xfe";
  for (const char c : pem) utf16 += {c, '\0'};
  for (const std::string& key :
       {pem, utf16, "\xef\xbb\xbfOur key:\n\n" + pem + "Regards\n",
        absl::StrReplaceAll(pem, {{"\n", " \r\n\r\n  "}}),
        absl::StrReplaceAll(pem, {{"\n", ""}})}) {
    EXPECT_EQ(verify(key, der), "true\n") << key;
  }
  EXPECT_EQ(verify(pem, "0x" + absl::BytesToHexString(der) + "\r\n"), "true\n");

  EXPECT_EQ(verify(pem, der + "\n"),
            Refused("--signature: is not the DER of an SM9 signature, which "
                    "has 104 bytes"));
  EXPECT_EQ(verify(pem + pem, der),
            Refused("--public_key: has several PEM blocks; keep only one"));
  EXPECT_EQ(
      verify(pem.substr(0, 100), der),
      Refused("--public_key: its PEM has no END line to match the BEGIN line"));
  EXPECT_EQ(verify(absl::StrReplaceAll(pem, {{"SIGN", "ENC"}}), der),
            Refused("--public_key: its PEM label does not fit its contents"));
  EXPECT_EQ(verify(Read("old/sm9.sign.master.pem"), der),
            Refused("--public_key: is a master key, not a public key"));
  EXPECT_EQ(verify(Read("old/sm9.encrypt.public.pem"), der),
            Refused("--public_key: is for encryption, not signing"));
  EXPECT_EQ(Run("sm9 extract --master_key old/sm9.sign.master.pem --identity "
                "alice --out -"),
            Read("old/sm9.sign.alice.pem"));
}

}  // namespace
}  // namespace pairingd::cli
