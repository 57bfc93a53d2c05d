// Public checks are verified together, as one product with a random weight on
// each. These are the messages that fool such a product if its weights are
// predictable, its operands unchecked, or its merged points taken to be proper.

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "client/requests.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/e2e/formats.h"
#include "tests/e2e/harness.h"
#include "tests/e2e/local_engine.h"
#include "tests/e2e/operands.h"
#include "tests/e2e/vector_cases.h"
#include "tests/faults/form.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using client::EncodedPoint;
using client::Generator;
using client::Inverted;
using client::MakeFactor;
using client::Pairing;
using v1::GROUP_G1;
using v1::GROUP_G2;
using Factors = std::vector<v1::Factor>;

class CombiningTest : public SuiteTest {
 protected:
  const LocalEngine& engine() const { return LocalEngine::Shared(GetParam()); }

  v1::Point P(int k) { return o_.Multiple(GROUP_G1, o_.Scalar(k)); }
  v1::Point Q(int k) { return o_.Multiple(GROUP_G2, o_.Scalar(k)); }
  // e(g1, g2)^(ab), as a pairing and as a value.
  v1::Factor E(int a, int b) { return MakeFactor(Pairing(P(a), Q(b))); }
  v1::Factor Value(int k) {
    return MakeFactor(client::EncodedValue(
        o_.Power(Pairing(Generator(), Generator()), o_.Scalar(k))));
  }

  // It allows the identity.
  Case Check(const Factors& left, const Factors& right, bool equal) const {
    Case c = {"check", Lenient(client::MakeCheckRequest(suite(), left, right))};
    c.expected.mutable_check()->set_equal(equal);
    return Public(c);
  }

  // A BLS check of the secret `key`, whose signature is made with key + error.
  Case Signature(int key, int error, v1::Group group = GROUP_G2) {
    const v1::Point hash = client::HashedPoint("message", "TEST");
    const v1::Point signature =
        o_.Multiple(group, o_.Scalar(key + error), hash);
    if (group == GROUP_G1) {
      return Check({MakeFactor(Pairing(hash, Q(key)))},
                   {MakeFactor(Pairing(signature, Generator()))}, error == 0);
    }
    return Check({MakeFactor(Pairing(P(key), hash))},
                 {MakeFactor(Pairing(Generator(), signature))}, error == 0);
  }

  // Asks for them in one message. A trap catches nothing unless the checks are
  // in fact combined, so this sees to that too.
  void ExpectCombined(const Cases& cases) const {
    const size_t checks = std::ranges::count_if(
        cases, [](const Case& c) { return c.expected.has_check(); });
    const size_t before = engine().combined_checks();
    ExpectInBatch(engine(), cases);
    EXPECT_EQ(engine().combined_checks() - before, checks > 1 ? checks : 0);
  }

  // The same, and again with true checks around each.
  void ExpectTogether(const Cases& cases) {
    ExpectCombined(cases);
    if (o_.slow()) return;
    Cases padded = {Signature(2, 0)};
    for (const Case& c : cases) {
      padded.insert(padded.end(), {c, Signature(3, 0), Signature(5, 0)});
    }
    ExpectCombined(padded);
  }

  Operands o_{GetParam()};
};

TEST_P(CombiningTest, SwappedSignatures) {
  for (const v1::Group group : o_.groups()) {
    ExpectTogether({Signature(2, 1, group), Signature(3, -1, group)});
  }
}

// A weight must reach every kind of factor.
TEST_P(CombiningTest, ErrorsThatCancel) {
  // In pairs that share no point.
  ExpectTogether(
      {Check({E(2, 3)}, {E(5, 1)}, false), Check({E(3, 2)}, {E(1, 7)}, false)});
  // In values.
  ExpectTogether({Check({E(2, 3)}, {Value(5)}, false),
                  Check({E(2, 3)}, {Value(7)}, false)});
  if (o_.slow()) return;
  ExpectTogether({Check({Value(5)}, {}, false), Check({Value(-5)}, {}, false)});
  // In exponents, on a base that is computed anew and on one that is cached.
  const auto raised = [&](int k) {
    return Check({MakeFactor(E(2, 1).base(), o_.Scalar(k))}, {E(2, 3)}, false);
  };
  ExpectTogether({raised(2), raised(4)});
  ExpectTogether(In(Cached, {raised(2), raised(4)}));
  // In the scalars of a sum.
  const auto summed = [&](int k) {
    const v1::Point sum = SumOf({P(1), P(2)}, {o_.Scalar(k), o_.Scalar(1)});
    return Check({MakeFactor(Pairing(sum, Q(1)))}, {E(5, 1)}, false);
  };
  ExpectTogether({summed(2), summed(4)});
}

