// What pairingctl sends where, and leaves in the cache, unless told otherwise.

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/metrics.h"
#include "tests/support/server_process.h"
#include "tests/support/subprocess.h"

namespace pairingd::test {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// The exit status, a space, and standard error.
std::string Ctl(const ServerProcess& named, std::string_view line) {
  std::vector<std::string> argv = absl::StrSplit(line, ' ');
  argv.insert(argv.begin(),
              {"/usr/bin/env", "PAIRINGD_SERVER=" + named.address(),
               "client/pairingctl"});
  const auto process = Subprocess::Start(argv, std::string(32, 'a')).value();
  const int status = process->Wait(absl::Minutes(2)).value_or(-1);
  return absl::StrCat(status, " ", process->Stderr());
}

ServerProcess StartServer(const std::string& listen = "127.0.0.1:0") {
  return ServerProcess::Start(kServerBinary, {"--listen=" + listen,
                                              "--metrics_listen=127.0.0.1:0"})
      .value();
}

// Of the second of two encryptions to one identity.
double CacheHits(const ServerProcess& server, std::string_view command) {
  const std::string line =
      absl::StrCat("ibe ", command,
                   " --identity bob --public_key "
                   "client/protocols/testdata/bf-g1.bls12-381.public");
  const auto hits_after_one = [&] {
    EXPECT_EQ(Ctl(server, line), "0 ");
    return Metrics::Scrape(server.metrics_address())
        .value()
        .Sum("pairingd_cache_hits_total");
  };
  const double before = hits_after_one();
  return hits_after_one() - before;
}

TEST(PairingctlDefaultsTest, LoadVerifiesInPlaintextOnLoopbackOnly) {
  const ServerProcess server = StartServer();
  // Linux takes this address for loopback, but a client cannot know that.
  const std::string open =
      "0.0.0.0" + server.address().substr(server.address().rfind(':'));
  EXPECT_THAT(Ctl(server, "load --verify_server " + open),
              testing::AllOf(StartsWith("2 pairingctl: --verify_server: "),
                             HasSubstr("--allow_plaintext")));
}

TEST(PairingctlDefaultsTest, CachesARecipientOnlyPrivatelyOrOnRequest) {
  const ServerProcess shared = StartServer(),
                      own = StartServer("unix:own.sock");
  EXPECT_EQ(CacheHits(shared, "encrypt"), 0);
  EXPECT_EQ(CacheHits(shared, "encrypt --cache use"), 1);
  EXPECT_EQ(CacheHits(shared, "wrap --key - --cache use"), 1);
  EXPECT_EQ(CacheHits(own, "encrypt"), 1);
  EXPECT_EQ(CacheHits(own, "encrypt --cache bypass"), 0);
}

}  // namespace
}  // namespace pairingd::test
