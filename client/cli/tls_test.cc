// pairingctl's TLS options, against a running server.

#include <string>

#include "client/cli/test_support.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/certificates.h"
#include "tests/support/server_process.h"

namespace pairingd::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(TlsOptionsTest, ConnectOrNameTheCause) {
  const CertificateAuthority ca, stranger;
  const Identity identity = ca.IssueServer(), alice = ca.IssueClient("alice");
  const auto server =
      ServerProcess::Start(kServerBinary, {"--tls_cert=" + identity.cert_path,
                                           "--tls_key=" + identity.key_path,
                                           "--tls_client_ca=" + ca.path()})
          .value();
  const std::string trust = "--tls_ca=" + ca.path(),
                    cert = "--tls_cert=" + alice.cert_path,
                    key = "--tls_key=" + alice.key_path;
  for (const char* command : {"suites", "health", "batch"}) {
    const Outcome outcome =
        Ctl(server.address(), {trust, command, cert, key}, kTrueLine);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }
  const auto expect = [&](const std::string& address, const Words& words,
                          int status, const std::string& cause) {
    const Outcome outcome = Ctl(address, words);
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(
        outcome.err,
        AllOf(testing::MatchesRegex("pairingctl: [^\n]+\n"), HasSubstr(cause)));
  };
  expect(server.address(), {"suites"}, 3, "--tls");
  expect(server.address(), {"suites", trust}, 3, "--tls_cert");
  expect(server.address(), {"suites", "--tls_ca=" + stranger.path(), cert, key},
         3, "--tls_ca");
  expect(server.address(),
         {"suites", trust, cert, key, "--tls_server_name=other.test"}, 3,
         "--tls_server_name");
  expect(server.address(), {"suites", cert}, 2, "--tls_key");
  expect(server.address(), {"suites", "--tls_ca=absent.pem"}, 2,
         "--tls_ca: cannot read");
}

}  // namespace
}  // namespace pairingd::test
