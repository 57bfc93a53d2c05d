// A suite's vectors as operations, each with the answer or the refusal that it
// must get.

#ifndef PAIRINGD_TESTS_E2E_CASES_H_
#define PAIRINGD_TESTS_E2E_CASES_H_

#include <string>
#include <vector>

#include "client/client.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/support/vectors.h"

namespace pairingd::test {

struct Case {
  // Ignores cache_hit.
  testing::AssertionResult IsMetBy(v1::Result result) const;

  // The same question, with this cache policy on each base.
  Case WithCache(v1::CachePolicy cache) const;
  // The same question, with each point of the group marked as fixed.
  Case WithFixed(v1::Group group) const;

  std::string name;
  v1::Operation operation;
  // In an error, `reason` is a regular expression and `field` is a prefix.
  v1::Result expected;
};

// Every vector in every encoding. Each answer that needs an `allow`, or the
// right point encoding, is followed by its refusal without that, so a cache
// holds the answer when the refusal is due.
//
// The vectors have operands in one point encoding. `client` converts them, and
// the known answers show whether it did so rightly.
std::vector<Case> VectorCases(const SuiteVectors& suite,
                              const client::Client& client);

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_E2E_CASES_H_
