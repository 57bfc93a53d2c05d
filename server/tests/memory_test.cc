// The server's memory under floods, with default flags. Each test prints its
// figures.

#include <cstddef>
#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/requests.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/testing/flood.h"
#include "server/testing/raw_call.h"
#include "server/tests/fixture.h"

namespace pairingd::server {
namespace {

using ::testing::AnyOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Key;
using ::testing::Pair;

// How many calls ended with each Summary.
using Outcomes = std::map<std::string, int>;

constexpr absl::Duration kTimeout = absl::Minutes(4);

// A batch of pairings that is 4 MB long.
std::string LongBatch(size_t pairings = 16) {
  v1::PairRequest request = UncachedPair();
  request.mutable_g1()->mutable_hash()->set_message(
      std::string(4'000'000 / pairings - 32, 'm'));
  return BatchOf(pairings, request);
}

class MemoryTest : public ServerTest {
 protected:
  // The machine's size must not change how much is open at once.
  MemoryTest() { Start({"--workers=2", "--health_listen=127.0.0.1:0"}); }

  double Mebibytes(std::string_view field) const {
    std::ifstream status(
        absl::StrCat("/proc/", server_->process().pid(), "/status"));
    std::string word;
    while (status >> word && word != field) continue;
    double kibibytes = 0;
    EXPECT_TRUE(status >> kibibytes) << field;
    return kibibytes / 1024;
  }
  double Peak() const { return Mebibytes("VmHWM:"); }
  double Resident() const { return Mebibytes("VmRSS:"); }

  // Opens the calls, waits for `pause`, and then sends `request` on all.
  Outcomes Run(const std::string& method, int calls, const std::string& request,
               int connections = 1, absl::Duration pause = {}) {
    std::vector<std::shared_ptr<grpc::Channel>> channels(connections);
    for (auto& channel : channels) channel = NewChannel();
    Flood flood(channels, method.starts_with('/') ? method : kService + method,
                calls, kTimeout);
    absl::SleepFor(pause);
    flood.Send(request);
    Outcomes outcomes;
    for (const grpc::Status& status : flood.Finish()) {
      ++outcomes[Summary(status)];
    }
    std::cout << method << ": "
              << absl::StrJoin(outcomes, ", ", absl::PairFormatter(" x "))
              << "\n";
    return outcomes;
  }

  // Fills the cache with values and their tables, in place of what it holds.
  void FillCache(const std::string& suite) {
    const double others = Metric("cache_entries");
    const double evictions = Metric("cache_evictions_total");
    const double limit = Metric("cache_limit_bytes");
    const absl::Time deadline = absl::Now() + 2 * kTimeout;
    while (Metric("cache_bytes") < 0.99 * limit ||
           Metric("cache_evictions_total") < evictions + others) {
      ASSERT_LT(absl::Now(), deadline);
      v1::BatchRequest batch;
      for (int i = 0; i < 32; ++i) {
        v1::BlindRequest request = Blinding(kExponentsForATable);
        request.set_suite(suite);
        request.mutable_base()->set_cache(v1::CACHE_POLICY_USE);
        *request.mutable_base()->mutable_pairing()->mutable_g1() =
            client::HashedPoint(absl::StrCat(++bases_), "d");
        *batch.add_operations() = client::MakeOperation(request);
      }
      ASSERT_EQ(Call("Batch", batch.SerializeAsString()), "0");
    }
    std::cout << suite << ": " << Resident() << " MiB\n";
  }

  // The bounds leave 256 MiB for a full cache.
  void ExpectBoundedAndReturned(double peak = 512) {
    const double cache = Metric("cache_bytes") / (1 << 20);
    const absl::Time end = absl::Now();
    while (Resident() >= 200 + cache && absl::Now() < end + absl::Seconds(10)) {
      absl::SleepFor(absl::Milliseconds(100));
    }
    std::cout << "peak " << Peak() << " MiB; " << Resident() << " MiB after "
              << absl::Now() - end << "\n";
    EXPECT_LT(Peak(), peak);
    EXPECT_LT(Resident(), 200 + cache);
    Await(
        [&] { return Call("Pair", CachedPair().SerializeAsString()) == "0"; });
    Await([&] { return Metric("intake_bytes") + Metric("queue_bytes") == 0; });
  }

