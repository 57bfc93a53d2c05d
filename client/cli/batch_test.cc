// `pairingctl batch`, `health` and the TLS options, against running servers.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/substitute.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/certificates.h"
#include "tests/support/metrics.h"
#include "tests/support/server_process.h"
#include "tests/support/subprocess.h"
#include "tests/support/terminal.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using ::absl::BytesToHexString;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using Words = std::vector<std::string>;

constexpr char kTrueLine[] =
    R"({"op":"check","left":[["generator","hash:a"]],"right":[["generator","hash:a"]]})"
    "\n";
constexpr char kTrue[] = R"({"equal":true})";

struct Outcome {
  std::optional<int> status;
  Words lines;
  std::string err;
};

std::unique_ptr<Subprocess> Start(const std::string& address, Words words,
                                  std::string_view input = "") {
  words.insert(words.begin(), {"client/pairingctl", "--server", address});
  return Subprocess::Start(words, input).value();
}

Outcome Finish(const Subprocess& process) {
  const std::optional<int> status = process.Wait(absl::Minutes(2));
  return {status, absl::StrSplit(process.Stdout(), '\n', absl::SkipEmpty()),
          process.Stderr()};
}

Outcome Ctl(const std::string& address, const Words& words,
            std::string_view input = "") {
  return Finish(*Start(address, words, input));
}

template <typename Condition>
bool Eventually(Condition holds) {
  for (int i = 0; i < 3000 && !holds(); ++i) {
    absl::SleepFor(absl::Milliseconds(20));
  }
  return holds();
}

class BatchTest : public testing::Test {
 protected:
  Outcome Batch(std::string_view input) const {
    return Ctl(server_.address(), {"batch"}, input);
  }

  ServerProcess server_ =
      ServerProcess::Start(kServerBinary, {"--max_items=100"}).value();
};

TEST_F(BatchTest, AnswersManyLinesInOrder) {
  constexpr int kLines = 1500;  // More than are ever in progress.
  const SuiteVectors suites[] = {LoadVectors("bls12-381"),
                                 LoadVectors("bn254")};
  std::string input = "\xef\xbb\xbf";
  for (int i = 0; i < kLines; ++i) {
    const PairVector& pair = suites[i % 2].pair[i % 3];
    absl::StrAppendFormat(
        &input,
        R"({"id":%d,"op":"pair","suite":"%s","g1":"0x%s","g2":"%s","cache":"use","encoding":null})"
        "\r\n\r\n",
        i, suites[i % 2].suite, BytesToHexString(pair.g1),
        BytesToHexString(pair.g2));
  }
  input.resize(input.size() - 4);
  const Outcome outcome = Batch(input);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  ASSERT_EQ(outcome.lines.size(), kLines);
  for (int i = 0; i < kLines; ++i) {
    ASSERT_THAT(outcome.lines[i],
                StartsWith(absl::StrFormat(
                    R"({"id":%d,"value":"%s")", i,
                    BytesToHexString(suites[i % 2].pair[i % 3].value.t6))));
  }
}

