// Runs pairingctl's protocol commands as a shell does.

#ifndef PAIRINGD_CLIENT_CLI_PROTOCOLS_COMMAND_TEST_H_
#define PAIRINGD_CLIENT_CLI_PROTOCOLS_COMMAND_TEST_H_

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "client/protocols/test_server.h"
#include "gtest/gtest.h"
#include "tests/support/subprocess.h"

namespace pairingd::cli {

inline std::string Read(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

inline void Write(const std::string& path, std::string_view bytes) {
  std::ofstream(path) << bytes;
}

inline bool IsPrivate(const std::string& path) {
  return std::filesystem::status(path).permissions() ==
         (std::filesystem::perms::owner_read |
          std::filesystem::perms::owner_write);
}

// Part `index` of a record.
inline std::string Part(const std::string& record, size_t index) {
  return std::vector<std::string>(absl::StrSplit(record, ':')).at(index);
}

// What `bls` says of an `option` that is false, with signatures in G2.
inline std::string NotVerified(std::string_view option,
                               std::string_view use = "SIG") {
  return absl::StrCat(
      "pairingctl: ", option,
      ": does not verify under the scheme pop, with the tag BLS_", use,
      "_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_\n");
}

// Each test runs in a folder of its own, where old/ holds the stored fixtures.
class CommandTest : public testing::Test {
 protected:
  CommandTest() {
    const std::filesystem::path folder =
        std::filesystem::path(testing::TempDir()) /
        testing::UnitTest::GetInstance()->current_test_info()->name();
    std::filesystem::create_directory(folder);
    std::filesystem::current_path(folder);
    std::filesystem::create_symlink(root_ / "client/protocols/testdata", "old");
  }
  ~CommandTest() override { std::filesystem::current_path(root_); }

  // Standard output on success. Otherwise the exit status, and then both
  // outputs.
  std::string Run(std::string_view line, std::string_view input = "") const {
    std::vector<std::string> argv = absl::StrSplit(line, ' ');
    argv.insert(argv.begin(),
                {"/bin/sh", "-c", R"(exec "$0" "$@" )" + redirections_,
                 root_ / "client/pairingctl", "--server", address_});
    const auto process = protocols::Ok(test::Subprocess::Start(argv, input));
    const int status = process->Wait(absl::Minutes(2)).value_or(-1);
    return absl::StrCat(status == 0 ? "" : absl::StrCat(status, " "),
                        process->Stdout(), process->Stderr());
  }

  static std::string Refused(std::string_view message) {
    return absl::StrCat("2 pairingctl: ", message, "\n");
  }

  const std::filesystem::path root_ = std::filesystem::current_path();
  std::string address_ = protocols::TestServer::Shared().address();
  std::string redirections_;
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_PROTOCOLS_COMMAND_TEST_H_
