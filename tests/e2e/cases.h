// Operations with the answer or the refusal that each must get, and ways to ask
// them of a server or an engine.

#ifndef PAIRINGD_TESTS_E2E_CASES_H_
#define PAIRINGD_TESTS_E2E_CASES_H_

#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/harness.h"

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
  v1::Result expected = {};
};

using Cases = std::vector<Case>;

inline constexpr char kAnyPointReason[] = "WRONG_LENGTH|POINT_.*";
inline constexpr char kAnyValueReason[] = "WRONG_LENGTH|VALUE_.*";

v1::Result Refusal(std::string_view reason, std::string_view field);

// A way to ask a case's question.
using Mode = Case(const Case&);
Case Cold(const Case& c);
Case Cached(const Case& c);
// With one point fixed, the server keeps that point and not the value.
Case FixedG1(const Case& c);
Case FixedG2(const Case& c);
Case FixedBoth(const Case& c);
// With public_operands, if the call has that field.
Case Public(const Case& c);

Cases In(Mode* mode, Cases cases);

std::vector<v1::Operation> Operations(const Cases& cases);

// Each of these fails on an empty list, and stops at the first case not met.
void ExpectResults(const Cases& cases, const std::vector<v1::Result>& results);
void ExpectInBatch(const Target& target, const Cases& cases);
enum class Hits { kNone, kAll, kAny };
void ExpectAlone(const Target& target, const Cases& cases, Hits hits);

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_E2E_CASES_H_
