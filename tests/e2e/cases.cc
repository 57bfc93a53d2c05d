#include "tests/e2e/cases.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/harness.h"

namespace pairingd::test {
namespace {

std::vector<v1::Base*> Bases(v1::Operation& operation) {
  std::vector<v1::Base*> bases;
  const auto add = [&](auto* factors) {
    for (v1::Factor& factor : *factors) bases.push_back(factor.mutable_base());
  };
  if (operation.has_blind()) {
    bases.push_back(operation.mutable_blind()->mutable_base());
  } else if (operation.has_product()) {
    add(operation.mutable_product()->mutable_factors());
  } else if (operation.has_check()) {
    add(operation.mutable_check()->mutable_left());
    add(operation.mutable_check()->mutable_right());
  }
  return bases;
}

bool IsRefusal(const v1::Error& error, const v1::Error& expected) {
  return error.code() == static_cast<int>(absl::StatusCode::kInvalidArgument) &&
         testing::Value(error.reason(),
                        testing::MatchesRegex(expected.reason())) &&
         !error.field().empty() &&
         error.field().starts_with(expected.field()) &&
         absl::StrContains(error.message(), error.field());
}

}  // namespace

testing::AssertionResult Case::IsMetBy(v1::Result result) const {
  if (result.has_pair()) result.mutable_pair()->clear_cache_hit();
  if (result.has_blind()) result.mutable_blind()->clear_cache_hit();
  if (expected.has_error()
          ? IsRefusal(result.error(), expected.error())
          : result.SerializeAsString() == expected.SerializeAsString()) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << name << "\n  request:  " << operation.ShortDebugString()
         << "\n  expected: " << expected.ShortDebugString()
         << "\n  got:      " << result.ShortDebugString();
}

Case Case::WithCache(v1::CachePolicy cache) const {
  Case copy = *this;
  if (operation.has_pair()) copy.operation.mutable_pair()->set_cache(cache);
  for (v1::Base* base : Bases(copy.operation)) base->set_cache(cache);
  return copy;
}

Case Case::WithFixed(v1::Group group) const {
  Case copy = *this;
  const auto fix = [&](auto* pair) {
    (group == v1::GROUP_G1 ? pair->mutable_g1() : pair->mutable_g2())
        ->set_fixed(true);
  };
  if (operation.has_pair()) fix(copy.operation.mutable_pair());
  for (v1::Base* base : Bases(copy.operation)) {
    if (base->has_pairing()) fix(base->mutable_pairing());
  }
  if (operation.has_multiply() && operation.multiply().group() == group) {
    for (v1::Term& term : *copy.operation.mutable_multiply()->mutable_terms()) {
      term.mutable_point()->set_fixed(true);
    }
  }
  return copy;
}

v1::Result Refusal(std::string_view reason, std::string_view field) {
  v1::Result result;
  result.mutable_error()->set_reason(reason);
  result.mutable_error()->set_field(field);
  return result;
}

Case Cold(const Case& c) { return c.WithCache(v1::CACHE_POLICY_BYPASS); }
Case Cached(const Case& c) { return c.WithCache(v1::CACHE_POLICY_USE); }
Case FixedG1(const Case& c) { return c.WithFixed(v1::GROUP_G1); }
Case FixedG2(const Case& c) { return c.WithFixed(v1::GROUP_G2); }
Case FixedBoth(const Case& c) { return FixedG1(FixedG2(c)); }

Case Public(const Case& c) {
  Case copy = c;
  v1::Operation& out = copy.operation;
  if (out.has_product()) out.mutable_product()->set_public_operands(true);
  if (out.has_check()) out.mutable_check()->set_public_operands(true);
  if (out.has_multiply()) out.mutable_multiply()->set_public_operands(true);
  return copy;
}

Cases In(Mode* mode, Cases cases) {
  std::ranges::transform(cases, cases.begin(), mode);
  return cases;
}

std::vector<v1::Operation> Operations(const Cases& cases) {
  std::vector<v1::Operation> operations;
  std::ranges::transform(cases, std::back_inserter(operations),
                         &Case::operation);
  return operations;
}

void ExpectResults(const Cases& cases, const std::vector<v1::Result>& results) {
  ASSERT_FALSE(cases.empty());
  for (size_t i = 0; i < cases.size(); ++i) {
    ASSERT_TRUE(cases[i].IsMetBy(results[i]));
  }
}

void ExpectInBatch(const Target& target, const Cases& cases) {
  ExpectResults(cases, target.Batch(Operations(cases)));
}

void ExpectAlone(const Target& target, const Cases& cases, Hits hits) {
  ASSERT_FALSE(cases.empty());
  for (const Case& c : cases) {
    const v1::Result result = target.Alone(c.operation);
    ASSERT_TRUE(c.IsMetBy(result));
    if (hits != Hits::kAny && (result.has_pair() || result.has_blind())) {
      ASSERT_EQ(result.pair().cache_hit() || result.blind().cache_hit(),
                hits == Hits::kAll)
          << c.name;
    }
  }
}

}  // namespace pairingd::test
