// `pairingctl health`, against a running server.

#include <csignal>
#include <string>

#include "client/cli/test_support.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/server_process.h"

namespace pairingd::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(HealthTest, FollowsTheServersLifeOnEitherPort) {
  auto server =
      ServerProcess::Start(kServerBinary, {"--health_listen=unix:health.sock",
                                           "--shutdown_delay_seconds=60"})
          .value();
  for (const std::string& address :
       {server.address(), server.health_address()}) {
    const Outcome outcome = Ctl(address, {"health"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.lines, Words{"SERVING"});
  }
  server.process().Signal(SIGTERM);
  Outcome outcome;
  EXPECT_TRUE(Eventually([&] {
    outcome = Ctl(server.health_address(), {"health", "--json"});
    return outcome.status == 1;
  }));
  EXPECT_EQ(outcome.lines, Words{R"({"status":"NOT_SERVING"})"});
  server.Stop(SIGKILL);
  outcome = Ctl(server.health_address(), {"health"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("health.sock"), HasSubstr("refused")));
}

}  // namespace
}  // namespace pairingd::test
