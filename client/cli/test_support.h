// Runs pairingctl for the tests of this folder.

#ifndef PAIRINGD_CLIENT_CLI_TEST_SUPPORT_H_
#define PAIRINGD_CLIENT_CLI_TEST_SUPPORT_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "tests/support/subprocess.h"

namespace pairingd::test {

using Words = std::vector<std::string>;

// A line of a batch, and its result.
inline constexpr char kTrueLine[] =
    R"({"op":"check","left":[["generator","hash:a"]],"right":[["generator","hash:a"]]})"
    "\n";
inline constexpr char kTrue[] = R"({"equal":true})";

struct Outcome {
  std::optional<int> status;
  Words lines;
  std::string err;
};

inline std::unique_ptr<Subprocess> Start(const std::string& address,
                                         Words words,
                                         std::string_view input = "") {
  words.insert(words.begin(), {"client/pairingctl", "--server", address});
  return Subprocess::Start(words, input).value();
}

inline Outcome Finish(const Subprocess& process) {
  const std::optional<int> status = process.Wait(absl::Minutes(2));
  return {status, absl::StrSplit(process.Stdout(), '\n', absl::SkipEmpty()),
          process.Stderr()};
}

inline Outcome Ctl(const std::string& address, const Words& words,
                   std::string_view input = "") {
  return Finish(*Start(address, words, input));
}

template <typename Condition>
bool Eventually(Condition holds) {
  for (int i = 0; i < 3000 && !holds(); ++i) {
    absl::SleepFor(absl::Milliseconds(20));
  }
  return holds();
}

}  // namespace pairingd::test

#endif  // PAIRINGD_CLIENT_CLI_TEST_SUPPORT_H_
