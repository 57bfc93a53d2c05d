// What bounds the queue, and what leaves it early. limits_test.cc has the
// limits on one request.

#include <sys/types.h>

#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/time.h"
#include "gmock/gmock.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/support/channel_arguments.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/testing/flood.h"
#include "server/testing/raw_call.h"
#include "server/tests/fixture.h"
#include "tests/support/subprocess.h"

namespace pairingd::server {
namespace {

using ::testing::AllOf;
using ::testing::Ge;
using ::testing::Le;

// The portable kernel takes a minute or so over 8,192 pairings on this suite.
constexpr char kSlowSuite[] = "sakke-1024";

std::string SlowBatch(size_t count = 8192) {
  v1::PairRequest request = UncachedPair();
  request.set_suite(kSlowSuite);
  return BatchOf(count, request);
}

class OverloadTest : public ServerTest {
 protected:
  // Starts a call whose answer nobody reads, and which lasts until `hogs_` is
  // cleared.
  void Hog(std::string_view method, const std::string& request) {
    RawCall& call =
        hogs_.emplace_back(NarrowChannel(), absl::StrCat(kService, method),
                           GRPC_COMPRESS_NONE, absl::Hours(1));
    call.Write(request);
    call.Close();
  }

  // A new connection, whose flow-control window stays at 64 KiB.
  std::shared_ptr<grpc::Channel> NarrowChannel() const {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
    arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
    arguments.SetInt(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 64 << 10);
    return grpc::CreateCustomChannel(server_->address(), credentials_,
                                     arguments);
  }

  // A grpcurl process that waits for a slow batch.
  std::unique_ptr<test::Subprocess> StartCaller(int seconds) const {
    const std::vector<std::string> operations(
        8192, absl::StrCat(R"({"pair": {"suite": ")", kSlowSuite,
                           R"(", "cache": "CACHE_POLICY_BYPASS",
                 "g1": {"generator": true}, "g2": {"generator": true}}})"));
    return test::Subprocess::Start(
               {std::getenv("GRPCURL"), "-plaintext", "-max-time",
                absl::StrCat(seconds), "-d", "@", server_->address(),
                "pairingd.v1.PairingService/Batch"},
               absl::StrCat(R"({"operations": [)",
                            absl::StrJoin(operations, ","), "]}"))
        .value();
  }

  void AwaitMetric(std::string_view name, double value) {
    Await([&] { return Metric(name) == value; });
  }

  double Errors(std::string_view reason) {
    return Metric("errors_total", {absl::StrCat("reason=\"", reason, "\"")});
  }

  double StreamAnswers() {
    return Metric("request_duration_seconds_count", {R"(method="Stream")"});
  }

  std::string SmallCall() {
    return Call("Pair", UncachedPair().SerializeAsString());
  }

  std::deque<RawCall> hogs_;
};

