// `pairingctl load` against real servers. Every run has a bounded length and
// few calls, and no test needs the machine to be fast.

#include <csignal>
#include <fstream>
#include <memory>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/cli/load/proxy.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "tests/support/metrics.h"
#include "tests/support/server_process.h"
#include "tests/support/subprocess.h"
#include "tests/support/terminal.h"

namespace pairingd::load {
namespace {

using ::absl::StrCat;
using ::pairingd::test::ServerProcess;
using ::pairingd::test::Subprocess;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using Json = ::nlohmann::json;

// Twelve calls.
constexpr char kBrief[] = " --rate 120 --duration 100ms --warmup 0";
// How a figure that is not finite would print.
constexpr char kNoNumber[] = "[^a-z](nan|inf)";

struct Exit {
  Json json() const { return Json::parse(out); }

  std::optional<int> status;
  std::string out;
  std::string err;
};

std::vector<std::string> Command(const std::string& address,
                                 std::string_view options) {
  std::vector<std::string> words =
      absl::StrSplit(options, ' ', absl::SkipEmpty());
  words.insert(words.begin(),
               {"client/pairingctl", "load", "--server", address});
  return words;
}

std::unique_ptr<Subprocess> Start(const std::string& address,
                                  std::string_view options) {
  return Subprocess::Start(Command(address, options)).value();
}

Exit Finish(const Subprocess& process) {
  const std::optional<int> status = process.Wait(absl::Minutes(2));
  return {status, process.Stdout(), process.Stderr()};
}

Exit Ctl(const std::string& address, std::string_view options) {
  return Finish(*Start(address, options));
}

std::string Contents(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

class LoadTest : public testing::Test {
 protected:
  Json Succeed(const std::string& options,
               const std::string& address = "") const {
    const Exit exit =
        Ctl(address.empty() ? server_.address() : address, options + " --json");
    EXPECT_EQ(exit.status, 0) << options << ": " << exit.err;
    return exit.json();
  }

  double Metric(std::string_view name,
                const std::vector<std::string_view>& labels = {}) const {
    return test::Metrics::Scrape(server_.metrics_address())
        .value()
        .Sum(name, labels);
  }

  double Requests(std::string_view method) const {
    return Metric("pairingd_request_duration_seconds_count",
                  {StrCat("method=\"", method, "\"")});
  }

  // Returns once the server has answered some of the load.
  std::unique_ptr<Subprocess> StartAndAwait(
      std::string_view method, const std::string& options,
      std::string_view warmup = "0") const {
    const double before = Requests(method);
    auto tool =
        Start(server_.address(), StrCat(options, " --json --warmup ", warmup));
    for (int i = 0; i < 1200 && Requests(method) < before + 3; ++i) {
      absl::SleepFor(absl::Milliseconds(50));
    }
    return tool;
  }

  ServerProcess server_ =
      ServerProcess::Start(
          test::kServerBinary,
          {"--workers=1", "--max_items=500", "--metrics_listen=127.0.0.1:0"})
          .value();
  const std::string page_ = testing::TempDir() + "/load.html";
};

TEST_F(LoadTest, CountsAsTheServerDoesInEveryMode) {
  const Json unary = Succeed(StrCat("--workload mixed", kBrief));
  EXPECT_EQ(unary["results"], 12);
  for (const char* method : {"Pair", "Blind", "Check"}) {
    EXPECT_EQ(Requests(method), 4);
  }

  for (const char* mode : {"batch", "stream"}) {
    const Json report =
        Succeed(StrCat("--workload mixed --batch 6 --exponents 3 --connections "
                       "2 --verify 1000 --mode ",
                       mode, kBrief));
    EXPECT_EQ(report["calls"],
              Json({{"answered", 12}, {"failed", 0}, {"unsent", 0}}));
    EXPECT_EQ(report["results"], 12 * 2 * (1 + 3 + 1));
    EXPECT_EQ(report["verification"], Json({{"values", 96},
                                            {"verdicts", 24},
                                            {"wrong", 0},
                                            {"complete", true}}));
    EXPECT_LE(report["latency_seconds"]["p50"],
              report["latency_seconds"]["p99"]);
  }
  EXPECT_EQ(Requests("Stream"), 12);
  EXPECT_EQ(Metric("pairingd_errors_total"), 0);
}

TEST_F(LoadTest, VerifiesSignaturesAndSums) {
  // Combining pays only for several sets of lanes.
  for (const char* options :
       {"signature --bases 9", "signature --bases 9 --messages 1 --suite bn254",
        "signature --bases 1 --cache bypass", "check --public"}) {
    const double combined = Metric("pairingd_combined_checks_total");
    const Json report = Succeed(
        StrCat("--batch 32 --false_one_in 3 --workload ", options, kBrief));
    EXPECT_GT(Metric("pairingd_combined_checks_total"), combined) << options;
    EXPECT_EQ(report["verification"], Json({{"values", 0},
                                            {"verdicts", 384},
                                            {"wrong", 0},
                                            {"complete", true}}));
  }
  // Its points are not items, of which this server takes 500.
  for (const char* options :
       {"", "--public --terms 501", "--terms 1 --cache bypass --suite bn254",
        "--terms 3 --mode stream --batch 1"}) {
    const Json report =
        Succeed(StrCat("--workload multiply --bases 3 ", options, kBrief));
    EXPECT_EQ(report["verification"], Json({{"values", 12},
                                            {"verdicts", 0},
                                            {"wrong", 0},
                                            {"complete", true}}));
  }
}

TEST_F(LoadTest, AClosedLoopReportsInText) {
  const Exit exit =
      Ctl(server_.address(), "--concurrency 2 --duration 0.5 --warmup 50ms");
  EXPECT_EQ(exit.status, 0) << exit.err;
  for (const char* words :
       {"closed loop with 2 calls in flight", "results/s", "p99.9", "0 failed",
        "195 received (t6)", "none wrong"}) {
    EXPECT_THAT(exit.out, HasSubstr(words));
  }
  EXPECT_THAT(exit.err, Not(HasSubstr("\r")));
}

TEST_F(LoadTest, ShowsProgressOnATerminal) {
  const test::Terminal terminal;
  if (!terminal.Unlock()) GTEST_SKIP() << "no terminals";
  const auto command =
      Command(server_.address(), "--rate 20 --duration 1 --warmup 0");
  EXPECT_EQ(Finish(*Subprocess::Start(terminal.Attach(command)).value()).status,
            0);
  EXPECT_THAT(terminal.Read(),
              ContainsRegex("running [^\r]* results/s  p99 [^\r]*\r"));
}

TEST_F(LoadTest, StreamsSpreadOverAListOfServers) {
  const ServerProcess other = ServerProcess::Start(test::kServerBinary).value();
  Succeed(StrCat("--mode stream --batch 1 --connections 12", kBrief),
          StrCat(server_.address(), ",", other.address()));
  EXPECT_GT(Requests("Stream"), 0);
  EXPECT_LT(Requests("Stream"), 12);
}

TEST_F(LoadTest, VerifiesEachEncoding) {
  const std::pair<const char*, int> cases[] = {
      {"--encoding t2", 288},
      {"--encoding full", 576},
      {"--encoding gnark", 576},
      {"--encoding blst", 576},
      {"--suite bn254 --encoding arkworks", 384},
      {"--suite sakke-1024 --encoding rfc6508", 128}};
  for (const auto& [options, bytes] : cases) {
    const Json report =
        Succeed(StrCat(options, " --bases 1 --verify 2", kBrief));
    EXPECT_EQ(report["verification"]["values"], 2);
    // With a tag and a length.
    EXPECT_EQ(report["bytes_per_result"]["received"], bytes + 3);
  }
}

TEST_F(LoadTest, MissesTheCacheOnceForEachBase) {
  const std::string options =
      StrCat("--workload blind --bases 10 --batch 25", kBrief);
  EXPECT_EQ(Succeed(options + " --cache bypass")["cache_hit_rate"], 0);
  EXPECT_EQ(Succeed(options)["cache_hit_rate"], 290 / 300.0);
  EXPECT_EQ(Metric("pairingd_cache_misses_total"), 10);
}

TEST_F(LoadTest, ReadsALeadingZeroAsDecimal) {
  EXPECT_EQ(Succeed(StrCat("--bases 0100", kBrief))["bases"], 100);
}

TEST_F(LoadTest, APauseDelaysEveryCallThatWasDueInIt) {
  // With room for one call, a tool that timed calls from when they left would
  // see one slow call in 400, and a p99 that is not slow.
  const auto tool = StartAndAwait(
      "Blind", "--workload blind --rate 100 --duration 4 --max_in_flight 1");
  server_.process().Pause();
  absl::SleepFor(absl::Seconds(1));
  server_.process().Signal(SIGCONT);
  const Exit exit = Finish(*tool);
  ASSERT_EQ(exit.status, 0) << exit.err;
  const Json report = exit.json();
  EXPECT_GE(report["latency_seconds"]["p99"], 0.9);
  EXPECT_GE(report["latency_seconds"]["p90"], 0.5);
  EXPECT_EQ(report["calls"]["answered"].get<int>() +
                report["calls"]["unsent"].get<int>(),
            400);
  EXPECT_THAT(exit.err, HasSubstr("--max_in_flight"));
}

TEST_F(LoadTest, CtrlCPrintsTheReport) {
  const auto tool = StartAndAwait("Pair", "--rate 50 --duration 10m");
  tool->Signal(SIGINT);
  const Exit exit = Finish(*tool);
  ASSERT_EQ(exit.status, 0) << exit.err;
  EXPECT_EQ(exit.json()["interrupted"], true);
  EXPECT_GE(exit.json()["verification"]["values"], 1);
}

TEST_F(LoadTest, CtrlCBeforeAnyStepHasEndedGivesNoVerdict) {
  const auto interrupt = [&](std::string_view warmup) {
    const auto tool =
        StartAndAwait("Pair", "--sweep --rate 50 --duration 10m", warmup);
    tool->Signal(SIGINT);
    const Exit exit = Finish(*tool);
    EXPECT_EQ(exit.status, 0) << exit.err;
    return exit;
  };
  const Exit in_warmup = interrupt("10m");
  EXPECT_FALSE(in_warmup.json().contains("objective"));
  EXPECT_THAT(in_warmup.err, HasSubstr("the warm-up's figures"));
  const Json in_step = interrupt("0").json();
  EXPECT_EQ(in_step["sweep"]["steps"][0]["verdict"], "interrupted");
  EXPECT_TRUE(in_step["objective"]["met"].is_null());
}

TEST_F(LoadTest, CtrlCDoesNotWaitForAStalledServer) {
  const auto tool = StartAndAwait(
      "Stream",
      "--mode stream --batch 1 --concurrency 2 --duration 10m --timeout 10m");
  server_.process().Pause();
  tool->Signal(SIGINT);
  const Exit exit = Finish(*tool);
  ASSERT_EQ(exit.status, 3) << exit.err;
  EXPECT_EQ(exit.json()["verification"]["complete"], false);
}

TEST_F(LoadTest, ADeadServerGivesErrorsAndAReport) {
  const auto tool =
      StartAndAwait("Stream", "--mode stream --batch 1 --rate 20 --duration 3");
  server_.Stop(SIGKILL);
  const Exit exit = Finish(*tool);
  ASSERT_EQ(exit.status, 3) << exit.err;
  EXPECT_GE(exit.json()["errors"]["UNAVAILABLE"], 1);
  EXPECT_EQ(Ctl(server_.address(), kBrief).status, 3);
}

TEST_F(LoadTest, ALieIsFoundOut) {
  const Proxy liar(server_.address(), Proxy::Fault::kLies);
  for (const char* options :
       {"--workload pair", "--workload blind", "--workload check",
        "--workload mixed --batch 1", "--workload signature --bases 5",
        "--workload multiply --terms 2 --bases 5"}) {
    const Exit exit = Ctl(liar.address(), StrCat(options, " --json", kBrief));
    EXPECT_EQ(exit.status, 1) << options;
    EXPECT_EQ(exit.json()["verification"]["wrong"], 12) << options;
    EXPECT_THAT(exit.err, HasSubstr("wrong answer"));
  }
}

TEST_F(LoadTest, AnotherServerCanVerify) {
  const ServerProcess other = ServerProcess::Start(test::kServerBinary).value();
  const Json report = Succeed(
      StrCat("--verify_server ", server_.address(), kBrief), other.address());
  EXPECT_EQ(report["verification"]["values"], 12);
  EXPECT_EQ(Requests("Pair"), 0);
  EXPECT_EQ(Metric("pairingd_step_jobs_total", {"step=\"final_power\""}), 12);
}

TEST_F(LoadTest, ErrorsShowUnlessRetriesAreAskedFor) {
  const Proxy busy(server_.address(), Proxy::Fault::kRefusesOnce);
  const std::string options = StrCat("--workload mixed", kBrief);
  const Json report = Succeed(options + " --html " + page_, busy.address());
  EXPECT_EQ(report["errors"], Json({{"UNAVAILABLE", 4}}));
  EXPECT_EQ(report["results"], 8);
  EXPECT_THAT(Contents(page_), HasSubstr("4 UNAVAILABLE: &lt;b&gt;busy"));

  EXPECT_EQ(
      Succeed(options + " --seed 2 --retries 1", busy.address())["results"],
      12);
  const Exit none =
      Ctl(busy.address(),
          StrCat("--workload blind --seed 3 --json --html ", page_, kBrief));
  EXPECT_EQ(none.status, 3);
  EXPECT_TRUE(none.json()["latency_seconds"]["p99"].is_null());
  EXPECT_THAT(Contents(page_), Not(ContainsRegex(kNoNumber)));
}

TEST_F(LoadTest, TheSeedFixesTheCallsAndRoutesFollowTheBases) {
  const Proxy proxy(server_.address(), Proxy::Fault::kNone);
  const std::string options = StrCat("--workload blind --bases 2", kBrief);
  Succeed(options, proxy.address());
  EXPECT_EQ(proxy.routes().size(), 0);
  Succeed(options + " --route", proxy.address());
  EXPECT_EQ(proxy.routes().size(), 2);
  EXPECT_EQ(proxy.blinds().size(), 12);
  Succeed(options + " --seed 2", proxy.address());
  EXPECT_EQ(proxy.blinds().size(), 24);
}

TEST_F(LoadTest, ASweepReportsTheHighestStepThatMetItsObjective) {
  // One call at a time, so that it soon falls behind.
  const Json report = Succeed(
      "--sweep --p99 1m --rate 10 --duration 50ms --warmup 0 --max_in_flight 1 "
      "--batch 8 --verify 1 --html " +
      page_);
  const Json& highest = report["sweep"]["highest_rate"];
  EXPECT_EQ(report["rate"], highest);
  EXPECT_GE(report["sweep"]["steps"].size(), 2);
  for (const Json& step : report["sweep"]["steps"]) {
    EXPECT_EQ(step["verdict"] == "met", step["rate"] <= highest) << step;
  }

  const std::string page = Contents(page_);
  for (const char* words :
       {"Latency against load", "Latency over time", "The highest rate"}) {
    EXPECT_THAT(page, HasSubstr(words));
  }
  for (const char* words : {"http", "<script", "src=", "url("}) {
    EXPECT_THAT(page, Not(HasSubstr(words)));
  }
  EXPECT_THAT(page, Not(ContainsRegex(kNoNumber)));
}

TEST_F(LoadTest, AnImpossibleObjectiveIsMissed) {
  const Exit sweep =
      Ctl(server_.address(), StrCat("--sweep --p99 1ns", kBrief));
  EXPECT_EQ(sweep.status, 1);
  EXPECT_THAT(sweep.out, HasSubstr("No rate that was tried met"));
  EXPECT_EQ(Ctl(server_.address(), StrCat("--p99 1ns", kBrief)).status, 1);
}

TEST_F(LoadTest, AnObjectiveInAClosedLoopGetsAWarning) {
  EXPECT_THAT(Ctl(server_.address(),
                  "--p99 1m --concurrency 1 --duration 0.1 --warmup 0")
                  .err,
              HasSubstr("a closed loop hides stalls"));
}

TEST_F(LoadTest, ABadOptionIsNamed) {
  for (const std::string_view options :
       {"--workload sign",
        "--rate 0",
        "--rate nan",
        "--rate 1e99",
        "--concurrency -1",
        "--concurrency 1 --rate 1",
        "--concurrency 1 --sweep",
        "--max_in_flight 1",
        "--concurrency 1000 --batch 8000",
        "--duration 0",
        "--duration inf",
        "--warmup soon",
        "--p99 -1s",
        "--batch 2 --mode unary",
        "--exponents 2",
        "--terms 2",
        "--terms 0 --workload multiply",
        "--messages 1",
        "--messages 3 --bases 2 --workload signature",
        "--false_one_in 2",
        "--public",
        "--encoding t2 --workload multiply",
        "--route --cache use --workload signature",
        "--bases 100001 --workload signature",
        "--bases 0",
        "--bases 1.5",
        "--zipf_exponent 2",
        "--seed -1",
        "--route",
        "--route --workload blind --mode stream",
        "--suite ss3-97",
        "--encoding rfc6508",
        "--html /dev/null/page",
        "--verify_server ,",
        "--batch 501 --rate 10",
        "--batch 501 --rate 10 --mode stream"}) {
    const Exit exit = Ctl(server_.address(), options);
    EXPECT_EQ(exit.status, 2) << options;
    EXPECT_EQ(exit.out, "");
    EXPECT_THAT(exit.err,
                HasSubstr(std::string(options.substr(0, options.find(' ')))));
  }
}

}  // namespace
}  // namespace pairingd::load