TEST_F(BatchTest, GivesABadLineAnErrorAndGoesOn) {
  const struct {
    std::string line;
    std::string message;
  } cases[] = {
      {R"({"op":"blind","exponent":"c0ffee)", "not JSON at byte"},
      {R"(["c0ffee"])", "not a JSON object"},
      {"{\"op\":\"\xff\"}", "not JSON at byte"},
      {R"({"id":1e99999})", "a number is out of range"},
      {R"({"op":"add"})", "op: choose"},
      {R"({"op":"pair","exponent":"c0ffee"})",
       "exponent: is not a key of pair"},
      {R"({"op":"pair","g1":"generator","g1":"hash:a"})", "g1: is given twice"},
      {R"({"op":"multiply","g1":"generator","scalar":10})",
       "scalar: must be a string"},
      {R"({"op":"multiply","g1":"generator","scalar":[]})", "scalar: is empty"},
      {R"({"op":"multiply","g1":"generator","scalar":null})",
       "scalar: is empty"},
      {R"({"op":"multiply","g1":"generator","scalar":[null]})",
       "scalar: must be a string"},
      {R"({"op":"check","left":[]})", "check needs a left"},
      {R"({"op":"check","left":[[]]})", "left takes two points or one value"},
      {R"({"op":"pair","g1":"generator","\u00671":"hash:a"})",
       "g1: is given twice"},
      {R"({"op":"multiply","g1":"generator","scalar":"@-"})",
       "scalar: cannot come from a file"},
      {R"({"op":"multiply","g1":"generator","scalar":"c0ffeeg"})",
       "scalar: character 7"},
      {R"({"op":"multiply","g1":"generator","scalar":"0"})",
       "set allow_identity"},
      {R"({"op":"convert","g2":"c0ffee"})", "g2: a G2 point of bls12-381 has"},
      {R"({"op":"convert","g1":"generator","suite":"x"})",
       R"("reason":"UNKNOWN_SUITE")"},
      {"{\"id\":" + std::string(100000, '[') + std::string(100000, ']') + "}",
       "nests too deeply"},
      {std::string(5 << 20, ' ') + "{}", "over 4 MiB"},
  };
  std::string input;
  for (const auto& bad : cases) {
    absl::StrAppend(&input, bad.line, "\n", kTrueLine);
  }
  const Outcome outcome = Batch(input);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(
      outcome.err,
      StartsWith("pairingctl: 21 of 42 lines failed; the first is line 1: "));
  ASSERT_EQ(outcome.lines.size(), 2 * std::size(cases));
  for (int i = 0; i < std::size(cases); ++i) {
    EXPECT_THAT(
        outcome.lines[2 * i],
        AllOf(StartsWith(absl::StrCat(R"({"error":{"line":)", 2 * i + 1, ",")),
              HasSubstr(cases[i].message), Not(HasSubstr("c0ffee"))));
    EXPECT_EQ(outcome.lines[2 * i + 1], kTrue);
  }
}

// Sums of the points [1]g1, [2]g1 and [3]g1.
class SumTest : public BatchTest {
 protected:
  // The first line of output, or of the error.
  std::string Run(const Words& words, std::string_view input = "") const {
    const Outcome outcome = Ctl(server_.address(), words, input);
    if (!outcome.lines.empty()) return outcome.lines[0];
    EXPECT_EQ(outcome.status, 2) << outcome.err;
    return outcome.err;
  }

  std::string Times(const std::string& scalar) const {
    return Run({"multiply", "--g1", "generator", "--scalar", scalar});
  }

  std::string Total(const std::string& sum, std::string_view input = "") const {
    return Run({"multiply", "--g1", sum}, input);
  }

  static std::string File(const std::string& name, std::string_view text) {
    const std::string path = testing::TempDir() + "/" + name;
    std::ofstream(path, std::ios::binary) << text;
    return "@" + path;
  }

  const std::string one_ = Times("1"), two_ = Times("2"), three_ = Times("3");
  const std::string sum_ = absl::StrCat("sum:", one_, ",", two_, ",", three_);
};

TEST_F(SumTest, StandsWhereverAPointDoes) {
  EXPECT_EQ(Total(sum_), Times("6"));
  EXPECT_EQ(Total("fixed:" + sum_ + ",include=05"), Times("4"));
  EXPECT_EQ(Total(sum_ + ",include=06,scalars=7, 0x100," +
                  std::string(70, '0') + "1"),
            Times("203"));
  EXPECT_EQ(Run({"multiply", "--public", "--g1", sum_, "--scalar", "2"}),
            Times("c"));
  const std::string longer =
      Run({"convert", "--g1", two_, "--encoding", "eip2537"});
  EXPECT_EQ(Run({"convert", "--g1", absl::StrCat("sum:", longer, ",", longer)}),
            Times("4"));

  const std::string q = Run({"multiply", "--g2", "hash:a"});
  const std::string twice = absl::StrCat("sum:", q, ",", q);
  EXPECT_EQ(Run({"pair", "--g1", sum_, "--g2", twice}),
            Run({"blind", "--g1", one_, "--g2", q, "--exponent", "c"}));
  EXPECT_EQ(
      Run({"check", "--public", "--left", sum_, q, "--right", three_, twice}),
      "true");
  EXPECT_EQ(
      Run({"check", "--public", "--left", sum_, q, "--right", two_, twice}),
      "false");
}

