// What a server without --listen serves.

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/testing/raw_call.h"
#include "server/tests/fixture.h"
#include "tests/support/subprocess.h"

namespace pairingd::server {
namespace {

using std::filesystem::perms;
using ::testing::HasSubstr;

constexpr char kPort[] = "127.0.0.1:50051";

class DefaultSocketTest : public ServerTest {
 protected:
  // The scratch folder's path may be too long for a socket.
  DefaultSocketTest() { EXPECT_NE(mkdtemp(tmp_.data()), nullptr); }
  ~DefaultSocketTest() override { std::filesystem::remove_all(tmp_); }

  // Starts a server with these variables, and returns its log once it serves
  // or has ended.
  std::string StartWith(const std::string& variables) {
    process_ = nullptr;
    process_ =
        test::Subprocess::Start(
            {BinaryAfter(absl::StrCat("unset XDG_RUNTIME_DIR; export TMPDIR=",
                                      tmp_, " ", variables)),
             "--metrics_listen="})
            .value();
    Await([&] {
      return process_->Wait(absl::ZeroDuration()) ||
             absl::StrContains(process_->Stderr(), "listening on");
    });
    return process_->Stderr();
  }

  std::string Folder() const {
    return absl::StrCat(tmp_, "/pairingd-", geteuid());
  }

  static bool HitsTheCache(const std::string& address) {
    RawCall call(Connect(address), absl::StrCat(kService, "Pair"));
    call.Write(CachedPair().SerializeAsString());
    return Parse<v1::PairResponse>(call.Read()).cache_hit();
  }

  std::string tmp_ = "/tmp/pairingd-test-XXXXXX";
  std::unique_ptr<test::Subprocess> process_;
};

TEST_F(DefaultSocketTest, ServesTheSocketAndThePortWithSeparateEntries) {
  const std::string socket = "unix:" + tmp_ + "/pairingd.sock";
  ASSERT_THAT(
      StartWith("XDG_RUNTIME_DIR=" + tmp_),
      testing::EndsWith(absl::StrCat(
          "socket on ", socket, "\npairingd: listening on ", kPort, "\n")));
  EXPECT_FALSE(HitsTheCache(socket));
  EXPECT_TRUE(HitsTheCache(socket));
  EXPECT_FALSE(HitsTheCache(kPort));
  EXPECT_TRUE(HitsTheCache(kPort));
}

TEST_F(DefaultSocketTest, MakesAFolderUnlessTheRuntimeOneIsPrivate) {
  const std::string open = tmp_ + "/open";
  std::filesystem::create_directory(open);
  std::filesystem::permissions(open, perms::all);
  for (const std::string& variables : std::vector<std::string>{
           "", "XDG_RUNTIME_DIR=" + open, "XDG_RUNTIME_DIR=.",
           "XDG_RUNTIME_DIR=/missing"}) {
    std::filesystem::remove_all(Folder());
    StartWith(variables);
    EXPECT_EQ(Health(Connect("unix:" + Folder() + "/pairingd.sock")), "SERVING")
        << variables;
    EXPECT_EQ(std::filesystem::status(Folder()).permissions(),
              perms::owner_all);
  }
}

TEST_F(DefaultSocketTest, RefusesAFolderThatOthersCouldUse) {
  const auto expect_refusal = [&] {
    EXPECT_THAT(StartWith(""),
                HasSubstr(Folder() + " is not a folder of this user's"));
    EXPECT_EQ(process_->Wait(kPatience), 1);
    std::filesystem::remove(Folder());
  };
  std::filesystem::create_directory(Folder());
  std::filesystem::permissions(Folder(), perms::all);
  expect_refusal();
  std::filesystem::create_directory_symlink(tmp_, Folder());
  expect_refusal();
}

TEST_F(DefaultSocketTest, ServesThePortAloneWhereNoFolderCanBeMade) {
  EXPECT_THAT(StartWith("TMPDIR=/missing"),
              HasSubstr("serving no socket: cannot make /missing/"));
  EXPECT_EQ(Health(Connect(kPort)), "SERVING");
}

}  // namespace
}  // namespace pairingd::server