TEST_F(OverloadTest, BytesBoundTheQueueAndCancellationFreesThem) {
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

TEST_F(OverloadTest, AFullQueueOnlySlowsStreams) {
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

TEST_F(OverloadTest, AStreamCanBeCancelledWhileItWaitsForRoom) {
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

// How often the process's workers have gone to sleep.
int WorkerSleeps(pid_t server) {
  int workers = 0;
  int sleeps = 0;
  for (const auto& thread : std::filesystem::directory_iterator(
           absl::StrCat("/proc/", server, "/task"))) {
    std::ifstream status(thread.path() / "status");
    std::string word;
    if (!(status >> word >> word) || word != "worker") continue;
    ++workers;
    while (status >> word && word != "voluntary_ctxt_switches:") continue;
    int count = 0;
    EXPECT_TRUE(status >> count);
    sleeps += count;
  }
  EXPECT_GE(workers, 2);
  return sleeps;
}

// On a busy machine, a thread may lose its processor for so long that it hands
// its request over.
TEST_F(OverloadTest, AnIdleServerWakesNoWorkerForASmallRequest) {
  constexpr int kCalls = 100;
  Start({"--workers=2"});
  const auto wakings = [&](const std::function<void()>& call) {
    const int before = WorkerSleeps(server_->process().pid());
    for (int i = 0; i < kCalls; ++i) call();
    return WorkerSleeps(server_->process().pid()) - before;
  };
  const auto pair = [&](const v1::PairRequest& request) {
    return [&] { EXPECT_EQ(Call("Pair", request.SerializeAsString()), "0"); };
  };
  v1::PairRequest request = CachedPair();
  EXPECT_LT(wakings(pair(request)), kCalls / 2);
  RawCall stream = Open("Stream");
  EXPECT_LT(wakings([&] {
              stream.Write(BatchOf(1, request));
              EXPECT_TRUE(stream.Read());
            }),
            kCalls / 2);

  request.mutable_g2()->mutable_hash()->set_dst("long");
  request.mutable_g2()->mutable_hash()->mutable_message()->resize(100'000);
  EXPECT_GT(wakings(pair(request)), kCalls / 2);
}

TEST_F(OverloadTest, ASmallCallOvertakesALargeOne) {
  StartSlow();
  RawCall hog = Open("Batch");
  hog.Write(BatchOf(8192, UncachedPair()));
  hog.Close();
  Await([&] { return Metric("step_jobs_total") > 0; });
  EXPECT_EQ(Call("Pair", UncachedPair().SerializeAsString()), "0");
  EXPECT_LT(Pairings(), 8192);
}

TEST_F(OverloadTest, EstimatedWorkBoundsTheQueue) {
  StartSlow({"--queue_seconds=1"});
  // Far over the bound, but it leaves half to others.
  Hog("Batch", SlowBatch());
  AwaitMetric("queue_requests", 1);
  EXPECT_EQ(Metric("queue_work_seconds"), 0.5);
  EXPECT_EQ(SmallCall(), "0");

  Hog("Batch", SlowBatch());
  AwaitMetric("queue_requests", 2);
  EXPECT_EQ(Metric("queue_work_seconds"), Metric("queue_limit_seconds"));
  EXPECT_LT(Metric("queue_bytes"), Metric("queue_limit_bytes") / 2);
  EXPECT_EQ(SmallCall(), "14 OVERLOADED");

  hogs_.clear();
  AwaitMetric("queue_work_seconds", 0);
  EXPECT_EQ(SmallCall(), "0");
}

TEST_F(OverloadTest, TheEstimateComesFromWhatStepsHaveTaken) {
  StartSlow({"--queue_seconds=86400"});
  EXPECT_EQ(Call("Batch", SlowBatch(32)), "0");
  const double each = Metric("step_seconds_total") / 32;
  Hog("Batch", SlowBatch());
  AwaitMetric("queue_requests", 1);
  EXPECT_THAT(Metric("queue_work_seconds") / 8192,
              AllOf(Ge(each / 10), Le(each * 10)));
}

TEST_F(OverloadTest, AFreshServerKnowsWhatASlowSuiteCosts) {
  StartSlow({"--queue_seconds=86400"});
  Hog("Batch", SlowBatch());
  AwaitMetric("queue_requests", 1);
  const double estimate = Metric("queue_work_seconds") / 8192;
  hogs_.clear();
  AwaitMetric("queue_requests", 0);

  const double before = Metric("step_seconds_total");
  EXPECT_EQ(Call("Batch", SlowBatch(32)), "0");
  const double each = (Metric("step_seconds_total") - before) / 32;
  EXPECT_THAT(estimate, AllOf(Ge(each / 8), Le(each * 20)));
}

TEST_F(OverloadTest, MostWorkGoesIntoAnswersThatArriveInTime) {
  StartSlow();
  constexpr int kPairings = 50;
  Flood flood({NewChannel()}, absl::StrCat(kService, "Batch"), 200,
              absl::Seconds(10));
  flood.Send(SlowBatch(kPairings));
  int answers = 0;
  for (const grpc::Status& status : flood.Finish()) answers += status.ok();
  AwaitMetric("queue_requests", 0);
  EXPECT_GT(Errors("OVERLOADED"), 0);
  const double jobs = Metric("step_jobs_total");
  EXPECT_EQ(Call("Batch", SlowBatch(1)), "0");
  const double jobs_each = Metric("step_jobs_total") - jobs;
  EXPECT_GE(answers * kPairings * jobs_each, 0.75 * jobs);
}

TEST_F(OverloadTest, LaterArrivalsDoNotMakeAnAdmittedCallLate) {
  StartSlow({"--queue_seconds=86400"});
  RawCall call = Open("Batch");
  call.Write(SlowBatch(300));
  call.Close();
  AwaitMetric("queue_requests", 1);
  for (int i = 0; i < 8; ++i) Hog("Stream", SlowBatch(300));
  EXPECT_EQ(Parse<v1::BatchResponse>(call.Read()).results_size(), 300);
  // By turns alone, the others would each have had nearly as many.
  EXPECT_LT(Pairings(), 3 * 300);
}

TEST_F(OverloadTest, PausedClientsHoldUpNobodyElse) {
  v1::BlindRequest request = Blinding(1000);
  request.set_encoding(v1::ENCODING_FULL);
  // Clients of a socket have no address to be told apart by.
  for (const char* listen :
       {"--listen=127.0.0.1:0", "--listen=unix:paused.sock"}) {
    Start({listen, "--queue_bytes=8MB", "--max_message_bytes=600000"});
    for (const char* method : {"Stream", "Stream", "Batch"}) {
      const auto channel = NarrowChannel();
      for (int i = 0; i < 16; ++i) {
        hogs_
            .emplace_back(channel, absl::StrCat(kService, method),
                          GRPC_COMPRESS_NONE, absl::Hours(1))
            .Write(BatchOf(1, request));
      }
      Await([&] {
        return Metric("queue_waiting_requests") > 0 &&
               Metric("queue_requests") == 0;
      });
    }
    EXPECT_EQ(Call("Stream", BatchOf(1, request)), "0");
    EXPECT_EQ(Parse<v1::StreamResponse>(response_).results_size(), 1);
    Await([&] { return SmallCall() == "0"; });
    hogs_.clear();
    EXPECT_EQ(server_->Stop(), 0);
  }
}

TEST_F(OverloadTest, SilentCallsAndIdleStreamsHoldUpNoRead) {
  Start();
  std::vector<std::shared_ptr<grpc::Channel>> channels(10);
  for (auto& channel : channels) channel = NewChannel();
  const Flood calls(channels, absl::StrCat(kService, "Pair"), 100, kPatience);
  Flood streams(channels, absl::StrCat(kService, "Stream"), 300, kPatience);
  Await([&] { return Metric("intake_waiting_requests") > 0; });
  EXPECT_EQ(SmallCall(), "0");
  EXPECT_EQ(Call("Stream", BatchOf(1, CachedPair())), "0");

  AwaitMetric("intake_waiting_requests", 0);
  streams.Send(BatchOf(1, CachedPair()));
  for (const grpc::Status& status : streams.Finish()) {
    EXPECT_EQ(Summary(status), "0");
  }
}

TEST_F(OverloadTest, ARefusalTellsARetryPolicyWhenToRetry) {
  StartSlow({"--queue_bytes=1", "--queue_seconds=0.2"});
  Hog("Batch", SlowBatch());
  AwaitMetric("queue_requests", 1);

  // Left to itself, this client would not retry within its deadline.
  grpc::ChannelArguments arguments;
  arguments.SetServiceConfigJSON(R"({"methodConfig": [{"name": [{}],
      "retryPolicy": {"maxAttempts": 3, "initialBackoff": "36000s",
                      "maxBackoff": "36000s", "backoffMultiplier": 1,
                      "retryableStatusCodes": ["UNAVAILABLE"]}}]})");
  RawCall call(
      grpc::CreateCustomChannel(server_->address(), credentials_, arguments),
      absl::StrCat(kService, "Pair"));
  call.Write(CachedPair().SerializeAsString());
  call.Close();
  EXPECT_FALSE(call.Read());
  EXPECT_EQ(Summary(call.Finish()), "14 OVERLOADED");
  EXPECT_EQ(Errors("OVERLOADED"), 3);

  // A quarter to a half of the 100 ms that are queued.
  int delay = 0;
  EXPECT_TRUE(absl::SimpleAtoi(call.Trailer("grpc-retry-pushback-ms"), &delay));
  EXPECT_THAT(delay, AllOf(Ge(25), Le(50)));
}

TEST_F(OverloadTest, AStreamWaitsForTheWorkersAndMayLeaveMeanwhile) {
  StartSlow({"--queue_seconds=1"});
  Hog("Stream", SlowBatch());
  AwaitMetric("queue_requests", 1);
  Hog("Stream", SlowBatch());
  AwaitMetric("queue_waiting_requests", 1);
  RawCall patient = Open("Stream");
  patient.Write(BatchOf(3, CachedPair()));
  AwaitMetric("queue_waiting_requests", 2);
  EXPECT_EQ(SmallCall(), "0");

  hogs_.pop_back();
  EXPECT_EQ(Parse<v1::StreamResponse>(patient.Read()).results_size(), 3);
  hogs_.clear();
  AwaitMetric("queue_bytes", 0);
  EXPECT_EQ(Errors("OVERLOADED"), 0);
}

TEST_F(OverloadTest, UnsentAnswersCountAgainstTheQueue) {
  // However small the queue, it takes 24 of the longest answers to fill it.
  Start({"--queue_bytes=1MB", "--max_message_bytes=600000"});
  v1::BlindRequest request = Blinding(1036);
  request.set_encoding(v1::ENCODING_FULL);
  for (int i = 1; i <= 24; ++i) {
    Hog("Blind", request.SerializeAsString());
    Await([&] { return Metric("queue_unsent_bytes") > i * 600000; });
  }
  EXPECT_EQ(Metric("queue_requests"), 0);
  EXPECT_EQ(SmallCall(), "14 OVERLOADED");

  for (RawCall& call : hogs_) {
    EXPECT_EQ(Parse<v1::BlindResponse>(call.Read()).values_size(), 1036);
  }
  AwaitMetric("queue_unsent_bytes", 0);
  EXPECT_EQ(SmallCall(), "0");
}

TEST_F(OverloadTest, AStreamThatDoesNotReadIsHeldBack) {
  Start({"--workers=1"});
  constexpr int kRequests = 40;
  RawCall stream(NarrowChannel(), absl::StrCat(kService, "Stream"));
  // Each request takes 1 kB, so all fit the server's window; each answer 60 kB.
  for (int i = 0; i < kRequests; ++i) stream.Write(BatchOf(1, Blinding(300)));
  Await([&] { return StreamAnswers() >= 2; });

  // This call has no deadline, so a free stream would get twenty answers
  // meanwhile.
  RawCall call(NewChannel(), absl::StrCat(kService, "Blind"),
               GRPC_COMPRESS_NONE, absl::InfiniteDuration());
  call.Write(Blinding(6000).SerializeAsString());
  EXPECT_TRUE(call.Read());
  EXPECT_LE(StreamAnswers(), 6);
  Await([&] { return Metric("queue_unsent_bytes") < 150000; });
  EXPECT_GT(Metric("queue_unsent_bytes"), 50000);

  for (int i = 0; i < kRequests; ++i) {
    const auto response = Parse<v1::StreamResponse>(stream.Read());
    ASSERT_EQ(response.results_size(), 1);
    EXPECT_EQ(response.results(0).blind().values_size(), 300);
  }
}

TEST_F(OverloadTest, DropsTheWorkOfACallerThatIsKilled) {
  StartSlow();
  const auto caller = StartCaller(3600);
  AwaitMetric("queue_requests", 1);
  caller->Signal(SIGKILL);
  AwaitMetric("queue_requests", 0);
  EXPECT_EQ(Errors("CANCELLED"), 1);
  EXPECT_LT(Pairings(), 8192);
}

TEST_F(OverloadTest, DropsWorkAtItsDeadlineThoughTheCallerSaysNothing) {
  StartSlow();
  std::unique_ptr<test::Subprocess> caller;
  bool paused = false;
  // On a busy machine, a short deadline passes before the call has arrived.
  for (int seconds = 2; seconds <= 32 && !paused; seconds *= 2) {
    caller = StartCaller(seconds);
    Await([&] {
      return Metric("queue_requests") == 1 ||
             caller->Wait(absl::ZeroDuration()).has_value();
    });
    caller->Signal(SIGSTOP);
    paused = Metric("queue_requests") == 1;
  }
  ASSERT_TRUE(paused);
  AwaitMetric("queue_requests", 0);
  EXPECT_GE(Errors("CANCELLED"), 1);
  EXPECT_LT(Pairings(), 8192);
}

}  // namespace
}  // namespace pairingd::server
