// Stopping, and the ageing of connections.

#include <csignal>
#include <string>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/testing/raw_call.h"
#include "server/tests/fixture.h"

namespace pairingd::server {
namespace {

class DrainTest : public ServerTest {
 protected:
  // Returns once the server is at work on them.
  void SendPairings(RawCall& call, int count) {
    call.Write(BatchOf(count, UncachedPair()));
    Await([&] { return Metric("step_jobs_total") > 0; });
  }

  std::string ProbeHealth() {
    return Health(Connect(server_->health_address()));
  }

  void Terminate() { server_->process().Signal(SIGTERM); }
  int ExitStatus() { return server_->process().Wait(kPatience).value_or(-1); }
};

TEST_F(DrainTest, SigtermLetsAStreamAnswerWhatItHasRead) {
  StartSlow({"--shutdown_grace_seconds=600"});
  RawCall idle = Open("Stream");
  idle.Write("");
  ASSERT_TRUE(idle.Read());
  RawCall busy = Open("Stream");
  SendPairings(busy, 500);

  Terminate();
  EXPECT_EQ(Parse<v1::StreamResponse>(busy.Read()).results_size(), 500);
  for (RawCall* stream : {&busy, &idle}) {
    EXPECT_FALSE(stream->Read());
    EXPECT_EQ(Summary(stream->Finish()), "14 SHUTTING_DOWN");
  }
  EXPECT_EQ(ExitStatus(), 0);
}

TEST_F(DrainTest, SigtermLetsAnAcceptedCallFinish) {
  StartSlow({"--shutdown_grace_seconds=600"});
  RawCall call = Open("Batch");
  SendPairings(call, 500);
  Terminate();
  EXPECT_EQ(Parse<v1::BatchResponse>(call.Read()).results_size(), 500);
  EXPECT_EQ(Summary(call.Finish()), "0");
  EXPECT_EQ(ExitStatus(), 0);
}

TEST_F(DrainTest, AHangUpDrainsAsWellExceptUnderNohup) {
  // The server would inherit a nohup of this test.
  std::signal(SIGHUP, SIG_DFL);
  for (const bool nohup : {false, true}) {
    Start({"--workers=1", "--kernel=portable", "--shutdown_grace_seconds=600"},
          nohup ? BinaryAfter("trap '' HUP") : test::kServerBinary);
    RawCall call = Open("Batch");
    SendPairings(call, 500);
    server_->process().Signal(SIGHUP);
    EXPECT_EQ(Parse<v1::BatchResponse>(call.Read()).results_size(), 500);
    EXPECT_EQ(Summary(call.Finish()), "0");
    EXPECT_EQ(Call("ListSuites", ""), nohup ? "0" : "14");
    EXPECT_EQ(server_->Stop(), 0);
  }
}

TEST_F(DrainTest, WhileItDrainsItRefusesCallsAndAnswersProbes) {
  StartSlow({"--shutdown_grace_seconds=600", "--health_listen=127.0.0.1:0"});
  {
    RawCall hog = Open("Batch");
    SendPairings(hog, 8192);
    Terminate();
    Await([&] { return Call("ListSuites", "") == "14"; });
    EXPECT_EQ(ProbeHealth(), "NOT_SERVING");
  }
  EXPECT_EQ(ExitStatus(), 0);
}

TEST_F(DrainTest, WorkThatOutlastsTheGraceIsDropped) {
  StartSlow({"--shutdown_delay_seconds=0.05", "--shutdown_grace_seconds=0.05"});
  RawCall hog = Open("Batch");
  SendPairings(hog, 8192);
  Terminate();
  EXPECT_FALSE(hog.Read());
  EXPECT_EQ(Summary(hog.Finish()), "14");
  EXPECT_EQ(ExitStatus(), 0);
}

TEST_F(DrainTest, ItServesThroughTheDelayWhichASecondSignalEnds) {
  Start({"--shutdown_delay_seconds=600", "--health_listen=127.0.0.1:0"});
  EXPECT_EQ(ProbeHealth(), "SERVING");
  Terminate();
  Await([&] { return Health(NewChannel()) == "NOT_SERVING"; });
  EXPECT_EQ(Health(NewChannel(), "pairingd.v1.PairingService"), "NOT_SERVING");
  EXPECT_EQ(ProbeHealth(), "NOT_SERVING");
  EXPECT_EQ(Call("Pair", CachedPair().SerializeAsString()), "0");
  EXPECT_EQ(Call("Stream", BatchOf(1, CachedPair())), "0");
  Terminate();
  EXPECT_EQ(ExitStatus(), 0);
}

TEST_F(DrainTest, AnOldConnectionIsClosedAndItsChannelReconnects) {
  Start({"--max_connection_age_seconds=0.5"});
  const auto channel = NewChannel();
  EXPECT_EQ(Health(channel), "SERVING");
  Await([&] { return channel->GetState(false) == GRPC_CHANNEL_IDLE; });
  EXPECT_EQ(Health(channel), "SERVING");
}

TEST_F(DrainTest, AnOldStreamAnswersWhatItHasReadAndEnds) {
  StartSlow({"--max_connection_age_seconds=2", "--shutdown_grace_seconds=600"});
  RawCall stream = Open("Stream");
  SendPairings(stream, 500);
  // So the stream and its connection both come of age with work in progress.
  server_->process().Pause();
  absl::SleepFor(absl::Seconds(2.3));
  server_->process().Signal(SIGCONT);

  EXPECT_EQ(Parse<v1::StreamResponse>(stream.Read()).results_size(), 500);
  EXPECT_FALSE(stream.Read());
  EXPECT_EQ(Summary(stream.Finish()), "14 STREAM_EXPIRED");
  EXPECT_EQ(Call("Stream", BatchOf(1, CachedPair())), "0");
}

}  // namespace
}  // namespace pairingd::server