TEST_F(SumTest, ReadsListsFromFiles) {
  const std::string points = File(
      "points", absl::StrCat("\xef\xbb\xbf", "0x", one_, "\r\n\r\n ", two_));
  std::string utf16 = "\xff\xfe";
  for (const char c : std::string_view("10\r\n1\r\n2\r\n")) utf16 += {c, '\0'};
  const std::string sum = absl::StrCat("sum:", points, ",", three_);
  EXPECT_EQ(Total(sum + ",scalars=" + File("scalars", utf16)), Times("18"));
  EXPECT_EQ(
      Total(sum + ",scalars=@-,include=" + File("bits", "03\n"), "5\n1\n9\n"),
      Times("7"));
}

TEST_F(SumTest, NamesTheEntryAtFault) {
  const std::string identity = "c0" + std::string(94, '0');
  const std::string order = BytesToHexString(LoadVectors("bls12-381").order);
  const struct {
    std::string sum;
    std::string message;
  } cases[] = {
      {"sum:", "--g1, point #1: no hex digits"},
      {sum_ + ",", "--g1, point #4: no hex digits"},
      {sum_ + "," + File("empty", "\n"), "--g1, point #4: no hex digits"},
      {sum_ + ",@missing", "--g1, point #4: cannot read"},
      {"sum:00", "--g1, point #1: a G1 point of bls12-381 has"},
      {sum_ + "00", "--g1, point #3: has 49 bytes, but the first has 48"},
      {sum_ + "," + File("bad", one_ + "\nc0ffeeg"),
       "--g1, point #5: character 7"},
      {sum_ + "," + identity + ",include=01", "--g1, point #4: "},
      {sum_ + ",scalars=1,c0ffeeg,3", "--g1, scalar #2: character 7"},
      {sum_ + ",scalars=1,2," + order, "--g1, scalar #3: "},
      {sum_ + ",scalars=1" + order + ",2,3", "--g1, scalar #1: is longer"},
      {sum_ + ",scalars=1,2",
       "--g1: a sum takes one scalar for each point, not 2 for 3"},
      {sum_ + ",scalars=1,2,3,4",
       "--g1: a sum takes one scalar for each point, not 4"},
      {sum_ + ",scalars=", "--g1, scalar #1: no hex digits"},
      {sum_ + ",scalars=1,scalars=2", "--g1: scalars= is given twice"},
      {sum_ + ",scalar=c0ffee", "--g1: after its points, a sum takes only"},
      {"sum:scalars=1", "--g1: a sum starts with its points"},
      {sum_ + ",include=", "--g1, include: no hex digits"},
      {sum_ + ",include=1,3", "--g1: include= takes one string"},
      {sum_ + ",include=08", "--g1, include: "},
      {sum_ + ",include=00", "--g1: "},
  };
  for (const auto& [sum, message] : cases) {
    EXPECT_THAT(Total(sum), AllOf(StartsWith("pairingctl: " + message),
                                  Not(HasSubstr("c0ffee"))));
  }
  EXPECT_THAT(
      Run({"multiply", "--suite", "x", "--g1", sum_ + ",scalars=1,2,3"}),
      HasSubstr("UNKNOWN_SUITE"));
}

