// Reaching a server: TLS, replicas and routing.

#include <csignal>
#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/client.h"
#include "client/route.h"
#include "client/testing/name_server.h"
#include "client/testing/scripted_server.h"
#include "client/testing/servers.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/support/certificates.h"
#include "tests/support/server_process.h"

namespace pairingd::client {
namespace {

using ::testing::HasSubstr;

std::vector<std::string> TlsFlags(const test::Identity& identity) {
  return {"--tls_cert=" + identity.cert_path, "--tls_key=" + identity.key_path};
}

TEST(TlsTest, TrustsOnlyItsAuthorityAndTheRightName) {
  const test::CertificateAuthority ca, stranger;
  const auto server =
      StartServer(TlsFlags(ca.IssueServer("DNS:pairingd.test")));
  const auto reach = [&](const std::optional<TlsOptions>& tls) {
    return Reach(server.address(), {.tls = tls, .retry = kNoRetries.retry})
        .code();
  };
  using enum absl::StatusCode;
  EXPECT_EQ(reach({{.ca_file = ca.path(), .server_name = "pairingd.test"}}),
            kOk);
  EXPECT_EQ(reach({{.ca_file = ca.path()}}), kUnavailable);
  EXPECT_EQ(reach({{.ca_file = ca.path(), .server_name = "other.test"}}),
            kUnavailable);
  EXPECT_EQ(
      reach({{.ca_file = stranger.path(), .server_name = "pairingd.test"}}),
      kUnavailable);
  EXPECT_EQ(reach({{.server_name = "pairingd.test"}}), kUnavailable);
  EXPECT_EQ(reach(std::nullopt), kUnavailable);
}

TEST(TlsTest, PresentsACertificateAndTakesUpANewOne) {
  const test::CertificateAuthority ca, stranger;
  std::vector<std::string> flags = TlsFlags(ca.IssueServer());
  flags.push_back("--tls_client_ca=" + ca.path());
  const auto server = StartServer(flags);
  EXPECT_TRUE(absl::IsUnavailable(
      Reach(server.address(), {.tls = {{.ca_file = ca.path()}}})));

  const test::Identity old = stranger.IssueClient("alice");
  const Client client =
      Client::Create(server.address(),
                     {.tls = {{.ca_file = ca.path(),
                               .cert_file = old.cert_path,
                               .key_file = old.key_path,
                               .reload_interval = absl::Seconds(1)}}})
          .value();
  EXPECT_TRUE(absl::IsUnavailable(client.ListSuites().status()));
  const test::Identity renewed = ca.IssueClient("alice");
  std::filesystem::rename(renewed.cert_path, old.cert_path);
  std::filesystem::rename(renewed.key_path, old.key_path);
  bool served = false;
  for (int i = 0; i < 100 && !served; ++i) served = client.ListSuites().ok();
  EXPECT_TRUE(served);
}

TEST(TlsTest, KeepsItsKeyPairUntilTheNewOneIsWhole) {
  const test::CertificateAuthority ca, next_ca;
  const test::Identity host = ca.IssueServer(), old = ca.IssueClient("alice"),
                       renewed = next_ca.IssueClient("alice");
  const Client client =
      Client::Create("unix:renewal.sock",
                     {.tls = {{.ca_file = ca.path(),
                               .cert_file = old.cert_path,
                               .key_file = old.key_path,
                               .server_name = "localhost",
                               .reload_interval = absl::Seconds(1)}},
                      .retry = kPatient})
          .value();
  // Each server needs a new connection.
  const auto reach_one_that_trusts =
      [&](const test::CertificateAuthority& issuer) {
        std::vector<std::string> flags = TlsFlags(host);
        flags.insert(flags.end(), {"--listen=unix:renewal.sock",
                                   "--tls_client_ca=" + issuer.path()});
        const auto server = StartServer(flags);
        return client.ListSuites().status();
      };
  EXPECT_EQ(reach_one_that_trusts(ca), absl::OkStatus());
  std::filesystem::rename(renewed.cert_path, old.cert_path);
  absl::SleepFor(absl::Seconds(2.5));
  EXPECT_EQ(reach_one_that_trusts(ca), absl::OkStatus());
  std::filesystem::rename(renewed.key_path, old.key_path);
  EXPECT_EQ(reach_one_that_trusts(next_ca), absl::OkStatus());
}

TEST(TlsTest, NamesAFileThatCannotBeUsed) {
  const test::CertificateAuthority ca;
  const test::Identity alice = ca.IssueClient("alice"),
                       bob = ca.IssueClient("bob");
  const auto refusal = [](const TlsOptions& tls) {
    const absl::Status status = Client::Create("unix:x", {.tls = tls}).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status));
    return std::string(status.message());
  };
  EXPECT_THAT(refusal({.ca_file = "absent.pem"}),
              HasSubstr("tls.ca_file: cannot read"));
  EXPECT_THAT(refusal({.ca_file = alice.key_path}),
              HasSubstr("holds no PEM certificate"));
  EXPECT_THAT(refusal({.cert_file = alice.cert_path}),
              HasSubstr("both or neither"));
  EXPECT_THAT(refusal({.cert_file = alice.cert_path, .key_file = bob.key_path}),
              HasSubstr("does not match the first certificate"));
  EXPECT_EQ(refusal({.cert_file = alice.cert_path, .key_file = alice.key_pem}),
            "tls.key_file: give a file's path, not its contents");
}