  static constexpr size_t kExponentsForATable = 16;
  int bases_ = 0;
};

TEST_F(MemoryTest, AThousandLongCalls) {
  const Outcomes outcomes = Run("Batch", 1000, LongBatch());
  EXPECT_THAT(outcomes, Each(Key(AnyOf("0", "14 OVERLOADED"))));
  EXPECT_TRUE(outcomes.contains("0"));
  ExpectBoundedAndReturned();
}

TEST_F(MemoryTest, LongCallsOnManyConnections) {
  EXPECT_THAT(Run("Batch", 400, LongBatch(), /*connections=*/100),
              Each(Key(AnyOf("0", "14 OVERLOADED"))));
  ExpectBoundedAndReturned();
}

TEST_F(MemoryTest, FourHundredStreamsAreAllAnswered) {
  EXPECT_THAT(Run("Stream", 400, LongBatch()), ElementsAre(Pair("0", 400)));
  ExpectBoundedAndReturned();
}

// Their reads have started, so only the last resorts can stop them.
TEST_F(MemoryTest, IdleStreamsThatAllSendAtOnce) {
  EXPECT_THAT(
      Run("Stream", 400, LongBatch(), /*connections=*/4, absl::Seconds(3)),
      Each(Key(AnyOf("0", "14 OVERLOADED", "14", "8"))));
  ExpectBoundedAndReturned();
}

TEST_F(MemoryTest, LongMessagesToTheHealthService) {
  // A service's name of 4,000,000 bytes.
  const std::string request =
      "\x0a\x80\x92\xf4\x01" + std::string(4'000'000, 's');
  EXPECT_FALSE(Run("/grpc.health.v1.Health/Check", 400, request).contains("0"));
  ExpectBoundedAndReturned();
}

TEST_F(MemoryTest, LongMessagesToReflection) {
  std::string unknown_fields;
  while (unknown_fields.size() < 8'000'000) unknown_fields += kUnknownField;
  EXPECT_FALSE(Run("/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
                   24, unknown_fields)
                   .contains("0"));
  ExpectBoundedAndReturned();
}

TEST_F(MemoryTest, TensOfThousandsOfCalls) {
  v1::PairRequest request = UncachedPair();
  request.mutable_g1()->mutable_hash()->set_message(std::string(100'000, 'm'));
  EXPECT_TRUE(
      Run("Pair", 32'000, request.SerializeAsString(), /*connections=*/4)
          .contains("0"));
  ExpectBoundedAndReturned();
}

// More distinct points than a request remembers, in 4 MB.
TEST_F(MemoryTest, LongSumsOnManyStreams) {
  std::string points;
  for (int first = 0; first < 16'000; first += 4000) {
    v1::BatchRequest hashes;
    for (int i = first; i < first + 4000; ++i) {
      *hashes.add_operations() =
          client::MakeOperation(client::MakeMultiplyRequest(
              "bn254", v1::GROUP_G1,
              {client::MakeTerm(client::HashedPoint(absl::StrCat(i), "d"))}));
    }
    ASSERT_EQ(Call("Batch", hashes.SerializeAsString()), "0");
    const auto answers = Parse<v1::BatchResponse>(response_);
    for (const v1::Result& result : answers.results()) {
      points += result.multiply().point();
    }
  }
  v1::Point sum;
  std::string& list = *sum.mutable_sum()->mutable_points();
  while (list.size() + points.size() < 4 << 20) list += points;
  v1::MultiplyRequest request = client::MakeMultiplyRequest(
      "bn254", v1::GROUP_G1, {client::MakeTerm(sum)});
  request.set_public_operands(true);
  EXPECT_THAT(Run("Stream", 24, BatchOf(1, request)),
              ElementsAre(Pair("0", 24)));
  EXPECT_EQ(Metric("errors_total"), 0);
  ExpectBoundedAndReturned(/*peak=*/256);
}

TEST_F(MemoryTest, ManyShortListsTakeNoMoreThanTheyReserve) {
  ASSERT_EQ(Call("ListSuites", ""), "0");
  const auto suites = Parse<v1::ListSuitesResponse>(response_);
  v1::Point sum;
  for (const v1::Suite& suite : suites.suites()) {
    for (int i = 0; i < 16 && suite.name() == "bn254"; ++i) {
      *sum.mutable_sum()->mutable_points() += suite.g1_generator();
    }
  }
  const std::string batch = BatchOf(
      256, client::MakeMultiplyRequest("bn254", v1::GROUP_G1,
                                       std::vector(15, client::MakeTerm(sum))));
  const double before = Peak();
  EXPECT_EQ(Call("Batch", batch), "0");
  EXPECT_EQ(Metric("errors_total"), 0);
  EXPECT_LT(Peak() - before, 50);
}

// Of the sound suites' points, these are the shortest.
TEST_F(MemoryTest, ALongCompressedListTakesNoMoreThanItReserves) {
  // bn254's generator, (1, 2).
  const std::string point = "\x80" + std::string(30, '\0') + "\1";
  v1::Point sum = client::SumOfPoints("", v1::POINT_ENCODING_COMPRESSED);
  std::string& list = *sum.mutable_sum()->mutable_points();
  while (list.size() < 4'000'000) list += point;
  const std::string batch =
      BatchOf(1, client::MakeMultiplyRequest("bn254", v1::GROUP_G1,
                                             {client::MakeTerm(sum)}));
  const double before = Peak();
  EXPECT_EQ(Call("Batch", batch), "0");
  EXPECT_EQ(Metric("errors_total"), 0);
  EXPECT_LT(Peak() - before, 46);
}

TEST_F(MemoryTest, ARefusedMessageCostsNextToNothing) {
  const double before = Peak();
  const std::string huge(400 << 20, 'x');
  EXPECT_EQ(Call("Batch", huge), "8");
  RawCall probe(Connect(server_->health_address()),
                "/grpc.health.v1.Health/Check");
  probe.Write(huge);
  EXPECT_FALSE(probe.Read());
  EXPECT_EQ(Summary(probe.Finish()), "8");
  std::cout << "peak " << before << " MiB, and then " << Peak() << "\n";
  EXPECT_LT(Peak(), before + 8);
}

// It takes minutes, so it has a target of its own.
using FullCacheTest = MemoryTest;

TEST_F(FullCacheTest, OneSuiteAfterAnotherAndThenFloods) {
  for (const char* suite : {"bls12-381", "sakke-1024", "bn254", "ssp-1536"}) {
    ASSERT_NO_FATAL_FAILURE(FillCache(suite));
  }
  // The cache, the queue and 100 MB.
  EXPECT_LT(Peak(), 256 + 64 + 95);
  Run("Batch", 1000, LongBatch());
  Run("Stream", 400, LongBatch(), /*connections=*/4, absl::Seconds(3));
  ExpectBoundedAndReturned(768);
}

}  // namespace
}  // namespace pairingd::server
