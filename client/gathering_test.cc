// Concurrent calls in shared messages.

#include <csignal>
#include <future>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "client/client.h"
#include "client/testing/servers.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/support/server_process.h"

namespace pairingd::client {
namespace {

using Answer = std::future<absl::StatusOr<v1::BlindResponse>>;

// While the server is paused, calls gather behind a first one.
class GatheringTest : public testing::Test {
 protected:
  Client Gathering(int max_items = 256) const {
    return Client::Create(server_.address(),
                          {.gather = {{max_items, absl::InfiniteDuration()}}})
        .value();
  }

  void ExpectPower(absl::StatusOr<v1::BlindResponse> response, int n) const {
    ASSERT_EQ(response.status(), absl::OkStatus());
    EXPECT_EQ(response->values(0), powers_.values(n));
  }

  std::vector<Answer> StartPowers(const Client& client, int count) const {
    std::vector<Answer> answers(count);
    for (int i = 0; i < count; ++i) answers[i] = client.Async(Powers(i));
    return answers;
  }

  void ResumeAndExpectPowers(std::vector<Answer>& answers) const {
    server_.process().Signal(SIGCONT);
    for (int i = 0; i < answers.size(); ++i) ExpectPower(answers[i].get(), i);
  }

  const test::ServerProcess server_ = StartServer();
  const v1::BlindResponse powers_ =
      Client::Create(server_.address())->Blind(Powers(0, 100)).value();
};

TEST_F(GatheringTest, SharesMessagesAndKeepsABadOperandToItsCaller) {
  const v1::PairRequest bad =
      MakePairRequest(kSuite, Generator(), EncodedPoint("short"));
  const absl::Status alone =
      Client::Create(server_.address())->Pair(bad).status();
  const Client client = Gathering();
  server_.process().Pause();
  auto answers = StartPowers(client, 100);
  auto refusal = client.Async(bad);
  ResumeAndExpectPowers(answers);
  EXPECT_EQ(refusal.get().status(), alone);
  EXPECT_EQ(Requests(server_, "Batch"), 2);
  // A large call goes by itself.
  ASSERT_TRUE(client.Blind(Powers(0, 65)).ok());
  EXPECT_EQ(Requests(server_, "Batch"), 2);
}

TEST_F(GatheringTest, GivesEachPublicCheckItsOwnVerdict) {
  const std::string points =
      Multiples(Client::Create(server_.address()).value(), 100);
  const double batches = Requests(server_, "Batch");
  const Client client = Gathering();
  server_.process().Pause();
  std::vector<std::future<absl::StatusOr<v1::CheckResponse>>> answers(10);
  for (int i = 0; i < answers.size(); ++i) {
    // The errors of the false ones cancel.
    answers[i] = client.Async(
        Public(IsMultiple(Fixed(SumOfPoints(points)), 5050 + i % 3 - 1)));
  }
  auto refusal = client.Async(Public(IsMultiple(SumOfPoints("short"), 1)));
  // These would hold up the others, so each goes by itself.
  auto undecoded = client.Async(IsMultiple(SumOfPoints(points), 5050));
  auto scaled = client.Async(
      IsMultiple(WithScalars(Fixed(SumOfPoints(points)),
                             std::string(99 * 32, '\0') + WideScalar(2)),
                 200));
  server_.process().Signal(SIGCONT);
  for (int i = 0; i < answers.size(); ++i) {
    EXPECT_EQ(answers[i].get().value().equal(), i % 3 == 1) << i;
  }
  EXPECT_EQ(ErrorReason(refusal.get().status()), "WRONG_LENGTH");
  EXPECT_TRUE(undecoded.get().value().equal());
  EXPECT_TRUE(scaled.get().value().equal());
  EXPECT_EQ(Requests(server_, "Batch"), batches + 2);
  EXPECT_EQ(Requests(server_, "Check"), 2);
}

TEST_F(GatheringTest, KeepsAMalformedMessageToItsCaller) {
  const Client client = Gathering();
  server_.process().Pause();
  auto answers = StartPowers(client, 5);
  auto refusal =
      client.Async(MakePairRequest("\xff", Generator(), Generator()));
  ResumeAndExpectPowers(answers);
  EXPECT_EQ(ErrorReason(refusal.get().status()), "MALFORMED_MESSAGE");
}

TEST_F(GatheringTest, KeepsAShortDeadlineToItsCaller) {
  const Client client = Gathering(/*max_items=*/8);
  server_.process().Pause();
  [[maybe_unused]] Answer first = client.Async(Powers(0));
  Answer hasty = client.Async(Powers(0), {.timeout = absl::Milliseconds(200)});
  // These fill its message, which goes.
  auto answers = StartPowers(client, 6);
  EXPECT_TRUE(absl::IsDeadlineExceeded(hasty.get().status()));
  ResumeAndExpectPowers(answers);
}

TEST_F(GatheringTest, ServesManyBlockingThreadsWithinTheServersLimits) {
  const auto small = StartServer({"--max_items=6"});
  const Client client =
      Client::Create(small.address(), {.gather = GatherOptions()}).value();
  std::vector<std::jthread> threads(16);
  for (int t = 0; t < threads.size(); ++t) {
    threads[t] = std::jthread([&, t] {
      for (int i = t; i < t + 40; ++i) ExpectPower(client.Blind(Powers(i)), i);
    });
  }
}

TEST_F(GatheringTest, DoesNotWaitLongBehindAStuckMessage) {
  auto stuck = StartServer({"--listen=unix:stuck.sock"});
  const Client client = Client::Create("unix:stuck.sock,unix:spare.sock",
                                       {.timeout = absl::InfiniteDuration(),
                                        .gather = GatherOptions()})
                            .value();
  ASSERT_TRUE(client.ListSuites().ok());
  stuck.process().Pause();
  [[maybe_unused]] const Answer held = client.Async(Powers(1));
  const auto spare = StartServer({"--listen=unix:spare.sock"});
  bool served = false;
  for (int i = 0; i < 200 && !served; ++i) {
    served = client.Blind(Powers(2), {.timeout = absl::Milliseconds(200)}).ok();
  }
  EXPECT_TRUE(served);
}

}  // namespace

}  // namespace pairingd::client
