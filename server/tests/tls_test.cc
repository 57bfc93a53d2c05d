// TLS, client certificates, and the reloading of their files.

#include <sys/stat.h>

#include <csignal>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "grpcpp/security/credentials.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/testing/raw_call.h"
#include "server/tests/fixture.h"
#include "tests/support/certificates.h"

namespace pairingd::server {
namespace {

using test::CertificateAuthority;
using test::Identity;

// The tests tell which certificate is served by which authority it comes from.
class TlsTest : public ServerTest {
 protected:
  void SetUp() override { Install(first_.cert_pem, first_.key_pem); }

  void Install(std::string_view cert, std::string_view key) {
    WriteFile(cert_, cert);
    WriteFile(key_, key);
  }

  std::vector<std::string> Flags(std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"--tls_cert=" + cert_, "--tls_key=" + key_});
    return flags;
  }

  // Makes this test a client that trusts `authority` alone.
  void Update(const CertificateAuthority& authority,
              const Identity& client = {}) {
    credentials_ = grpc::SslCredentials(
        {authority.pem(), client.key_pem, client.cert_pem});
  }

  bool Serves(const CertificateAuthority& authority,
              const Identity& client = {}) {
    Update(authority, client);
    return Call("ListSuites", "") == "0";
  }

  size_t TimesLogged(std::string_view text) const {
    return std::vector<std::string>(absl::StrSplit(server_->Log(), text))
               .size() -
           1;
  }

  // Makes the change, and waits for a new line with `text`.
  template <typename Change>
  void ExpectLogged(std::string_view text, Change change) {
    const size_t before = TimesLogged(text);
    change();
    server_->process().Signal(SIGHUP);
    Await([&] { return TimesLogged(text) > before; });
  }

  bool PairHitsTheCache(const Identity& client) {
    Update(old_ca_, client);
    EXPECT_EQ(Call("Pair", CachedPair().SerializeAsString()), "0");
    return Parse<v1::PairResponse>(response_).cache_hit();
  }

  const CertificateAuthority old_ca_;
  const CertificateAuthority new_ca_;
  const Identity first_ = old_ca_.IssueServer();
  const Identity second_ = new_ca_.IssueServer();
  const std::string cert_ = Scratch("tls.crt");
  const std::string key_ = Scratch("tls.key");
};

TEST_F(TlsTest, ServesTlsAndNotPlaintext) {
  Start(Flags());
  EXPECT_EQ(Call("ListSuites", ""), "14");
  EXPECT_FALSE(Serves(new_ca_));
  EXPECT_TRUE(Serves(old_ca_));
  EXPECT_EQ(Health(NewChannel()), "SERVING");
  EXPECT_EQ(server_->Stop(), 0);
}

TEST_F(TlsTest, SendsItsChainFromAFileThatHoldsTheKeyToo) {
  const CertificateAuthority intermediate(&new_ca_);
  const Identity server = intermediate.IssueServer();
  const std::string all = server.key_pem + server.cert_pem + intermediate.pem();
  Install(all, all);
  Start(Flags());
  EXPECT_TRUE(Serves(new_ca_));
}

TEST_F(TlsTest, MutualTlsAdmitsOnlyTheAuthoritysClients) {
  Start(Flags(
      {"--tls_client_ca=" + old_ca_.path(), "--health_listen=127.0.0.1:0"}));
  EXPECT_TRUE(Serves(old_ca_, old_ca_.IssueClient("alice")));
  EXPECT_FALSE(Serves(old_ca_, new_ca_.IssueClient("alice")));
  // A server's certificate is not a client's.
  EXPECT_FALSE(Serves(old_ca_, first_));
  EXPECT_FALSE(Serves(old_ca_));
  EXPECT_EQ(Health(NewChannel()), "14");
  EXPECT_EQ(Health(Connect(server_->health_address())), "SERVING");
}

