// Gives pairingctl operands as words, in files and in lines of a batch.

#ifndef PAIRINGD_CLIENT_CLI_TYPED_INPUT_TEST_H_
#define PAIRINGD_CLIENT_CLI_TYPED_INPUT_TEST_H_

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "client/cli/test_support.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "tests/support/server_process.h"
#include "tests/support/subprocess.h"

namespace pairingd::test {

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// Each test runs pairingctl in an empty folder, where old/ holds stored keys.
class TypedInputTest : public testing::Test {
 protected:
  TypedInputTest() {
    std::filesystem::remove_all(folder_);
    std::filesystem::create_directory(folder_);
    std::filesystem::create_symlink(
        std::filesystem::absolute("client/protocols/testdata"),
        folder_ / "old");
  }

  Outcome Run(const Words& words, std::string_view input = "") const {
    static const auto* const kServer =
        new ServerProcess(ServerProcess::Start(kServerBinary).value());
    const Words program = {
        "/usr/bin/env", "--chdir",
        folder_,        std::filesystem::absolute("client/pairingctl"),
        "--server",     kServer->address()};
    return Finish(*Subprocess::Start(program + words, input).value());
  }

  std::string Output(const Words& words, std::string_view input = "") const {
    const Outcome outcome = Run(words, input);
    EXPECT_EQ(outcome.status, 0) << absl::StrJoin(words, " ") << outcome.err;
    return absl::StrJoin(outcome.lines, "\n");
  }

  std::string Refusal(const Words& words, std::string_view input = "") const {
    const Outcome outcome = Run(words, input);
    EXPECT_EQ(outcome.status, 2) << absl::StrJoin(words, " ");
    EXPECT_EQ(outcome.lines, Words{});
    return std::string(absl::StripPrefix(outcome.err, "pairingctl: "));
  }

  // The point, value, verdict or error that a line of a batch gets.
  std::string Line(const nlohmann::json& line,
                   const Words& options = {}) const {
    const nlohmann::json result = nlohmann::json::parse(
        Run(Words{"batch"} + options, line.dump()).lines.at(0));
    if (result.contains("error")) return result["error"]["message"];
    const nlohmann::json& answer = result.back();
    return answer.is_string() ? answer.get<std::string>() : answer.dump();
  }

  void Write(const std::string& name, std::string_view bytes) const {
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
  }

  std::string Stored(const std::string& name) const {
    std::string line;
    std::ifstream(folder_ / "old" / name) >> line;
    return line;
  }

  const std::filesystem::path folder_ =
      std::filesystem::path(testing::TempDir()) / "typed";
};

}  // namespace pairingd::test

#endif  // PAIRINGD_CLIENT_CLI_TYPED_INPUT_TEST_H_
