// Calls that are lost or refused.

#include "client/internal/transport/retry.h"

#include <set>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/client.h"
#include "client/testing/scripted_server.h"
#include "client/testing/servers.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client {
namespace {

TEST(BackoffTest, DoublesWithJitterUpToItsBounds) {
  const internal::Outcome busy = {.status = absl::UnavailableError("")};
  const RetryOptions options = {.initial_backoff = absl::Seconds(1),
                                .max_backoff = absl::Seconds(4),
                                .max_total_wait = absl::Hours(1)};
  internal::Backoff backoff(options, absl::InfiniteFuture());
  std::set<absl::Duration> pauses;
  for (const int seconds : {1, 2, 4, 4}) {
    const absl::Duration pause =
        backoff.PauseAfter(busy).value_or(absl::ZeroDuration());
    EXPECT_GE(pause, absl::Seconds(seconds));
    EXPECT_LE(pause, absl::Seconds(1.5 * seconds));
    pauses.insert(pause);
  }
  EXPECT_EQ(pauses.size(), 4);
  EXPECT_FALSE(backoff.PauseAfter(busy));
  EXPECT_FALSE(internal::Backoff(options, absl::Now() + absl::Seconds(0.5))
                   .PauseAfter(busy));
  EXPECT_FALSE(internal::Backoff(options, absl::InfiniteFuture())
                   .PauseAfter({.status = absl::InvalidArgumentError("")}));

  internal::Backoff bounded({.initial_backoff = absl::Seconds(1.2),
                             .max_backoff = absl::Seconds(1.2)},
                            absl::InfiniteFuture());
  EXPECT_TRUE(bounded.PauseAfter(busy));
  EXPECT_FALSE(bounded.PauseAfter(busy));
}

TEST(RetryTest, StaysAwayForThePushbackWithALargeRequest) {
  const auto large = MakePairRequest(
      kSuite, Generator(), HashedPoint(std::string(3 << 20, 'x'), "T"));
  for (const bool blocking : {true, false}) {
    const ScriptedServer server(/*refusals=*/1, "300");
    const Client client = Client::Create(server.address()).value();
    EXPECT_TRUE(
        (blocking ? client.Pair(large) : client.Async(large).get()).ok());
    const auto calls = server.calls();
    ASSERT_EQ(calls.size(), 2);
    EXPECT_GE(calls[1].arrival - calls[0].arrival, absl::Milliseconds(290));
  }
}

TEST(RetryTest, GivesTheLastErrorWhenItMayNotWait) {
  const struct {
    const char* pushback;
    RetryOptions retry;
    int attempts;
  } cases[] = {{"", {}, 5},
               {"0", kNoRetries.retry, 1},
               {"-1", kPatient, 1},
               {"60000", kPatient, 1}};
  for (const auto& [pushback, retry, attempts] : cases) {
    const ScriptedServer server(/*refusals=*/100, pushback);
    EXPECT_EQ(Reach(server.address(), {.retry = retry}),
              absl::UnavailableError("busy"));
    EXPECT_EQ(server.calls().size(), attempts) << pushback;
  }
}

// The refusals are more than max_attempts, and last longer than max_total_wait.
TEST(RetryTest, FollowsPushbackBeyondItsOwnBounds) {
  constexpr RetryOptions kBrief = {.max_attempts = 2,
                                   .max_backoff = absl::Milliseconds(1),
                                   .max_total_wait = absl::Milliseconds(50)};
  const ScriptedServer plain(6, "20"), gathered(6, "20"), streamed(6, "20");
  EXPECT_EQ(Reach(plain.address(), {.retry = kBrief}), absl::OkStatus());
  EXPECT_EQ(
      Reach(gathered.address(), {.retry = kBrief, .gather = GatherOptions()}),
      absl::OkStatus());
  const auto stream =
      Client::Create(streamed.address(), {.retry = kBrief})->OpenStream();
  ASSERT_EQ(stream->Send({}), absl::OkStatus());
  EXPECT_EQ(stream->Receive().status(), absl::OkStatus());
  for (const ScriptedServer* server : {&plain, &gathered, &streamed}) {
    EXPECT_EQ(server->calls().size(), 7);
  }
}

TEST(RetryTest, AStreamThatTimesOutOnPushbackGivesTheRefusal) {
  const ScriptedServer server(/*refusals=*/1, "60000");
  const auto stream = Client::Create(server.address())
                          ->OpenStream({.timeout = absl::Seconds(3)});
  EXPECT_EQ(stream->Receive().status(), absl::UnavailableError("busy"));
}

TEST(RetryTest, TriesAgainWhenGrpcIsShortOfMemory) {
  const ScriptedServer server(/*refusals=*/2, "",
                              absl::StatusCode::kResourceExhausted);
  EXPECT_EQ(Reach(server.address(), {}), absl::OkStatus());
  EXPECT_EQ(server.calls().size(), 3);
}

// The pushback is longer than the timeout, so a call that heeds it fails.
TEST(RetryTest, OneReplicasPushbackKeepsNoCallFromAnother) {
  for (const char* list : {"", "ipv4:"}) {
    const ScriptedServer busy(/*refusals=*/1000, "60000"), idle;
    const Client client =
        Client::Create(absl::StrCat(list, busy.address(), ",", idle.address()))
            .value();
    for (int i = 0; i < 500 && (busy.calls().empty() || idle.calls().empty());
         ++i) {
      client.Pair(PairOfGenerators()).IgnoreError();
    }
    const auto refused = busy.calls().size();
    for (int i = 0; i < 4; ++i) {
      EXPECT_EQ(client.Pair(PairOfGenerators()).status(), absl::OkStatus());
    }
    EXPECT_GT(busy.calls().size(), refused);
  }
}

TEST(RetryTest, AsksEachBusyReplicaOnceBeforeItWaits) {
  const ScriptedServer a(/*refusals=*/1000, "60000"), b(1000, "60000");
  EXPECT_EQ(Reach(a.address() + "," + b.address(), {}),
            absl::UnavailableError("busy"));
  EXPECT_EQ(a.calls().size() + b.calls().size(), 2);
}

TEST(RetryTest, OutlastsARealOverload) {
  const auto server = StartServer({"--queue_bytes=1", "--workers=1"});
  const Client client =
      Client::Create(server.address(),
                     {.retry = {.max_attempts = 2,
                                .max_total_wait = absl::ZeroDuration()}})
          .value();
  for (int round = 0; round < 20 && Errors(server, "OVERLOADED") == 0;
       ++round) {
    auto first = client.Async(Powers(1, 2000)),
         second = client.Async(Powers(1, 2000));
    EXPECT_EQ(client.Blind(Powers(1, 2000)).status(), absl::OkStatus());
    EXPECT_EQ(first.get().status(), absl::OkStatus());
    EXPECT_EQ(second.get().status(), absl::OkStatus());
  }
  EXPECT_GT(Errors(server, "OVERLOADED"), 0);
}

TEST(RetryTest, FindsAServerThatStartsLate) {
  auto answer = Client::Create("unix:late.sock", {.retry = kPatient})
                    ->Async(PairOfGenerators());
  const auto server = StartServer({"--listen=unix:late.sock"});
  EXPECT_EQ(answer.get().status(), absl::OkStatus());
}

}  // namespace
}  // namespace pairingd::client
