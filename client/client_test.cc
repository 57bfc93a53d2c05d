#include "client/client.h"

#include <csignal>
#include <cstdint>
#include <iterator>
#include <string>
#include <thread>
#include <utility>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "client/testing/servers.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/support/server_process.h"
#include "tests/support/vectors.h"

namespace pairingd::client {
namespace {

constexpr absl::Duration kShort = absl::Milliseconds(50);

class ClientTest : public testing::Test {
 protected:
  v1::StreamRequest PairRequest(int index) const {
    v1::StreamRequest request;
    *request.add_operations() = MakeOperation(
        MakePairRequest(kSuite, EncodedPoint(vectors_.pair[index].g1),
                        EncodedPoint(vectors_.pair[index].g2)));
    return request;
  }

  void ExpectAnswer(Stream& stream, int index) const {
    const auto response = stream.Receive();
    ASSERT_TRUE(response.ok()) << response.status();
    ASSERT_EQ(response->results_size(), 1);
    EXPECT_EQ(response->results(0).pair().value(),
              vectors_.pair[index].value.t6);
  }

  const test::SuiteVectors vectors_ = test::LoadVectors(kSuite);
  test::ServerProcess server_ =
      test::ServerProcess::Start(test::kServerBinary).value();
  const Client client_ = Client::Create(server_.address()).value();
};

TEST(ClientCreateTest, RefusesBadOptions) {
  EXPECT_TRUE(absl::IsInvalidArgument(Client::Create("").status()));
  EXPECT_TRUE(absl::IsInvalidArgument(
      Client::Create("unix:x", {.timeout = absl::ZeroDuration()}).status()));
}

TEST(ClientCreateTest, NeedsNoServerUntilTheFirstCall) {
  const auto client = Client::Create("unix:no-server.sock");
  ASSERT_TRUE(client.ok());
  const absl::Status status = client->ListSuites().status();
  EXPECT_TRUE(absl::IsUnavailable(status)) << status;
  EXPECT_EQ(ErrorReason(status), "");
  EXPECT_TRUE(absl::IsUnavailable(client->OpenStream()->Receive().status()));
}

TEST(ResultStatusTest, IsOkOnlyForAResponse) {
  v1::Result result;
  EXPECT_FALSE(ResultStatus(result).ok());
  result.mutable_error();
  EXPECT_FALSE(ResultStatus(result).ok());
  result.mutable_check();
  EXPECT_TRUE(ResultStatus(result).ok());
}

TEST_F(ClientTest, GivesOneStatusForAnErrorAloneAndInABatch) {
  const v1::PairRequest request =
      MakePairRequest(kSuite, Generator(), EncodedPoint("short"));
  const absl::Status alone = client_.Pair(request).status();
  EXPECT_TRUE(absl::IsInvalidArgument(alone));
  EXPECT_EQ(ErrorReason(alone), "WRONG_LENGTH");
  EXPECT_EQ(ErrorField(alone), "g2");

  v1::BatchRequest batch;
  *batch.add_operations() = MakeOperation(request);
  EXPECT_EQ(ResultStatus(client_.Batch(batch).value().results(0)), alone);
}

TEST_F(ClientTest, GivesUpOnASilentServer) {
  const auto patient =
      Client::Create(server_.address(), {.timeout = absl::InfiniteDuration()});
  const auto hasty = Client::Create(server_.address(), {.timeout = kShort});
  ASSERT_TRUE(patient->ListSuites().ok());
  server_.process().Pause();
  EXPECT_TRUE(absl::IsDeadlineExceeded(hasty->ListSuites().status()));
  EXPECT_TRUE(absl::IsDeadlineExceeded(
      patient->ListSuites({.timeout = kShort}).status()));
}

TEST_F(ClientTest, AsynchronousCallsOutliveTheirClientAndChain) {
  const v1::PairRequest request = PairRequest(2).operations(0).pair();
  server_.process().Pause();
  auto orphan = Client::Create(server_.address())->Async(request);
  auto chained = FutureOf<v1::PairResponse>([&](auto done) {
    client_.Start(v1::ListSuitesRequest(),
                  [&, done = std::move(done)](const auto&) mutable {
                    client_.Start(request, std::move(done));
                  });
  });
  EXPECT_TRUE(absl::IsDeadlineExceeded(
      client_.Async(request, {.timeout = kShort}).get().status()));
  server_.process().Signal(SIGCONT);
  EXPECT_EQ(orphan.get().value().value(), vectors_.pair[2].value.t6);
  EXPECT_EQ(chained.get().value().value(), vectors_.pair[2].value.t6);
}

TEST_F(ClientTest, StreamAnswersInOrderAcrossThreads) {
  constexpr int kRequests = 60;
  // The stream outlives its client.
  const auto stream = Client::Create(server_.address())->OpenStream();
  const std::jthread sender([&] {
    for (int i = 0; i < kRequests; ++i) {
      EXPECT_TRUE(stream->Send(PairRequest(i % 5)).ok());
    }
  });
  for (int i = 0; i < kRequests; ++i) ExpectAnswer(*stream, i % 5);
}

TEST_F(ClientTest, StreamGoesOnAfterARefusedRequest) {
  v1::StreamRequest too_many;
  for (int i = client_.ListSuites().value().limits().max_items(); i >= 0; --i) {
    too_many.add_operations();
  }
  const auto stream = client_.OpenStream();
  ASSERT_TRUE(stream->Send(std::move(too_many)).ok());
  ASSERT_TRUE(stream->Send(PairRequest(0)).ok());
  EXPECT_EQ(ErrorReason(stream->Receive().status()), "TOO_MANY_ITEMS");
  EXPECT_TRUE(stream->status().ok());
  ExpectAnswer(*stream, 0);
}

TEST_F(ClientTest, StreamGoesOnAfterRequestsThatGrpcStops) {
  const auto stream =
      Client::Create(server_.address(), {.retry = {.max_attempts = 1}})
          ->OpenStream();
  const int megabytes[] = {9, 0, 0, 9, 10, 0, 5, 0, 9};
  for (int i = 0; i < std::ssize(megabytes); ++i) {
    v1::StreamRequest request = PairRequest(i % 5);
    if (megabytes[i] > 0) {
      *request.mutable_operations(0)->mutable_pair()->mutable_g1() =
          HashedPoint(std::string(megabytes[i] << 20, 'x'), "T");
    }
    ASSERT_EQ(stream->Send(std::move(request)), absl::OkStatus());
  }
  for (int i = 0; i < std::ssize(megabytes); ++i) {
    if (megabytes[i] == 0) {
      ExpectAnswer(*stream, i % 5);
      continue;
    }
    const absl::Status status = stream->Receive().status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << status;
    EXPECT_EQ(ErrorReason(status), "MESSAGE_TOO_LARGE");
  }
  EXPECT_EQ(stream->status(), absl::OkStatus());
}

TEST_F(ClientTest, TakesAHugeTimeoutForALongOne) {
  for (const absl::Duration timeout :
       {absl::Hours(24 * 365 * 99), absl::Hours(24 * 365 * 250),
        absl::Nanoseconds(INT64_MAX), absl::Seconds(INT64_MAX)}) {
    const Client client =
        Client::Create(server_.address(),
                       {.timeout = timeout, .gather = GatherOptions()})
            .value();
    EXPECT_EQ(client.ListSuites().status(), absl::OkStatus());
    EXPECT_EQ(client.Pair(PairRequest(0).operations(0).pair()).status(),
              absl::OkStatus());
    const auto stream = client.OpenStream();
    ASSERT_TRUE(stream->Send(PairRequest(1)).ok());
    ExpectAnswer(*stream, 1);
  }
}

TEST_F(ClientTest, StreamEndsWhenAWaitTimesOut) {
  const auto stream = client_.OpenStream({.timeout = kShort});
  EXPECT_TRUE(absl::IsDeadlineExceeded(stream->Receive().status()));
  EXPECT_TRUE(absl::IsDeadlineExceeded(stream->Send(PairRequest(0))));
}

TEST_F(ClientTest, StreamEndsWithItsServer) {
  const auto stream = client_.OpenStream();
  ASSERT_TRUE(stream->Send(PairRequest(1)).ok());
  ExpectAnswer(*stream, 1);
  server_.Stop(SIGKILL);
  EXPECT_TRUE(absl::IsUnavailable(stream->Receive().status()));
  EXPECT_TRUE(absl::IsUnavailable(stream->status()));
  EXPECT_TRUE(absl::IsUnavailable(stream->Send(PairRequest(1))));
}

TEST_F(ClientTest, StreamCanBeDroppedWithRequestsUnanswered) {
  for (int round = 0; round < 20; ++round) {
    const auto stream = client_.OpenStream();
    for (int i = 0; i < round; ++i) {
      ASSERT_TRUE(stream->Send(PairRequest(0)).ok());
    }
  }
  EXPECT_TRUE(client_.ListSuites().ok());
  EXPECT_EQ(server_.Stop(), 0);
}

}  // namespace
}  // namespace pairingd::client