TEST_F(TlsTest, FailedHandshakesGiveTheirConnectionsBack) {
  Start(Flags({"--tls_client_ca=" + old_ca_.path(), "--max_connections=2"}));
  for (int i = 0; i < 3; ++i) {
    EXPECT_FALSE(Serves(old_ca_));
    EXPECT_FALSE(Serves(new_ca_));
    EXPECT_EQ(Health(Connect(server_->address())), "14");
  }
  const Identity alice = old_ca_.IssueClient("alice");
  Await([&] { return Serves(old_ca_, alice); });
}

TEST_F(TlsTest, EachClientCertificateHasItsOwnCacheEntries) {
  const Identity alice = old_ca_.IssueClient("alice");
  const Identity namesake = old_ca_.IssueClient("alice");
  Start(Flags({"--tls_client_ca=" + old_ca_.path()}));
  EXPECT_FALSE(PairHitsTheCache(alice));
  EXPECT_FALSE(PairHitsTheCache(namesake));
  EXPECT_EQ(Metric("cache_point_hits_total"), 0);
  EXPECT_TRUE(PairHitsTheCache(namesake));
  EXPECT_TRUE(PairHitsTheCache(alice));

  // A stream is its certificate's too.
  const auto stream_hits = [&](const Identity& client) {
    Update(old_ca_, client);
    EXPECT_EQ(Call("Stream", BatchOf(1, CachedPair())), "0");
    return Parse<v1::StreamResponse>(response_)
        .results()
        .at(0)
        .pair()
        .cache_hit();
  };
  EXPECT_TRUE(stream_hits(alice));
  EXPECT_FALSE(stream_hits(old_ca_.IssueClient("bob")));

  // It may cache a secret base by default.
  v1::BlindRequest secret = Blinding(1);
  *secret.mutable_base()->mutable_pairing()->mutable_g1() = UncachedPair().g1();
  const auto blind_hits_again = [&] {
    for (int i = 0; i < 2; ++i) Call("Blind", secret.SerializeAsString());
    return Parse<v1::BlindResponse>(response_).cache_hit();
  };
  EXPECT_TRUE(blind_hits_again());

  // A certificate that nobody verifies names no one.
  Start(Flags());
  EXPECT_FALSE(blind_hits_again());
  EXPECT_FALSE(PairHitsTheCache(alice));
  EXPECT_TRUE(PairHitsTheCache(namesake));
}

TEST_F(TlsTest, ReloadsUnaskedAndKeepsOpenConnections) {
  Start(Flags());
  Update(old_ca_);
  RawCall stream = Open("Stream");
  ASSERT_TRUE(stream.Write("") && stream.Read());
  Install(second_.cert_pem, second_.key_pem);
  Await([&] { return TimesLogged("reloaded the TLS files") == 1; });
  EXPECT_TRUE(Serves(new_ca_));
  EXPECT_FALSE(Serves(old_ca_));
  EXPECT_TRUE(stream.Write("") && stream.Read());
}

TEST_F(TlsTest, ABadPairLeavesTheLastGoodOne) {
  Start(Flags());
  const Identity expired =
      new_ca_.IssueServer(CertificateAuthority::kLoopback, -absl::Hours(1));
  const std::string& cert = second_.cert_pem;
  const std::string& key = second_.key_pem;
  // The server may read one file of a case with the other of the next, so in
  // this order the good certificate never meets the good key.
  const struct {
    std::string cert;
    std::string key;
    std::string_view fault;
  } cases[] = {
      {cert.substr(0, 300), key,
       "tls.crt holds a certificate that is cut short"},
      {"", key, "tls.crt holds no PEM certificate"},
      {cert + new_ca_.pem().substr(0, 300), key, "cut short"},
      {expired.cert_pem, expired.key_pem, "tls.crt has expired"},
      {cert, key.substr(0, 100), "tls.key holds no whole PEM private key"},
      {cert, expired.key_pem, "tls.key does not match"}};
  for (const auto& bad : cases) {
    ExpectLogged(bad.fault, [&] { Install(bad.cert, bad.key); });
    EXPECT_TRUE(Serves(old_ca_)) << bad.fault;
  }
  ExpectLogged("tls.key: No such file", [&] { std::filesystem::remove(key_); });
  EXPECT_TRUE(Serves(old_ca_));
  EXPECT_EQ(TimesLogged("reloaded"), 0);
}