// Calls until both servers have answered, and then expects equal shares.
void ExpectTurns(const Client& client, const test::ServerProcess& a,
                 const test::ServerProcess& b) {
  for (int i = 0; i < 1000 && Requests(a, "Pair") * Requests(b, "Pair") == 0;
       ++i) {
    ASSERT_TRUE(client.Pair(PairOfGenerators()).ok());
  }
  for (int i = 0; i < 10; ++i) ASSERT_TRUE(client.Blind(Powers(i)).ok());
  EXPECT_EQ(Requests(a, "Blind"), 5);
  EXPECT_EQ(Requests(b, "Blind"), 5);
}

TEST(ReplicasTest, TakesTurnsOverAListAndSurvivesALoss) {
  auto a = StartServer();
  const auto b = StartServer({"--listen=unix:replica.sock"});
  const Client client =
      Client::Create(
          absl::StrCat(a.address(), ", unix:absent.sock, ", b.address()))
          .value();
  ExpectTurns(client, a, b);

  a.process().Pause();
  std::vector<std::future<absl::StatusOr<v1::BlindResponse>>> answers;
  answers.reserve(10);
  for (int i = 0; i < 10; ++i) answers.push_back(client.Async(Powers(i)));
  a.Stop(SIGKILL);
  for (auto& answer : answers) {
    EXPECT_EQ(answer.get().status(), absl::OkStatus());
  }
  EXPECT_EQ(Requests(b, "Blind"), 15);
}

void LeavesOneThatFallsSilentBeforeTheDefaultDeadline() {
  auto a = StartServer();
  const auto b = StartServer();
  const Client client = Client::Create(a.address() + "," + b.address()).value();
  ExpectTurns(client, a, b);
  const double before = Requests(b, "Blind");

  a.process().Pause();
  for (int i = 0; i < 4; ++i) {
    EXPECT_EQ(client.Blind(Powers(i)).status(), absl::OkStatus());
  }
  EXPECT_EQ(Requests(b, "Blind"), before + 4);
  a.Stop(SIGKILL);
}

TEST(ReplicasTest, TakesTurnsOverTheAddressesOfAName) {
  const auto a = StartServer();
  const std::string port = PortOf(a.address());
  const auto b = StartServer({"--listen=127.0.0.2" + port});
  const NameServer dns;
  ExpectTurns(Client::Create(
                  absl::StrCat("dns://", dns.address(), "/replicas.test", port),
                  {.allow_plaintext = true})
                  .value(),
              a, b);
}

// gRPC's own resolver would wait for longer after each failure.
void LooksUpAMissingNameEveryFewSeconds() {
  const auto server = StartServer();
  NameServer dns;
  dns.set_absent(true);
  const Client client =
      Client::Create(absl::StrCat("dns://", dns.address(), "/late.test",
                                  PortOf(server.address())),
                     {.retry = kNoRetries.retry, .allow_plaintext = true})
          .value();
  // Calls until one has led to a look-up, and the resolver is waiting again.
  const auto fail_a_look_up = [&] {
    const int before = dns.queries();
    for (int i = 0; i < 1000 && dns.queries() == before; ++i) {
      EXPECT_TRUE(absl::IsUnavailable(client.ListSuites().status()));
      absl::SleepFor(absl::Milliseconds(100));
    }
    absl::SleepFor(absl::Milliseconds(300));
  };
  for (int i = 0; i < 6; ++i) fail_a_look_up();
  dns.set_absent(false);
  bool served = false;
  for (int i = 0; i < 50 && !served; ++i) {
    served = client.ListSuites().ok();
    absl::SleepFor(absl::Milliseconds(100));
  }
  EXPECT_TRUE(served);
}

