// Where a client sends its operands, and where it refuses to.

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "client/client.h"
#include "client/testing/name_server.h"
#include "client/testing/scripted_server.h"
#include "client/testing/servers.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

// Sets an environment variable for as long as it lives.
class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    setenv(name, value.c_str(), /*overwrite=*/1);
  }
  ~Variable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

std::string Refusal(const absl::StatusOr<Client>& client) {
  EXPECT_TRUE(absl::IsInvalidArgument(client.status())) << client.status();
  return std::string(client.status().message());
}

TEST(AddressTest, SendsPlaintextToLoopbackInAnySpelling) {
  const ScriptedServer server;
  const std::string port = PortOf(server.address());
  for (const char* host : {"localhost", "dns:///localhost", "dns:127.0.0.1",
                           "ipv4:127.0.0.1", "ipv4:///127.0.0.1"}) {
    EXPECT_EQ(Reach(host + port, {}), absl::OkStatus()) << host;
  }
  // Create does not connect.
  for (const char* address : {"localhost", "127.9.9.9", "::1", "[::1]:1",
                              "ipv6:[::1]:1,[::1]:2", "unix-abstract:a"}) {
    EXPECT_EQ(Client::Create(address).status(), absl::OkStatus()) << address;
  }
}

TEST(AddressTest, RefusesOtherPlaintextBeforeAnyLookUp) {
  const ScriptedServer server;
  const NameServer dns;
  const std::string port = PortOf(server.address()),
                    via = "dns://" + dns.address();
  for (const std::string& address :
       {"0.0.0.0" + port, std::string("0.0.0.0"), "[::]" + port,
        "dns:///0.0.0.0" + port, "ipv6:[::]" + port,
        absl::StrCat(via, "/a.test", port),
        absl::StrCat(via, "/localhost", port),
        server.address() + ",0.0.0.0" + port,
        "ipv4:" + server.address() + ",0.0.0.0" + port,
        "unix:a.sock,0.0.0.0" + port}) {
    EXPECT_THAT(Refusal(Client::Create(address)), HasSubstr("allow_plaintext"));
    EXPECT_TRUE(Client::Create(address, {.tls = TlsOptions()}).ok()) << address;
  }
  EXPECT_EQ(dns.queries(), 0);
  EXPECT_EQ(
      Reach(absl::StrCat(via, "/a.test", port), {.allow_plaintext = true}),
      absl::OkStatus());
}

TEST(AddressTest, HintsAtUnixForAPath) {
  for (const char* path : {"/run/a", "./a", "../a", "~/a", "a.sock"}) {
    EXPECT_THAT(Refusal(Client::Create(path, {.allow_plaintext = true})),
                HasSubstr("unix:PATH"));
  }
}

TEST(AddressTest, IgnoresProxiesInTheEnvironment) {
  const ScriptedServer server, proxy;
  const Variable by_name("grpc_proxy", "http://" + proxy.address()),
      by_address("GRPC_ADDRESS_HTTP_PROXY", proxy.address()),
      addresses("GRPC_ADDRESS_HTTP_PROXY_ENABLED_ADDRESSES", "127.0.0.0/8");
  EXPECT_EQ(Reach(server.address(), {}), absl::OkStatus());
  EXPECT_EQ(server.calls().size(), 1);
}

class DefaultAddressTest : public testing::Test {
 protected:
  ~DefaultAddressTest() override { fs::remove_all(root_); }

  // Bazel's own temporary folder has too long a path for a socket.
  static std::string MakeRoot() {
    std::string path = "/tmp/address-test-XXXXXX";
    return mkdtemp(path.data());
  }

  const std::string root_ = MakeRoot();
  const std::string folder_ = absl::StrCat(root_, "/pairingd-", geteuid());
  const std::string socket_ = "unix:" + folder_ + "/pairingd.sock";
  const Variable server_{"PAIRINGD_SERVER", ""},
      runtime_{"XDG_RUNTIME_DIR", ""}, temporary_{"TMPDIR", root_};
};

TEST_F(DefaultAddressTest, IsThePrivateSocketUnlessTlsOrTheVariableSaysElse) {
  EXPECT_EQ(DefaultAddress().value(), socket_);
  EXPECT_EQ(DefaultAddress({.tls = TlsOptions()}).value(), "127.0.0.1:50051");

  const Variable runtime("XDG_RUNTIME_DIR", root_);
  const auto server =
      StartServer({"--listen=unix:" + root_ + "/pairingd.sock"});
  EXPECT_EQ(Client::Create()->ListSuites().status(), absl::OkStatus());

  const ScriptedServer named;
  const Variable list("PAIRINGD_SERVER", "unix:absent," + named.address());
  EXPECT_TRUE(Client::Create()->Pair(PairOfGenerators()).ok());
  EXPECT_EQ(named.calls().size(), 1);

  const Variable open("PAIRINGD_SERVER", "0.0.0.0" + PortOf(named.address()));
  EXPECT_THAT(Refusal(Client::Create()), HasSubstr("PAIRINGD_SERVER: "));
}

TEST_F(DefaultAddressTest, SendsNothingWhileItsFolderIsOpenToOthers) {
  const Client client = Client::Create().value();
  const auto server = StartServer({"--listen=" + socket_});
  ASSERT_EQ(client.ListSuites().status(), absl::OkStatus());

  fs::permissions(folder_, fs::perms::all);
  for (const absl::Status& status :
       {Client::Create().status(), client.Pair(PairOfGenerators()).status(),
        client.Async(PairOfGenerators()).get().status(),
        client.OpenStream()->Receive().status()}) {
    EXPECT_TRUE(absl::IsPermissionDenied(status)) << status;
  }
  EXPECT_EQ(Requests(server, "Pair"), 0);
  fs::permissions(folder_, fs::perms::owner_all);
  EXPECT_EQ(client.Pair(PairOfGenerators()).status(), absl::OkStatus());
}

TEST_F(DefaultAddressTest, DropsAConnectionFromAFolderThatIsGone) {
  const Client client = Client::Create().value();
  const auto first = StartServer({"--listen=" + socket_});
  ASSERT_EQ(client.ListSuites().status(), absl::OkStatus());

  fs::remove_all(folder_);
  EXPECT_TRUE(absl::IsUnavailable(client.Pair(PairOfGenerators()).status()));
  const auto second = StartServer({"--listen=" + socket_});
  EXPECT_EQ(client.Pair(PairOfGenerators()).status(), absl::OkStatus());
  EXPECT_EQ(Requests(first, "Pair"), 0);
}

}  // namespace
}  // namespace pairingd::client
