// What the tests of both checkers share: their suites, and running a probe.

#ifndef PAIRINGD_TESTS_CONSTANT_TIME_HARNESS_H_
#define PAIRINGD_TESTS_CONSTANT_TIME_HARNESS_H_

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"

namespace pairingd::test {

// The names of the build's suites.
std::vector<std::string> ChosenSuites();

// `text` as gtest allows in the name of a case.
std::string CaseName(std::string_view text);

struct Outcome {
  int status;
  std::string log;
};

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

// Runs a program to its end.
Outcome RunProgram(std::vector<std::string> argv);

testing::Matcher<Outcome> Passes();
// The log must hold all of `phrases`.
testing::Matcher<Outcome> FailsWith(const std::vector<std::string>& phrases);

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_CONSTANT_TIME_HARNESS_H_