// Each waits about 20 s for gRPC's timers, so they wait side by side.
TEST(ReplicasTest, RecoversFromLongOutages) {
  const std::jthread other(LeavesOneThatFallsSilentBeforeTheDefaultDeadline);
  LooksUpAMissingNameEveryFewSeconds();
}

TEST(ReplicasTest, DoesNotWaitForOneThatNeverConnects) {
  const auto silent = StartServer(), live = StartServer();
  silent.process().Pause();
  EXPECT_EQ(Reach(silent.address() + "," + live.address(), kNoRetries),
            absl::OkStatus());
  EXPECT_EQ(Reach(absl::StrCat("ipv4:", silent.address(), ",", live.address()),
                  kNoRetries),
            absl::OkStatus());
}

TEST(ReplicasTest, IsUnavailableIfAllAreDownEvenWithNoDeadline) {
  EXPECT_TRUE(absl::IsUnavailable(
      Reach("unix:a.sock,unix:b.sock", {.timeout = absl::InfiniteDuration()})));
  EXPECT_TRUE(absl::IsInvalidArgument(Reach("unix:a.sock,,unix:b.sock", {})));
}

// The expected values come from Python's hashlib and the manual's definition.
TEST(RouteTest, DependsOnThePublicBaseAlone) {
  constexpr char kRoute[] = "61a623be6660a420";
  const v1::Point key = Fixed(EncodedPoint("key")),
                  alice = Fixed(HashedPoint("alice", "IBE"));
  const v1::Base base = Pairing(key, alice),
                 secret = Pairing(key, EncodedPoint("secret"));
  EXPECT_EQ(RouteOf(PairOfGenerators()), "a9b37ec0fbddaf06");
  EXPECT_EQ(RouteOf(MakePairRequest(kSuite, key, alice)), kRoute);
  EXPECT_EQ(RouteOf(MakeBlindRequest(kSuite, base, {"secret"})), kRoute);
  EXPECT_EQ(RouteOf(MakeProductRequest(
                kSuite, {MakeFactor(secret), MakeFactor(base, "secret")})),
            kRoute);
  EXPECT_EQ(RouteOf(MakeCheckRequest(kSuite, {MakeFactor(secret)},
                                     {MakeFactor(base)})),
            kRoute);
  for (const v1::Base& other :
       {secret, Pairing(HashedPoint("bob", "IBE"), alice),
        Pairing(key, alice, v1::CACHE_POLICY_BYPASS),
        Pairing(WithScalars(Fixed(SumOfPoints("key")), "secret"), alice),
        EncodedValue("value", v1::ENCODING_T2, v1::CACHE_POLICY_USE)}) {
    EXPECT_EQ(RouteOf(MakeBlindRequest(kSuite, other, {"1"})), "");
  }
}

TEST(RouteTest, IsSentOnlyOnRequestAndKeepsGatheredCallsApart) {
  const ScriptedServer server;
  const auto other = MakePairRequest("bn254", Generator(), Generator());
  ASSERT_TRUE(Reach(server.address(), {}).ok());
  const Client client =
      Client::Create(server.address(), {.route = true}).value();
  ASSERT_TRUE(client.Pair(PairOfGenerators()).ok());
  ASSERT_TRUE(
      client.Pair(MakePairRequest(kSuite, Generator(), EncodedPoint("secret")))
          .ok());
  ASSERT_EQ(server.calls().size(), 3);
  EXPECT_EQ(server.calls()[0].route, std::nullopt);
  EXPECT_EQ(server.calls()[1].route, RouteOf(PairOfGenerators()));
  EXPECT_EQ(server.calls()[2].route, std::nullopt);

  const Client gathering =
      Client::Create(server.address(),
                     {.gather = GatherOptions(), .route = true})
          .value();
  std::vector<std::future<absl::StatusOr<v1::PairResponse>>> answers;
  answers.reserve(30);
  for (int i = 0; i < 30; ++i) {
    answers.push_back(gathering.Async(i % 3 == 0 ? other : PairOfGenerators()));
  }
  for (auto& answer : answers) ASSERT_TRUE(answer.get().ok());
  int routed = 0;
  for (const auto& call : server.calls()) {
    routed += call.route == RouteOf(other) ? call.operations : 0;
  }
  EXPECT_EQ(routed, 10);
}

}  // namespace

}  // namespace pairingd::client