// These cancel under weights that count up, or that double.
TEST_P(CombiningTest, ErrorsThatCancelUnderSimpleWeights) {
  ExpectTogether({Signature(3, 1), Signature(3, -2), Signature(3, 1)});
  if (o_.slow()) return;
  ExpectTogether({Signature(3, 2), Signature(3, -1)});
  ExpectTogether({Signature(3, -1), Signature(3, 2)});
}

TEST_P(CombiningTest, AFalseCheckBesideItsInverse) {
  const Case wrong = Check({E(2, 3)}, {E(5, 1)}, false);
  ExpectTogether({wrong, Check({E(5, 1)}, {E(2, 3)}, false)});
  if (o_.slow()) return;
  ExpectTogether({wrong, Check({Inverted(E(2, 3)), E(5, 1)}, {}, false)});
  ExpectTogether({wrong, Check({E(-2, 3)}, {E(5, -1)}, false)});
  ExpectTogether({wrong, wrong});
}

// The search for false checks must not be fooled in any part of the message,
// nor by a weight that comes round again.
TEST_P(CombiningTest, FalseChecksAnywhere) {
  const size_t size = o_.slow() ? 5 : 33;
  const Cases all_true(size, Signature(3, 0));
  ExpectCombined(all_true);
  for (size_t gap = o_.slow() ? 4 : 1; gap < size; gap *= 2) {
    Cases cases = all_true;
    const size_t first = o_.Below(size - gap);
    cases[first] = Signature(3, 1);
    if (!o_.slow()) ExpectCombined(cases);
    cases[first + gap] = Signature(3, -1);
    cases[o_.Below(size)] = Signature(3, 2);
    ExpectCombined(cases);
  }
  Cases all_false;
  for (size_t i = 1; i < size; ++i) {
    all_false.push_back(Signature(3, i % 2 == 0 ? 1 : -1));
  }
  ExpectCombined(all_false);
}

TEST_P(CombiningTest, MergedPointsThatAreTheIdentity) {
  const v1::Factor zero_sum = MakeFactor(Pairing(SumOf({P(2), P(-2)}), Q(3)));
  std::vector<Factors> ones = {{E(2, 3), E(-2, 3)}, {zero_sum}};
  if (!o_.slow()) {
    ones.insert(ones.end(), {{E(2, 3), Inverted(E(2, 3))},
                             {E(2, 3), E(2, -3)},
                             {E(2, 3), E(3, 3), E(-5, 3)},
                             {MakeFactor(E(1, 3).base(), "\2"), E(-2, 3)},
                             {MakeFactor(E(2, 3).base(), kZero)},
                             {E(0, 3), E(2, 0), E(0, 0), Value(0)}});
  }
  Cases all_true;
  Cases mixed;
  for (const Factors& one : ones) {
    all_true.push_back(Check(one, {}, true));
    // It does not swallow a factor that shares its points.
    mixed.insert(mixed.end(), {all_true.back(), Check(one, {E(2, 3)}, false)});
    mixed.push_back(Public(
        Answers("product", Lenient(client::MakeProductRequest(suite(), one)),
                Value(0).base().value())));
  }
  ExpectCombined(all_true);
  ExpectCombined(mixed);
  if (!o_.slow()) ExpectAlone(engine(), mixed, Hits::kAny);

  // Only an operand needs leave to be the identity.
  Case strict = all_true[0];
  strict.operation.mutable_check()->clear_allow();
  ExpectTogether({strict, strict});
}

