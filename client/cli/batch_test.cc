// `pairingctl batch`, against running servers.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <string>
#include <string_view>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/substitute.h"
#include "client/cli/test_support.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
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
      {R"({"op":"product","factor":[["generator","generator"]],"exponent":[]})",
       "exponent: is empty"},
      {R"({"op":"convert","g1":[1,123456789012345678901234567890]})",
       "g1: put each coordinate in quotes"},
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
      StartsWith("pairingctl: 23 of 46 lines failed; the first is line 1: "));
  ASSERT_EQ(outcome.lines.size(), 2 * std::size(cases));
  for (int i = 0; i < std::size(cases); ++i) {
    EXPECT_THAT(
        outcome.lines[2 * i],
        AllOf(StartsWith(absl::StrCat(R"({"error":{"line":)", 2 * i + 1, ",")),
              HasSubstr(cases[i].message), Not(HasSubstr("c0ffee"))));
    EXPECT_EQ(outcome.lines[2 * i + 1], kTrue);
  }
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

}  // namespace
}  // namespace pairingd::test
