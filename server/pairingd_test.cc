// The real binary, as a client and an operator see it. tests/e2e checks the
// arithmetic.

#include <sys/stat.h>

#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/requests.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "proto/google/rpc/status.pb.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/testing/raw_call.h"
#include "tests/support/metrics.h"
#include "tests/support/server_process.h"
#include "tests/support/subprocess.h"

namespace pairingd::server {
namespace {

using namespace client;  // NOLINT(google-build-using-namespace): the builders.
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::Not;

constexpr char kSuite[] = "bls12-381";
constexpr char kService[] = "/pairingd.v1.PairingService/";
constexpr char kTruncated[] = "\x0a\x05.";
constexpr char kUnknownField[] = "\x78\x01";
constexpr absl::Duration kPatience = absl::Minutes(1);

v1::PairRequest CachedPair() {
  return MakePairRequest(kSuite, Generator(), Generator());
}

v1::PairRequest UncachedPair() {
  return MakePairRequest(kSuite, HashedPoint("m", "d"), Generator());
}

v1::BlindRequest Blinding(size_t exponents) {
  return MakeBlindRequest(kSuite, Pairing(Generator(), Generator()),
                          std::vector<std::string>(exponents, "k"));
}

// Serves as a StreamRequest too.
template <typename Request>
std::string BatchOf(size_t count, const Request& request) {
  v1::BatchRequest batch;
  for (size_t i = 0; i < count; ++i) {
    *batch.add_operations() = MakeOperation(request);
  }
  return batch.SerializeAsString();
}

template <typename Message>
Message Parse(const std::optional<std::string>& bytes) {
  Message message;
  EXPECT_TRUE(bytes && message.ParseFromString(*bytes));
  return message;
}

// As in "3 WRONG_LENGTH g1", or "0".
std::string Summary(const grpc::Status& status) {
  std::string summary = absl::StrCat(status.error_code());
  const auto details = Parse<google::rpc::Status>(status.error_details());
  for (const auto& any : details.details()) {
    google::rpc::ErrorInfo info;
    EXPECT_TRUE(any.UnpackTo(&info));
    EXPECT_EQ(info.domain(), "pairingd");
    absl::StrAppend(&summary, " ", info.reason());
    if (info.metadata().contains("field")) {
      absl::StrAppend(&summary, " ", info.metadata().at("field"));
    }
  }
  return summary;
}

struct Exit {
  int status;
  std::string out;
  std::string err;
};

Exit Execute(std::vector<std::string> argv) {
  const auto process = test::Subprocess::Start(std::move(argv)).value();
  return {process->Wait(kPatience).value_or(-1), process->Stdout(),
          process->Stderr()};
}

class PairingdTest : public testing::Test {
 protected:
  void Start(std::vector<std::string> flags = {}) {
    flags.emplace_back("--metrics_listen=127.0.0.1:0");
    server_ = test::ServerProcess::Start(test::kServerBinary, flags);
    ABSL_CHECK_OK(server_);
  }

  // One on which a full batch takes seconds.
  void StartSlow(std::vector<std::string> flags = {}) {
    flags.insert(flags.end(), {"--workers=1", "--kernel=portable"});
    Start(std::move(flags));
  }

  RawCall Open(std::string_view method) {
    return RawCall(server_->address(), absl::StrCat(kService, method));
  }

  // Leaves the response in `response_` and the status in `status_`.
  std::string Call(std::string_view method, const std::string& request) {
    RawCall call = Open(method);
    call.Write(request);
    call.Close();
    response_ = call.Read();
    status_ = call.Finish();
    return Summary(status_);
  }

  double Metric(std::string_view name,
                const std::vector<std::string_view>& labels = {}) {
    return Scrape().Sum(absl::StrCat("pairingd_", name), labels);
  }

  test::Metrics Scrape() {
    return test::Metrics::Scrape(server_->metrics_address()).value();
  }

  template <typename Condition>
  void Await(Condition condition) {
    const absl::Time deadline = absl::Now() + kPatience;
    while (!condition()) {
      ASSERT_LT(absl::Now(), deadline);
      absl::SleepFor(absl::Milliseconds(10));
    }
  }

  double Pairings() {
    return Metric("step_jobs_total", {R"(step="final_power")"});
  }