// On a symmetric suite, a point may be shared across the two sides.
TEST_P(CombiningTest, PointsOnEitherSide) {
  ExpectTogether({Check({E(2, 3)}, {E(3, 2)}, true),
                  Check({E(2, 2), E(3, 2)}, {E(2, 5)}, true),
                  Check({E(2, 2)}, {E(3, 3)}, false)});
}

// A weight that is a multiple of an operand's small order would hide it. Each
// bad operand cancels, and is in two checks, at different paths.
TEST_P(CombiningTest, OperandsOutsideTheGroupBesideGoodChecks) {
  Cases cases = {Signature(2, 0)};
  const auto add = [&](const v1::Base& base, const std::string& reason,
                       const std::string& field) {
    const v1::Factor bad = MakeFactor(base);
    Case first = Check({bad}, {bad}, true);
    first.expected = Refusal(reason, "left[0].base." + field);
    Case second = Check({E(2, 3)}, {E(2, 3), bad, Inverted(bad)}, true);
    second.expected = Refusal(reason, "right[1].base." + field);
    cases.insert(cases.end(), {first, Signature(3, 0), FixedBoth(second)});
  };
  for (const v1::Group group : o_.groups()) {
    for (const InvalidVector& vector : o_.BadPoints(group)) {
      if (!IsOnCurve(vector)) continue;
      const v1::Point point = EncodedPoint(vector.bytes);
      const bool g1 = group == GROUP_G1;
      add(g1 ? Pairing(point, Q(3)) : Pairing(P(2), point),
          "POINT_NOT_IN_SUBGROUP", g1 ? "pairing.g1" : "pairing.g2");
      if (o_.slow()) break;
    }
  }
  const auto& invalid = o_.vectors().invalid;
  const auto value = std::ranges::find_if(invalid, [](const InvalidVector& v) {
    return v.kind == "value" && absl::StrContains(v.why, "order");
  });
  ASSERT_NE(value, invalid.end());
  add(client::EncodedValue(value->bytes), "VALUE_NOT_IN_SUBGROUP", "value");
  ExpectCombined(cases);
  if (o_.slow()) return;
  cases.push_back(Signature(3, 1));
  ExpectCombined(cases);
}

// An operand is decoded once, but each check has its own `allow`.
TEST_P(CombiningTest, AnIdentityThatOnlySomeChecksAllow) {
  const Case allowed = Check({E(0, 3)}, {}, true);
  Case refused = allowed;
  refused.operation.mutable_check()->clear_allow();
  refused.expected = Refusal("IDENTITY_NOT_ALLOWED", "left[0].base.pairing.g1");
  ExpectTogether({allowed, refused, allowed});
  ExpectTogether({refused, allowed, refused});
}

// Bytes that are a point in one place are not one in another.
TEST_P(CombiningTest, EqualBytesThatAreNotEqualOperands) {
  Cases cases = {Check({E(2, 3)}, {E(3, 2)}, true)};
  const auto refused = [&](const v1::Base& base, const std::string& field) {
    cases.push_back(Check({MakeFactor(base)}, {E(2, 3)}, true));
    cases.back().expected = Refusal(kAnyPointReason, "left[0].base." + field);
  };
  if (o_.groups().size() == 2) refused(Pairing(P(2), P(3)), "pairing.g2");
  const std::vector<v1::PointEncoding> encodings = PointEncodings(o_.vectors());
  for (size_t i = 1; i < encodings.size(); ++i) {
    refused(Pairing(EncodedPoint(P(2).encoded(), encodings[i]), Q(3)),
            "pairing.g1");
  }
  const auto hashed = [&](const char* message, const char* dst) {
    return MakeFactor(Pairing(client::HashedPoint(message, dst), Q(3)));
  };
  cases.push_back(Check({hashed("ab", "c")}, {hashed("a", "bc")}, false));
  cases.push_back(Check({hashed("ab", "c")}, {hashed("ab", "d")}, false));
  ExpectCombined(cases);
}

INSTANTIATE_TEST_SUITE_P(, CombiningTest,
                         testing::ValuesIn(OnEachKernel(SuitesWithVectors())),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace pairingd::test