TEST_F(TlsTest, AHalfReplacedPairIsLoggedOnceAndAdoptedWhenWhole) {
  Start(Flags());
  ExpectLogged("does not match", [&] { WriteFile(cert_, second_.cert_pem); });
  for (int i = 0; i < 3; ++i) {
    server_->process().Signal(SIGHUP);
    EXPECT_TRUE(Serves(old_ca_));
  }
  ExpectLogged("reloaded", [&] { WriteFile(key_, second_.key_pem); });
  EXPECT_TRUE(Serves(new_ca_));
  EXPECT_EQ(TimesLogged("keeping the last good TLS files"), 1);
}

TEST_F(TlsTest, FollowsASecretVolumesSymlinks) {
  // As the kubelet does it.
  const auto publish = [&](const std::string& version, std::string_view cert,
                           std::string_view key) {
    WriteFile(Scratch(version + "/tls.crt"), cert);
    WriteFile(Scratch(version + "/tls.key"), key);
    std::filesystem::create_symlink(version, Scratch("..data_tmp"));
    std::filesystem::rename(Scratch("..data_tmp"), Scratch("..data"));
  };
  publish("..1", first_.cert_pem, first_.key_pem);
  for (const std::string name : {"tls.crt", "tls.key"}) {
    std::filesystem::remove(Scratch(name));
    std::filesystem::create_symlink("..data/" + name, Scratch(name));
  }
  Start(Flags());
  ExpectLogged("reloaded",
               [&] { publish("..2", second_.cert_pem, second_.key_pem); });
  // No handshake has used the last good pair yet.
  ExpectLogged("no whole PEM private key",
               [&] { publish("..3", first_.cert_pem, ""); });
  EXPECT_TRUE(Serves(new_ca_));
}

TEST_F(TlsTest, ReloadsTheClientAuthorities) {
  const Identity alice = old_ca_.IssueClient("alice");
  const Identity bob = new_ca_.IssueClient("bob");
  const std::string bundle =
      WriteFile(Scratch("ca.crt"), old_ca_.pem() + new_ca_.pem());
  Start(Flags({"--tls_client_ca=" + bundle}));
  EXPECT_TRUE(Serves(old_ca_, alice) && Serves(old_ca_, bob));
  ExpectLogged("reloaded", [&] { WriteFile(bundle, new_ca_.pem()); });
  ExpectLogged("ca.crt holds no PEM", [&] { WriteFile(bundle, ""); });
  EXPECT_TRUE(Serves(old_ca_, bob));
  EXPECT_FALSE(Serves(old_ca_, alice));
  EXPECT_FALSE(Serves(old_ca_));
}

TEST_F(TlsTest, BadFilesAtTheStartGiveOneLine) {
  const std::string pipe = Scratch("pipe");
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  for (const auto& [flag, fault] :
       {std::pair<std::string, std::string>(
            "--tls_key=missing",
            "--tls_key: cannot read missing: No such file"),
        {"--tls_key=server", "--tls_key: cannot read server: Is a directory"},
        {"--tls_key=" + pipe, "is not a regular file"},
        {"--tls_key=" + cert_, "holds no whole PEM private key"},
        {"--tls_key=" + second_.key_path, "does not match"},
        {"--tls_cert=" + key_, "--tls_cert: " + key_ + " holds no PEM"},
        {"--tls_client_ca=" + key_,
         "--tls_client_ca: " + key_ + " holds no"}}) {
    ExpectRefusal(Flags({flag}), 1, fault);
  }
  ExpectRefusal({"--tls_client_ca=" + cert_}, 2, "needs --tls_cert");
}

}  // namespace
}  // namespace pairingd::server