  absl::StatusOr<test::ServerProcess> server_;
  std::optional<std::string> response_;
  grpc::Status status_;
};

TEST_F(PairingdTest, PrintsHelpAndVersionAndRefusesABadFlag) {
  const Exit help = Execute({test::kServerBinary, "--help"});
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, HasSubstr("--listen"));
  EXPECT_THAT(Execute({test::kServerBinary, "--version"}).out,
              MatchesRegex("pairingd [0-9.]+\n"));
  const Exit bad = Execute({test::kServerBinary, "--workers=0"});
  EXPECT_EQ(bad.status, 2);
  EXPECT_THAT(bad.err, MatchesRegex("pairingd: --workers[^\n]*\n"));
}

TEST_F(PairingdTest, RefusesATakenAddressInOneLine) {
  const auto expect_refusal = [](const std::string& listen,
                                 const std::string& metrics) {
    const Exit exit = Execute({test::kServerBinary, "--listen=" + listen,
                               "--metrics_listen=" + metrics});
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.err,
                MatchesRegex("pairingd: cannot [^\n]*in use[^\n]*\n"));
  };
  Start();
  expect_refusal(server_->address(), "");
  expect_refusal("127.0.0.1:0", server_->metrics_address());
  Start({"--listen=unix:taken.sock"});
  expect_refusal("unix:taken.sock", "");
  EXPECT_EQ(Call("ListSuites", ""), "0");
}

TEST_F(PairingdTest, AUnixSocketIsPrivateAndAStaleOneIsReplaced) {
  Start({"--listen=unix:stale.sock"});
  server_->Stop(SIGKILL);
  struct stat file = {};
  ASSERT_EQ(stat("stale.sock", &file), 0);
  EXPECT_EQ(file.st_mode & (S_IRWXG | S_IRWXO), 0);
  Start({"--listen=unix:stale.sock"});
  EXPECT_EQ(Call("ListSuites", ""), "0");
  EXPECT_EQ(server_->Stop(SIGINT), 0);
}

TEST_F(PairingdTest, GrpcurlFindsHealthAndTheServiceByReflection) {
  Start();
  const auto grpcurl = [&](const char* method, const char* json) {
    return Execute({std::getenv("GRPCURL"), "-plaintext", "-d", json,
                    server_->address(), method})
        .out;
  };
  for (const char* json :
       {"{}", R"({"service": "pairingd.v1.PairingService"})"}) {
    EXPECT_THAT(grpcurl("grpc.health.v1.Health/Check", json),
                HasSubstr(R"("SERVING")"));
  }
  EXPECT_THAT(grpcurl("pairingd.v1.PairingService/ListSuites", "{}"),
              HasSubstr(kSuite));
}

TEST_F(PairingdTest, MetricsCountWhatHappened) {
  Start({"--kernel=portable", "--workers=3"});
  for (int i = 0; i < 3; ++i) Call("Blind", Blinding(2).SerializeAsString());
  const v1::PairRequest unknown = MakePairRequest("canary", {}, {});
  EXPECT_EQ(Call("Pair", unknown.SerializeAsString()), "3 UNKNOWN_SUITE suite");
  EXPECT_EQ(Call("Batch", BatchOf(2, unknown)), "0");

  constexpr char kBls[] = R"(suite="bls12-381")";
  EXPECT_EQ(
      Metric("request_duration_seconds_count", {R"(method="Blind")", kBls}), 3);
  EXPECT_EQ(Metric("request_duration_seconds_bucket",
                   {R"(method="Blind")", kBls, R"(le="10")"}),
            3);
  EXPECT_EQ(Metric("request_duration_seconds_count", {R"(suite="none")"}), 2);
  EXPECT_EQ(Metric("errors_total",
                   {R"(code="INVALID_ARGUMENT")", R"(reason="UNKNOWN_SUITE")"}),
            3);
  EXPECT_EQ(Metric("errors_total"), 3);
  EXPECT_EQ(Metric("cache_hits_total"), 2);
  EXPECT_EQ(Metric("cache_misses_total"), 1);
  EXPECT_EQ(Metric("cache_point_misses_total"), 2);
  EXPECT_EQ(Metric("cache_entries"), 3);
  EXPECT_GT(Metric("cache_bytes"), 0);
  EXPECT_EQ(Metric("cache_evictions_total"), 0);
  EXPECT_EQ(Metric("step_jobs_total", {kBls, R"(step="gt_encode")"}), 6);
  EXPECT_GT(Metric("queue_wait_seconds_count", {kBls}), 0);
  EXPECT_GT(Metric("batch_fill_ratio_sum", {kBls}), 0);
  EXPECT_EQ(Metric("kernel_info", {R"(kernel="portable")"}), 1);
  EXPECT_EQ(Metric("workers"), 3);
  EXPECT_EQ(Metric("queue_bytes"), 0);
  EXPECT_THAT(Scrape().text() + server_->Log(), Not(HasSubstr("canary")));
}