TEST_F(SumTest, GoesInALineOfABatchButNamesNoFile) {
  const auto check = [&](std::string_view sum, std::string_view more = "") {
    return absl::Substitute(
        R"({"op":"check","left":[["$0","hash:a"]],"right":[["$1","hash:a"]]$2})"
        "\n",
        sum, three_, more);
  };
  const std::string file = File("key", three_);
  const Outcome outcome = Ctl(
      server_.address(), {"batch", "--public"},
      check(sum_ + ",include=03") + check(sum_) +
          check(sum_ + ",scalars=0,0,1", R"(,"public":false)") +
          check("sum: " + file) + check(sum_ + ",scalars=" + file) +
          check(sum_ + ",include=" + file) + R"({"op":"pair","public":true})");
  const auto no_file = HasSubstr("cannot come from a file");
  EXPECT_THAT(
      outcome.lines,
      testing::ElementsAre(kTrue, R"({"equal":false})", kTrue, no_file, no_file,
                           no_file, HasSubstr("public: is not a key of pair")));
}

TEST(PublicBatchTest, HasChecksVerifiedTogetherOnlyOnRequest) {
  const auto server =
      ServerProcess::Start(kServerBinary, {"--metrics_listen=127.0.0.1:0"})
          .value();
  const auto twice = [&](const std::string& group, const std::string& point) {
    return Ctl(server.address(), {"multiply", group, point, "--scalar", "2"})
        .lines.at(0);
  };
  const std::string line = absl::Substitute(
      R"({"op":"check","left":[["$0","hash:a"]],"right":[["generator","$1"]]})"
      "\n",
      twice("--g1", "generator"), twice("--g2", "hash:a"));
  std::string input;
  for (int i = 0; i < 100; ++i) input += line;
  const auto combined = [&](const Words& words) {
    EXPECT_EQ(Ctl(server.address(), words, input).lines, Words(100, kTrue));
    return Metrics::Scrape(server.metrics_address())
        .value()
        .Sum("pairingd_combined_checks_total");
  };
  EXPECT_EQ(combined({"batch"}), 0);
  EXPECT_GT(combined({"batch", "--public"}), 0);
}

TEST_F(BatchTest, GivesAnIdBackAsItWasTyped) {
  const Words ids = {"123456789012345678901234567890",
                     "-9223372036854775809",
                     std::string(700, '7'),
                     "1.10",
                     "1E2",
                     "-0",
                     R"("a \\\" ,:} \u00e9\\")",
                     R"({"z":[18446744073709551616],"id":{}})"};
  std::string input;
  Words expected;
  for (const std::string& id : ids) {
    absl::StrAppend(&input, "{ \"id\" :\t", id, " ,", &kTrueLine[1]);
    expected.push_back(absl::StrCat("{\"id\":", id, ",", &kTrue[1]));
  }
  EXPECT_EQ(Batch(input).lines, expected);
}

// In quadratic time, each of these lines would outlast the test.
TEST_F(BatchTest, ReadsLongListsAndManyKeys) {
  std::string objects = "{}";
  std::string keys = R"("":0)";
  for (int i = 0; i < 300'000; ++i) {
    objects += ",{},{},{}";
    absl::StrAppend(&keys, ",\"", i, "\":0");
  }
  const Outcome outcome = Batch(absl::StrCat(
      R"({"op":"pair","g1":[)", objects, "]}\n", R"({"op":"pair",)", keys,
      "}\n", R"({"id":{)", keys, "},", &kTrueLine[1]));
  ASSERT_EQ(outcome.lines.size(), 3);
  EXPECT_THAT(outcome.lines[0], HasSubstr("g1: must be a string"));
  EXPECT_THAT(outcome.lines[1], HasSubstr("is not a key of pair"));
  EXPECT_TRUE(outcome.lines[2] ==
              absl::StrCat(R"({"id":{)", keys, "},", &kTrue[1]));
}

