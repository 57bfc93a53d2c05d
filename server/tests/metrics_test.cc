// What /metrics reports.

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdint>
#include <string>
#include <vector>

#include "client/requests.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/tests/fixture.h"

namespace pairingd::server {
namespace {

using namespace client;  // NOLINT(google-build-using-namespace): the builders.
using ::testing::HasSubstr;
using ::testing::Not;

using MetricsTest = ServerTest;

TEST_F(MetricsTest, MetricsCountWhatHappened) {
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

TEST_F(MetricsTest, MetricsCountCombinedChecksAndSearches) {
  Start({});
  const auto side = [](std::string_view message) {
    return MakeFactor(Pairing(HashedPoint(message, "d"), Generator()));
  };
  for (const char* other : {"m", "m", "forged"}) {
    v1::CheckRequest check =
        MakeCheckRequest("bls12-381", {side("m")}, {side(other)});
    // Without this pair, a true check would merge to nothing.
    *check.add_left() = MakeFactor(Pairing(Generator(), HashedPoint("m", "d")));
    *check.add_right() = MakeFactor(
        Pairing(Generator(), HashedPoint("m", "d"), v1::CACHE_POLICY_USE));
    check.set_public_operands(true);
    EXPECT_EQ(Call("Batch", BatchOf(40, check)), "0");
  }
  EXPECT_EQ(Metric("combined_checks_total"), 120);
  EXPECT_EQ(Metric("check_sets_total"), 3);
  EXPECT_EQ(Metric("check_searches_total"), 1);
}

TEST_F(MetricsTest, MetricsShowEvictionsAndStartAtTenMicroseconds) {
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

TEST_F(MetricsTest, IdleConnectionsDoNotBlockAScrape) {
  Start();
  const std::string& address = server_->metrics_address();
  const uint16_t port = std::stoi(address.substr(address.rfind(':') + 1));
  const sockaddr_in peer = {.sin_family = AF_INET,
                            .sin_port = htons(port),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  // More than there are threads to serve them.
  std::vector<int> idle(300);
  for (int& connection : idle) {
    connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    ASSERT_EQ(connect(connection, reinterpret_cast<const sockaddr*>(&peer),
                      sizeof(peer)),
              0);
  }
  EXPECT_EQ(Metric("build_info"), 1);
  for (const int connection : idle) close(connection);
}

}  // namespace
}  // namespace pairingd::server
