// Which server pairingctl calls, and which it refuses to.

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/server_process.h"
#include "tests/support/subprocess.h"

namespace pairingd::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using Words = std::vector<std::string>;

class AddressTest : public testing::Test {
 protected:
  AddressTest() { ABSL_CHECK(mkdtemp(folder_.data()) != nullptr); }
  ~AddressTest() override { fs::remove_all(folder_); }

  static ServerProcess Serve(const std::string& address) {
    return ServerProcess::Start(kServerBinary, {"--listen=" + address}).value();
  }

  // The exit status, and then both outputs. `variables` are NAME=VALUE.
  std::string Ctl(const Words& variables, const Words& words) const {
    Words argv = {"/usr/bin/env", "PAIRINGD_SERVER=", "TMPDIR=" + folder_,
                  "XDG_RUNTIME_DIR=" + folder_};
    argv.insert(argv.end(), variables.begin(), variables.end());
    argv.emplace_back("client/pairingctl");
    argv.insert(argv.end(), words.begin(), words.end());
    const auto process = Subprocess::Start(argv).value();
    const int status = process->Wait(absl::Minutes(1)).value_or(-1);
    return absl::StrCat(status, " ", process->Stdout(), process->Stderr());
  }

  // The test's own folder is too deep for a socket.
  std::string folder_ = "/tmp/pairingctl-XXXXXX";
};

TEST_F(AddressTest, DefaultsToThePrivateSocket) {
  const std::string socket = folder_ + "/pairingd.sock";
  EXPECT_THAT(Ctl({}, {"suites"}), AllOf(StartsWith("3 "), HasSubstr(socket)));
  const ServerProcess server = Serve("unix:" + socket);
  EXPECT_THAT(Ctl({}, {"suites"}), StartsWith("0 SUITE"));
  EXPECT_EQ(Ctl({}, {"health"}), "0 SERVING\n");
}

TEST_F(AddressTest, TakesTheOptionBeforeTheVariable) {
  const ServerProcess server = Serve("127.0.0.1:0");
  const std::string variable = "PAIRINGD_SERVER=" + server.address();
  EXPECT_THAT(Ctl({variable}, {"suites"}), StartsWith("0 SUITE"));
  EXPECT_THAT(Ctl({variable}, {"suites", "--server=unix:absent.sock"}),
              AllOf(StartsWith("3 "), HasSubstr("absent.sock")));
  EXPECT_EQ(Ctl({variable}, {"suites", "--server", ""}),
            "2 pairingctl: --server: is empty; see --help\n");
}

TEST_F(AddressTest, RefusesASocketThatOthersCouldReplace) {
  const std::string own = absl::StrCat(folder_, "/pairingd-", geteuid());
  fs::create_directory(own);
  fs::permissions(own, fs::perms::owner_all);
  const ServerProcess server = Serve("unix:" + own + "/pairingd.sock");
  EXPECT_THAT(Ctl({"XDG_RUNTIME_DIR="}, {"suites"}), StartsWith("0 SUITE"));
  fs::permissions(own, fs::perms::all);
  EXPECT_THAT(Ctl({"XDG_RUNTIME_DIR="}, {"suites"}),
              AllOf(StartsWith("2 "), HasSubstr(own)));
}

TEST_F(AddressTest, HintsThatAPathNeedsItsPrefix) {
  const std::string path = folder_ + "/a.sock";
  EXPECT_THAT(
      Ctl({}, {"suites", "--server", path}),
      AllOf(StartsWith("2 pairingctl: --server: "), HasSubstr("unix:")));
  EXPECT_THAT(
      Ctl({"PAIRINGD_SERVER=" + path}, {"suites"}),
      AllOf(StartsWith("2 pairingctl: PAIRINGD_SERVER: "), HasSubstr("unix:")));
}

// 0.0.0.0 is no loopback address, yet Linux takes it to this server.
TEST_F(AddressTest, SendsOnlyHealthInPlaintextBeyondLoopback) {
  const ServerProcess server = Serve("127.0.0.1:0");
  const std::string address =
      "0.0.0.0" + server.address().substr(server.address().rfind(':'));
  const auto refusal = AllOf(StartsWith("2 pairingctl: "), HasSubstr("--tls"),
                             HasSubstr("--allow_plaintext"));
  for (Words words : {Words{"suites"}, Words{"batch"}, Words{"load"},
                      Words{"bls", "keygen", "--out=-"}}) {
    EXPECT_THAT(Ctl({"PAIRINGD_SERVER=" + address}, words), refusal);
    words.push_back("--server=" + address);
    EXPECT_THAT(Ctl({}, words), refusal);
  }
  EXPECT_THAT(Ctl({}, {"suites", "--server", address, "--allow_plaintext"}),
              StartsWith("0 SUITE"));
  EXPECT_EQ(Ctl({}, {"health", "--server", address}), "0 SERVING\n");
}

}  // namespace
}  // namespace pairingd::test
