#include "tests/support/server_process.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <future>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace pairingd::test {
namespace {

using ::testing::HasSubstr;

constexpr char kServe[] = "echo 'listening on here:1' >&2; exec sleep 60";

// A shell script in the server's place.
std::string Script(std::string_view body) {
  const std::string path = testing::TempDir() + "/server.sh";
  std::filesystem::remove(path);
  std::ofstream(path) << "#!/bin/sh\n" << body << "\n";
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  return path;
}

TEST(ServerProcessTest, ReadsTheAddressesAndStops) {
  auto server = ServerProcess::Start(
      Script(std::string("echo \"$* metrics on there:2\" >&2;") + kServe),
      {"--metrics_listen=there:0"});
  ASSERT_TRUE(server.ok()) << server.status();
  EXPECT_EQ(server->address(), "here:1");
  EXPECT_EQ(server->metrics_address(), "there:2");
  EXPECT_THAT(server->Log(),
              HasSubstr("--listen=127.0.0.1:0 --metrics_listen=there:0 "));
  EXPECT_EQ(server->Stop(), 128 + SIGTERM);
}

TEST(ServerProcessTest, KillsAServerThatIgnoresTheSignal) {
  auto server =
      ServerProcess::Start(Script(std::string("trap '' TERM;") + kServe));
  ASSERT_TRUE(server.ok()) << server.status();
  EXPECT_EQ(server->Stop(SIGTERM, absl::Milliseconds(20)), 128 + SIGKILL);
}

TEST(ServerProcessTest, SaysWhyAServerDidNotStart) {
  EXPECT_THAT(ServerProcess::Start(Script("echo bad flag >&2; exit 3"))
                  .status()
                  .message(),
              HasSubstr("exited with status 3: bad flag"));
  EXPECT_TRUE(absl::IsDeadlineExceeded(
      ServerProcess::Start(Script("exec sleep 60"), {}, absl::Milliseconds(20))
          .status()));
  EXPECT_TRUE(absl::IsNotFound(ServerProcess::Start("missing").status()));
}

TEST(ServerProcessTest, OutlivesTheThreadThatStartedIt) {
  auto server = std::async(std::launch::async, [] {
                  return ServerProcess::Start(Script(kServe));
                }).get();
  ASSERT_TRUE(server.ok()) << server.status();
  EXPECT_EQ(server->process().Wait(absl::Milliseconds(50)), std::nullopt);
}

TEST(ServerProcessTest, DiesWithItsParent) {
  // The orphan becomes our child, so that we see how it ends.
  ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
  const pid_t parent = fork();
  if (parent == 0) _exit(ServerProcess::Start(Script(kServe)).ok() ? 0 : 1);
  int status = -1;
  ASSERT_EQ(waitpid(parent, &status, 0), parent);
  ASSERT_EQ(status, 0);
  ASSERT_GT(wait(&status), 0);
  EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

}  // namespace
}  // namespace pairingd::test