TEST_F(PairingdTest, MetricsShowEvictionsAndStartAtTenMicroseconds) {
  Start({"--cache_bytes=0"});
  EXPECT_EQ(Call("Pair", CachedPair().SerializeAsString()), "0");
  // The value and its two generators.
  EXPECT_EQ(Metric("cache_evictions_total"), 3);
  EXPECT_EQ(Metric("cache_bytes"), 0);
  EXPECT_THAT(
      Scrape().text(),
      HasSubstr(
          R"(seconds_bucket{method="Pair",suite="bls12-381",le="1e-05"})"));
}

TEST_F(PairingdTest, AppliesItsLimitsBeforeAnyArithmetic) {
  Start({"--max_items=20", "--max_message_bytes=1950"});
  Call("ListSuites", "");
  const v1::Limits limits = Parse<v1::ListSuitesResponse>(response_).limits();
  EXPECT_EQ(limits.max_items(), 20);
  EXPECT_EQ(limits.max_message_bytes(), 1950);

  EXPECT_EQ(Call("Blind", Blinding(21).SerializeAsString()),
            "3 TOO_MANY_ITEMS");
  EXPECT_THAT(status_.error_message(), HasSubstr("limit is 20"));
  EXPECT_EQ(Call("Batch", BatchOf(7, Blinding(2))), "3 TOO_MANY_ITEMS");
  EXPECT_EQ(Call("Pair", std::string(1951, 'x')), "3 MESSAGE_TOO_LARGE");
  EXPECT_THAT(status_.error_message(), HasSubstr("limit is 1950"));
  // Ten T6 values take 1950 bytes, and `cache_hit` may take two more.
  v1::BlindRequest ten = Blinding(10);
  EXPECT_EQ(Call("Blind", ten.SerializeAsString()), "3 MESSAGE_TOO_LARGE");
  EXPECT_EQ(Call("Batch", BatchOf(10, CachedPair())), "3 MESSAGE_TOO_LARGE");
  EXPECT_EQ(Metric("step_jobs_total"), 0);

  ten.mutable_base()->set_cache(v1::CACHE_POLICY_BYPASS);
  EXPECT_EQ(Call("Blind", ten.SerializeAsString()), "0");
  EXPECT_EQ(response_.value_or("").size(), 1950);
}

TEST_F(PairingdTest, RefusesFloodsOfEmptyItemsAndRepeatedFields) {
  Start();
  const auto flood = [](std::string_view field) {
    std::string message;
    while (message.size() < (4 << 20)) message += field;
    return message;
  };
  EXPECT_EQ(Call("Batch", flood({"\x0a\x00", 2})), "3 TOO_MANY_ITEMS");
  EXPECT_EQ(Call("Pair", flood({"\x12\x00", 2})), "3 TOO_MANY_ITEMS");
}

TEST_F(PairingdTest, RefusesMalformedMessagesOnEveryMethod) {
  Start();
  for (const char* method : {"ListSuites", "Pair", "Blind", "Product", "Check",
                             "Multiply", "Batch"}) {
    EXPECT_EQ(Call(method, kTruncated), "3 MALFORMED_MESSAGE") << method;
    EXPECT_EQ(Call(method, kUnknownField), "3 UNKNOWN_FIELD") << method;
  }
  // A suite's name that is not UTF-8.
  const std::string log = server_->Log();
  EXPECT_EQ(Call("Pair", "\x0a\x01\xff"), "3 MALFORMED_MESSAGE");
  EXPECT_EQ(server_->Log(), log);
}

TEST_F(PairingdTest, RefusesCompression) {
  Start();
  for (const auto algorithm : {GRPC_COMPRESS_GZIP, GRPC_COMPRESS_DEFLATE}) {
    RawCall call(server_->address(), absl::StrCat(kService, "Batch"),
                 algorithm);
    call.Write(BatchOf(100, CachedPair()));
    call.Close();
    EXPECT_FALSE(call.Read());
    EXPECT_EQ(call.Finish().error_code(), grpc::StatusCode::UNIMPLEMENTED);
  }
}

