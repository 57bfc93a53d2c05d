// Ports, Unix sockets, the health server, and bounds on connections.

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/testing/raw_call.h"
#include "server/tests/fixture.h"

namespace pairingd::server {
namespace {

using ::testing::HasSubstr;

using ListenersTest = ServerTest;

// Sockets' paths are relative, since that of the scratch folder may be too
// long.
mode_t ModeOf(const char* path) {
  struct stat file = {};
  EXPECT_EQ(lstat(path, &file), 0) << path;
  return file.st_mode;
}

// Whether a stream gets an answer, after which the server knows it to be open.
bool Answers(RawCall& stream) { return stream.Write("") && stream.Read(); }

TEST_F(ListenersTest, RefusesATakenPort) {
  Start({"--health_listen=127.0.0.1:0"});
  for (const auto& [flag, taken] :
       {std::pair("--listen=", server_->address()),
        {"--metrics_listen=", server_->metrics_address()},
        {"--health_listen=", server_->health_address()}}) {
    ExpectRefusal({flag + taken}, 1, taken + ": the address is in use");
  }
  // Even if the name's other address is free.
  ExpectRefusal(
      {"--listen=" +
       absl::StrReplaceAll(server_->address(), {{"127.0.0.1", "localhost"}})},
      1, "in use");
  EXPECT_EQ(Call("ListSuites", ""), "0");
}

TEST_F(ListenersTest, RefusesPlaintextBeyondLoopback) {
  // Were the refusal lost, the missing kernel would still prevent a bind.
  for (const char* flag : {"--listen=0.0.0.0:0", "--listen=[::]:0"}) {
    ExpectRefusal({flag, "--kernel=missing"}, 2, "--allow_plaintext");
  }
}

TEST_F(ListenersTest, ASocketIsPrivateUnlessItsModeIsGiven) {
  Start({"--listen=unix:mode.sock"}, BinaryAfter("umask 0"));
  EXPECT_EQ(ModeOf("mode.sock"), S_IFSOCK | 0600);
  Start({"--listen=unix:mode.sock", "--socket_mode=660"},
        BinaryAfter("umask 77"));
  EXPECT_EQ(ModeOf("mode.sock"), S_IFSOCK | 0660);
  EXPECT_EQ(server_->Stop(), 0);
}

TEST_F(ListenersTest, AStaleSocketIsReplacedAndACleanStopLeavesNothing) {
  Start({"--listen=unix:stale.sock"});
  server_->Stop(SIGKILL);
  ASSERT_TRUE(S_ISSOCK(ModeOf("stale.sock")));
  Start({"--listen=unix:stale.sock"});
  EXPECT_EQ(Call("ListSuites", ""), "0");
  EXPECT_EQ(server_->Stop(SIGINT), 0);
  EXPECT_FALSE(std::filesystem::exists("stale.sock"));
  EXPECT_FALSE(std::filesystem::exists("stale.sock.lock"));
}

TEST_F(ListenersTest, ALiveSocketIsKeptWithOrWithoutItsLock) {
  Start({"--listen=unix:live.sock"});
  ExpectRefusal({"--listen=unix:live.sock"}, 1, "in use");
  ASSERT_TRUE(std::filesystem::remove("live.sock.lock"));
  ExpectRefusal({"--listen=unix:live.sock"}, 1, "in use");
  EXPECT_EQ(Call("ListSuites", ""), "0");
  EXPECT_EQ(server_->Stop(), 0);
}

TEST_F(ListenersTest, TheLockKeepsAPathForAServerThatHasYetToBind) {
  const int lock = open("early.sock.lock", O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  ASSERT_EQ(flock(lock, LOCK_EX), 0);
  // A server waits for the lock for a second more than its grace period.
  ExpectRefusal({"--listen=unix:early.sock", "--shutdown_grace_seconds=0"}, 1,
                "in use");

  // As when a server that is stopping lets go.
  const std::jthread holder([lock] {
    absl::SleepFor(absl::Seconds(1));
    close(lock);
  });
  Start({"--listen=unix:early.sock"});
  EXPECT_EQ(server_->Stop(), 0);
}

TEST_F(ListenersTest, NeverDeletesWhatIsNotASocket) {
  WriteFile("notes", "keep");
  WriteFile("notes.lock", "keep");
  std::filesystem::create_symlink("notes", "link");
  for (const char* path : {"notes", "link", "server"}) {
    ExpectRefusal({absl::StrCat("--listen=unix:", path)}, 1, "is not a socket");
  }
  for (const char* path : {"link", "notes", "notes.lock"}) {
    EXPECT_EQ(std::filesystem::file_size(path), 4);
    std::filesystem::remove(path);
  }
  ExpectRefusal({"--listen=unix:missing/p.sock"}, 1, "No such file");
}

TEST_F(ListenersTest, ASocketsPathIsLiteralAndIsLoggedAsAClientWritesIt) {
  Start({"--listen=unix:A%41%.sock"});
  EXPECT_TRUE(S_ISSOCK(ModeOf("A%41%.sock")));
  EXPECT_EQ(Health(Connect(server_->address())), "SERVING");
  EXPECT_EQ(server_->Stop(), 0);
}

TEST_F(ListenersTest, TheHealthServerServesNothingElse) {
  Start({"--health_listen=127.0.0.1:0"});
  const auto channel = Connect(server_->health_address());
  EXPECT_EQ(Health(channel), "SERVING");
  EXPECT_EQ(Health(channel, "pairingd.v1.PairingService"), "SERVING");
  EXPECT_EQ(Health(channel, "other"), "5");
  for (const char* method :
       {"/pairingd.v1.PairingService/ListSuites",
        "/pairingd.v1.PairingService/Stream",
        "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
        "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"}) {
    RawCall call(channel, method);
    EXPECT_FALSE(Answers(call)) << method;
    EXPECT_EQ(Summary(call.Finish()), "12") << method;
  }
}

TEST_F(ListenersTest, GrpcurlFindsHealthAndTheServiceByReflection) {
  Start();
  const auto grpcurl = [&](const char* method, const char* json) {
    return Execute({std::getenv("GRPCURL"), "-plaintext", "-d", json,
                    server_->address(), method})
        .out;
  };
  for (const char* json :
       {"{}", R"({"service": "pairingd.v1.PairingService"})"}) {
    EXPECT_THAT(grpcurl("grpc.health.v1.Health/Check", json),
                HasSubstr(R"("SERVING")"));
  }
  EXPECT_THAT(grpcurl("pairingd.v1.PairingService/ListSuites", "{}"),
              HasSubstr(kSuite));
  const auto ask = [&](const char* verb, const char* name) {
    return Execute(
        {std::getenv("GRPCURL"), "-plaintext", server_->address(), verb, name});
  };
  EXPECT_EQ(ask("list", "").out,
            "grpc.health.v1.Health\npairingd.v1.PairingService\n");
  EXPECT_THAT(ask("describe", "google.rpc.Status").out,
              HasSubstr("google.protobuf.Any details"));
  EXPECT_THAT(ask("describe", "pairingd.v1.Nothing").err,
              HasSubstr("not found"));
}

TEST_F(ListenersTest, ReflectionCallsAreBounded) {
  Start();
  const auto channel = NewChannel();
  std::deque<RawCall> calls;
  const auto lists_services = [&] {
    RawCall& call = calls.emplace_back(
        channel, "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo");
    return call.Write(std::string("\x3a\x00", 2)) && call.Read();
  };
  for (int i = 0; i < 64; ++i) ASSERT_TRUE(lists_services()) << i;
  ASSERT_FALSE(lists_services());
  EXPECT_EQ(Summary(calls.back().Finish()), "8");
  EXPECT_EQ(Call("Pair", CachedPair().SerializeAsString()), "0");
  EXPECT_EQ(Health(channel), "SERVING");

  calls.clear();
  Await(lists_services);
}

TEST_F(ListenersTest, ConnectionsPastTheLimitAreClosed) {
  Start({"--max_connections=2", "--health_listen=127.0.0.1:0"});
  RawCall first = Open("Stream");
  {
    RawCall second = Open("Stream");
    ASSERT_TRUE(Answers(first) && Answers(second));
    EXPECT_EQ(Call("ListSuites", ""), "14");
    EXPECT_EQ(Health(Connect(server_->health_address())), "SERVING");
  }
  Await([&] { return Call("ListSuites", "") == "0"; });
  EXPECT_TRUE(Answers(first));
}

TEST_F(ListenersTest, CallsPastTheLimitOfAConnectionWaitTheirTurn) {
  Start({"--max_streams=2"});
  const auto channel = NewChannel();
  const std::string method = absl::StrCat(kService, "Stream");
  RawCall first(channel, method);
  std::optional<RawCall> second(std::in_place, channel, method);
  ASSERT_TRUE(Answers(first) && Answers(*second));

  auto third = std::async(std::launch::async, [&] { return Health(channel); });
  EXPECT_EQ(Health(NewChannel()), "SERVING");
  EXPECT_EQ(third.wait_for(std::chrono::milliseconds(300)),
            std::future_status::timeout);
  second.reset();
  EXPECT_EQ(third.get(), "SERVING");
}

}  // namespace
}  // namespace pairingd::server