TEST_F(BatchTest, EscapesControlCharacters) {
  const Outcome outcome = Batch(
      "{\"id\":\"\x7f\xc2\x9b€\",\"op\":\"pair\","
      R"("\u001b[2J\r\u007f\u009b€":1})");
  EXPECT_EQ(outcome.lines,
            Words{R"({"id":"\u007f\u009b€","error":{"line":1,"message":)"
                  R"("\u001b[2J\r\u007f\u009b€: is not a key of pair"}})"});
  EXPECT_THAT(outcome.err,
              HasSubstr(R"(line 1: \u001b[2J\u000d\u007f\u009b€: is not)"));
}

// Each run has several times more work than fits in its timeout.
class SlowBatchTest : public testing::Test {
 protected:
  // 1,500 lines of `quick`, whose $0 is the line's index, and then slow ones.
  Outcome Run(std::string_view quick) const {
    std::string input;
    for (int i = 0; i < 1500; ++i) {
      absl::StrAppend(&input, absl::Substitute(quick, i), "\n");
    }
    for (int i = 0; i < kSlowLines; ++i) {
      absl::SubstituteAndAppend(
          &input,
          R"({"id":$0,"op":"pair","suite":"ssp-1536","g1":"generator","g2":"hash:$0"})"
          "\n",
          i);
    }
    Outcome outcome = Ctl(server_.address(), {"batch", "--timeout=2s"}, input);
    EXPECT_EQ(outcome.lines.size(), 1500 + kSlowLines) << outcome.err;
    for (size_t i = 1500; i < outcome.lines.size(); ++i) {
      EXPECT_THAT(outcome.lines[i], StartsWith(absl::StrCat(
                                        "{\"id\":", i - 1500, ",\"value\":")));
    }
    return outcome;
  }

  static constexpr int kSlowLines = 200;
  ServerProcess server_ =
      ServerProcess::Start(kServerBinary, {"--kernel=portable", "--workers=1"})
          .value();
};

TEST_F(SlowBatchTest, FlowsFromCheapLinesIntoSlowOnes) {
  EXPECT_EQ(Run(R"({"id":$0,"op":"convert","g1":"generator"})").status, 0);
}

// The server refuses these at once, yet they look just like the slow ones.
TEST_F(SlowBatchTest, RecoversFromSendingTooMuch) {
  EXPECT_EQ(
      Run(R"({"op":"pair","suite":"ssp-1536","g1":"generator","g2":"hash:$0","encoding":"gnark"})")
          .status,
      2);
}

TEST_F(BatchTest, ReadsUtf16) {
  constexpr int kLines = 500;  // More than one read takes.
  std::string input = "\xff\xfe";
  for (int i = 0; i < kLines; ++i) {
    for (const char c : std::string_view(kTrueLine)) input += {c, '\0'};
  }
  const Outcome outcome = Batch(input);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.lines, Words(kLines, kTrue));
}

TEST_F(BatchTest, TellsAFalseCheckAndAnUnreadableFileByItsStatus) {
  EXPECT_EQ(
      Batch(R"({"op":"check","left":[["generator","generator"]]})").status, 1);
  EXPECT_EQ(Batch("").status, 0);
  EXPECT_THAT(Batch("\xff\xfe{").err, HasSubstr("UTF-16"));
  EXPECT_EQ(Ctl(server_.address(), {"batch", "absent.jsonl"}).status, 2);
  EXPECT_EQ(Ctl(server_.address(), {"batch", "."}).status, 2);
}

TEST_F(BatchTest, AnswersASlowPipeAtOnceAndStopsWithItsServer) {
  const std::string path = testing::TempDir() + "/lines";
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  const int pipe = open(path.c_str(), O_RDWR | O_CLOEXEC);
  const auto send = [&](std::string_view text) {
    ASSERT_EQ(write(pipe, text.data(), text.size()), text.size());
  };
  const auto batch = Start(server_.address(), {"batch", path});
  send(absl::StrCat(kTrueLine, "{"));
  EXPECT_TRUE(
      Eventually([&] { return batch->Stdout() == absl::StrCat(kTrue, "\n"); }));
  server_.Stop(SIGKILL);
  send(&kTrueLine[1]);
  const Outcome outcome = Finish(*batch);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(outcome.lines, Words{kTrue});
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("stopped at line 2"),
                                 HasSubstr(server_.address())));
  close(pipe);
}