TEST_F(PairingdTest, AStreamAnswersInOrderAndOutlivesRefusals) {
  Start({"--max_items=100", "--max_message_bytes=50000"});
  RawCall stream = Open("Stream");
  const std::pair<std::string, std::string> cases[] = {
      {BatchOf(100, UncachedPair()), "100"},
      {kTruncated, "0MALFORMED_MESSAGE"},
      {BatchOf(1, CachedPair()), "1"},
      {kUnknownField, "0UNKNOWN_FIELD"},
      {BatchOf(101, CachedPair()), "0TOO_MANY_ITEMS"},
      {std::string(50001, 'x'), "0MESSAGE_TOO_LARGE"},
      {"", "0"},
      {BatchOf(2, CachedPair()), "2"}};
  for (const auto& [request, expected] : cases) stream.Write(request);
  stream.Close();
  for (const auto& [request, expected] : cases) {
    const auto response = Parse<v1::StreamResponse>(stream.Read());
    EXPECT_EQ(absl::StrCat(response.results_size(), response.error().reason()),
              expected);
  }
  EXPECT_FALSE(stream.Read());
  EXPECT_EQ(Summary(stream.Finish()), "0");
}

TEST_F(PairingdTest, OverloadRefusesCallsAndCancellationEndsIt) {
  StartSlow({"--queue_bytes=1MiB"});
  for (const char* method : {"Batch", "Stream"}) {
    const double before = Pairings();
    {
      RawCall hog = Open(method);
      hog.Write(BatchOf(8192, UncachedPair()));
      hog.Close();
      Await([&] { return Metric("queue_bytes") > 0; });
      EXPECT_EQ(Call("Pair", CachedPair().SerializeAsString()),
                "14 OVERLOADED");
    }
    Await([&] { return Metric("queue_bytes") == 0; });
    EXPECT_LT(Pairings() - before, 8192);
    EXPECT_EQ(Call("Pair", CachedPair().SerializeAsString()), "0");
  }
  EXPECT_EQ(Metric("errors_total", {R"(code="CANCELLED")"}), 2);
}

TEST_F(PairingdTest, OverloadOnlySlowsStreams) {
  Start({"--queue_bytes=1"});
  RawCall streams[] = {Open("Stream"), Open("Stream"), Open("Stream")};
  for (int i = 1; i <= 10; ++i) {
    for (RawCall& stream : streams) stream.Write(BatchOf(i, UncachedPair()));
  }
  for (RawCall& stream : streams) {
    for (int i = 1; i <= 10; ++i) {
      EXPECT_EQ(Parse<v1::StreamResponse>(stream.Read()).results_size(), i);
    }
  }
}

TEST_F(PairingdTest, AStreamCanBeCancelledWhileItWaitsForRoom) {
  StartSlow({"--queue_bytes=1"});
  {
    RawCall hog = Open("Stream");
    hog.Write(BatchOf(8192, UncachedPair()));
    Await([&] { return Pairings() > 0; });
    RawCall waiting = Open("Stream");
    waiting.Write(BatchOf(1, Blinding(1)));
    const double before = Pairings();
    Await([&] { return Pairings() > before + 200; });
    EXPECT_EQ(Metric("cache_misses_total"), 0);
  }
  Await([&] { return Metric("queue_bytes") == 0; });
  EXPECT_EQ(Call("Pair", CachedPair().SerializeAsString()), "0");
  server_->process().Signal(SIGTERM);
  EXPECT_EQ(server_->process().Wait(kPatience), 0);
}

TEST_F(PairingdTest, ASmallCallOvertakesALargeOne) {
  StartSlow();
  RawCall hog = Open("Batch");
  hog.Write(BatchOf(8192, UncachedPair()));
  hog.Close();
  Await([&] { return Metric("step_jobs_total") > 0; });
  EXPECT_EQ(Call("Pair", UncachedPair().SerializeAsString()), "0");
  EXPECT_LT(Pairings(), 8192);
}

TEST_F(PairingdTest, SigtermFinishesAcceptedWorkAndEndsStreams) {
  StartSlow();
  RawCall idle = Open("Stream");
  idle.Write("");
  ASSERT_TRUE(idle.Read());
  RawCall busy = Open("Stream");
  busy.Write(BatchOf(500, UncachedPair()));
  Await([&] { return Metric("step_jobs_total") > 0; });

  server_->process().Signal(SIGTERM);
  EXPECT_EQ(Parse<v1::StreamResponse>(busy.Read()).results_size(), 500);
  for (RawCall* stream : {&busy, &idle}) {
    EXPECT_FALSE(stream->Read());
    EXPECT_EQ(Summary(stream->Finish()), "14 SHUTTING_DOWN");
  }
  EXPECT_EQ(server_->process().Wait(kPatience), 0);
}

}  // namespace
}  // namespace pairingd::server
