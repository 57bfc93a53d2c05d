// The suites that a server of this build must have.

#ifndef PAIRINGD_TESTS_SUPPORT_BUILT_SUITES_H_
#define PAIRINGD_TESTS_SUPPORT_BUILT_SUITES_H_

#include <fstream>
#include <string>
#include <vector>

#include "tests/support/vectors.h"

namespace pairingd::test {

// Those that have vectors, less any that --suites leaves out. This does not ask
// the registry, so a test can see that a suite is missing from it.
inline std::vector<std::string> BuiltSuites() {
  std::vector<std::string> suites = SuitesWithVectors();
  std::ifstream left_out("core/suite/parameters/left_out.txt");
  for (std::string name; left_out >> name;) std::erase(suites, name);
  return suites;
}

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_SUPPORT_BUILT_SUITES_H_