TEST_F(BatchTest, ShowsProgressOnATerminalAndErasesIt) {
  const test::Terminal terminal;
  if (!terminal.Unlock()) GTEST_SKIP() << "no terminals";
  const Words command = {"client/pairingctl", "--server", server_.address(),
                         "batch"};
  const auto tool =
      Subprocess::Start(terminal.Attach(command), kTrueLine).value();
  EXPECT_EQ(Finish(*tool).lines, Words{kTrue});
  EXPECT_THAT(terminal.Read(),
              AllOf(HasSubstr("lines done"), testing::EndsWith("\r\x1b[K")));
}

TEST_F(BatchTest, GivesUpOnAServerThatFallsSilent) {
  const std::string path = testing::TempDir() + "/silent";
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  std::fstream pipe(path);
  const auto batch = Start(server_.address(), {"batch", path, "--timeout=2s"});
  pipe << kTrueLine << std::flush;
  ASSERT_TRUE(Eventually([&] { return !batch->Stdout().empty(); }));
  server_.process().Pause();
  pipe << kTrueLine << kTrueLine << std::flush;
  const Outcome outcome = Finish(*batch);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("stopped at line 2"), HasSubstr("--timeout")));
}

TEST(HealthTest, FollowsTheServersLifeOnEitherPort) {
  auto server =
      ServerProcess::Start(kServerBinary, {"--health_listen=unix:health.sock",
                                           "--shutdown_delay_seconds=60"})
          .value();
  for (const std::string& address :
       {server.address(), server.health_address()}) {
    const Outcome outcome = Ctl(address, {"health"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.lines, Words{"SERVING"});
  }
  server.process().Signal(SIGTERM);
  Outcome outcome;
  EXPECT_TRUE(Eventually([&] {
    outcome = Ctl(server.health_address(), {"health", "--json"});
    return outcome.status == 1;
  }));
  EXPECT_EQ(outcome.lines, Words{R"({"status":"NOT_SERVING"})"});
  server.Stop(SIGKILL);
  outcome = Ctl(server.health_address(), {"health"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("health.sock"), HasSubstr("refused")));
}

TEST(TlsOptionsTest, ConnectOrNameTheCause) {
  const CertificateAuthority ca, stranger;
  const Identity identity = ca.IssueServer(), alice = ca.IssueClient("alice");
  const auto server =
      ServerProcess::Start(kServerBinary, {"--tls_cert=" + identity.cert_path,
                                           "--tls_key=" + identity.key_path,
                                           "--tls_client_ca=" + ca.path()})
          .value();
  const std::string trust = "--tls_ca=" + ca.path(),
                    cert = "--tls_cert=" + alice.cert_path,
                    key = "--tls_key=" + alice.key_path;
  for (const char* command : {"suites", "health", "batch"}) {
    const Outcome outcome =
        Ctl(server.address(), {trust, command, cert, key}, kTrueLine);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }
  const auto expect = [&](const std::string& address, const Words& words,
                          int status, const std::string& cause) {
    const Outcome outcome = Ctl(address, words);
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(
        outcome.err,
        AllOf(testing::MatchesRegex("pairingctl: [^\n]+\n"), HasSubstr(cause)));
  };
  expect(server.address(), {"suites"}, 3, "--tls");
  expect(server.address(), {"suites", trust}, 3, "--tls_cert");
  expect(server.address(), {"suites", "--tls_ca=" + stranger.path(), cert, key},
         3, "--tls_ca");
  expect(server.address(),
         {"suites", trust, cert, key, "--tls_server_name=other.test"}, 3,
         "--tls_server_name");
  expect(server.address(), {"suites", cert}, 2, "--tls_key");
  expect(server.address(), {"suites", "--tls_ca=absent.pem"}, 2,
         "--tls_ca: cannot read");
}

}  // namespace
}  // namespace pairingd::test
