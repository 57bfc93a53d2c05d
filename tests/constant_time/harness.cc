#include "tests/constant_time/harness.h"

#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "core/suite/registry.h"
#include "gmock/gmock.h"
#include "tests/support/subprocess.h"

namespace pairingd::test {

std::vector<std::string> ChosenSuites() {
  std::vector<std::string> names;
  for (const core::SuiteInfo& suite : core::AllSuites()) {
    names.emplace_back(suite.name);
  }
  return names;
}

std::string CaseName(std::string_view text) {
  return absl::StrReplaceAll(text, {{"-", "_"}});
}

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "status " << outcome.status << "\n" << outcome.log;
}

Outcome RunProgram(std::vector<std::string> argv) {
  const auto process = Subprocess::Start(std::move(argv));
  ABSL_CHECK_OK(process.status());
  const int status = (*process)->Wait(absl::InfiniteDuration()).value_or(-1);
  return {status, (*process)->Stderr()};
}

testing::Matcher<Outcome> Passes() {
  return testing::Field("status", &Outcome::status, 0);
}

testing::Matcher<Outcome> FailsWith(const std::vector<std::string>& phrases) {
  std::vector<testing::Matcher<Outcome>> all = {testing::Not(Passes())};
  for (const std::string& phrase : phrases) {
    all.push_back(
        testing::Field("log", &Outcome::log, testing::HasSubstr(phrase)));
  }
  return testing::AllOfArray(all);
}

}  // namespace pairingd::test
