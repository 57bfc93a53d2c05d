// The laws of a pairing on seeded random operands, through the running server.
// Exponents are combined by OpenSSL. Pass --test_arg=--gtest_random_seed=N for
// other operands.

#include <algorithm>
#include <cstddef>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "client/client.h"
#include "core/suite/registry.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/formats.h"
#include "tests/e2e/harness.h"
#include "tests/e2e/modulus.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using client::EncodedPoint;
using client::EncodedValue;
using client::Generator;
using client::Inverted;
using client::MakeFactor;
using client::MakeTerm;
using client::Negated;
using client::Pairing;
using v1::GROUP_G1;
using v1::GROUP_G2;

// One more than a vector kernel's lanes.
constexpr int kMany = 9;

class PropertiesTest : public SuiteTest {
 protected:
  std::string RandomBytes(size_t size) {
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random_());
    return bytes;
  }

  std::string RandomScalar() {
    return r_.Reduce(RandomBytes(2 * vectors_.order.size()));
  }

  std::string Sum(v1::Group group, std::vector<v1::Term> terms,
                  v1::PointEncoding encoding = {}) const {
    auto request =
        client::MakeMultiplyRequest(suite(), group, std::move(terms));
    request.set_encoding(encoding);
    request.mutable_allow()->set_identity(true);
    return Must(client().Multiply(request)).point();
  }

  // [k] times the generator.
  v1::Point Multiple(v1::Group group, const std::string& k) const {
    return EncodedPoint(Sum(group, {MakeTerm(Generator(), k)}));
  }

  v1::Point Identity(v1::Group group) const {
    return EncodedPoint(IdentityPoint(vectors_, group));
  }

  std::string Pair(const v1::Point& p, const v1::Point& q) const {
    return Must(client().Pair(client::MakePairRequest(suite(), p, q))).value();
  }

  std::string Product(std::vector<v1::Factor> factors,
                      v1::Encoding encoding = {}) const {
    auto request = client::MakeProductRequest(suite(), std::move(factors));
    request.set_encoding(encoding);
    request.mutable_allow()->set_identity(true);
    return Must(client().Product(request)).value();
  }

  bool Check(std::vector<v1::Factor> left,
             std::vector<v1::Factor> right) const {
    auto request =
        client::MakeCheckRequest(suite(), std::move(left), std::move(right));
    request.mutable_allow()->set_identity(true);
    return Must(client().Check(request)).equal();
  }

  // The pairing of the generators, as the vectors give it, to the power k.
  v1::Factor Power(const std::string& k) const {
    const auto known = std::ranges::find_if(vectors_.pair, [&](const auto& v) {
      return v.g1 == vectors_.g1 && v.g2 == vectors_.g2;
    });
    return MakeFactor(
        EncodedValue(vectors_.pair.at(known - vectors_.pair.begin()).value.t2),
        k);
  }

  const SuiteVectors vectors_ = LoadVectors(suite());
  const Modulus r_{vectors_.order};
  const std::string zero_ = std::string(1, '\0');

 private:
  std::mt19937_64 random_{static_cast<unsigned>(GTEST_FLAG_GET(random_seed))};
};

TEST_P(PropertiesTest, PairingIsBilinear) {
  for (int round = 0; round < 3; ++round) {
    const std::string a = RandomScalar();
    const std::string b = RandomScalar();
    const v1::Point p = Multiple(GROUP_G1, a);
    const v1::Point q = Multiple(GROUP_G2, b);
    const std::string value = Pair(p, q);
    EXPECT_EQ(value, Product({Power(r_.Multiply(a, b))}));
    EXPECT_EQ(value, Pair(Multiple(GROUP_G1, b), Multiple(GROUP_G2, a)));
    EXPECT_NE(value, Product({Power(zero_)}));
  }
}

TEST_P(PropertiesTest, BlindingEqualsPairingAMultiple) {
  const v1::Point p = Multiple(GROUP_G1, RandomScalar());
  const v1::Point q = client::HashedPoint(RandomBytes(20), "TEST");
  std::vector<std::string> exponents;
  std::vector<v1::Operation> pairings;
  for (int i = 0; i < kMany; ++i) {
    exponents.push_back(i % 3 == 2 ? RandomBytes(i) : RandomScalar());
    pairings.push_back(client::MakeOperation(client::MakePairRequest(
        suite(), EncodedPoint(Sum(GROUP_G1, {MakeTerm(p, exponents[i])})), q)));
  }
  const std::vector<v1::Result> expected = server().Batch(pairings);

  // A miss, and then hits, of which the later ones find a table.
  const auto request = client::MakeBlindRequest(
      suite(), Pairing(p, q, v1::CACHE_POLICY_USE), exponents);
  for (int round = 0; round < 4; ++round) {
    const v1::BlindResponse response = Must(client().Blind(request));
    EXPECT_EQ(response.cache_hit(), round > 0);
    ASSERT_EQ(response.values_size(), kMany);
    for (int i = 0; i < kMany; ++i) {
      EXPECT_EQ(response.values(i), expected[i].pair().value()) << i;
    }
  }
}

TEST_P(PropertiesTest, ValuesSurviveEachEncoding) {
  for (const std::string& k : {RandomScalar(), RandomScalar(), zero_}) {
    const ValueVector value = {.full = Product({Power(k)}, v1::ENCODING_FULL),
                               .t2 = Product({Power(k)}, v1::ENCODING_T2),
                               .t6 = Product({Power(k)})};
    EXPECT_EQ(value.full == IdentityValue(vectors_).full, k == zero_);
    for (const v1::Encoding encoding : ValueEncodings(vectors_)) {
      SCOPED_TRACE(v1::Encoding_Name(encoding));
      const std::string bytes =
          Product({MakeFactor(EncodedValue(value.full))}, encoding);
      EXPECT_EQ(bytes, EncodeValue(vectors_, value, encoding));
      EXPECT_EQ(Product({MakeFactor(EncodedValue(bytes, encoding))},
                        v1::ENCODING_FULL),
                value.full);
    }
  }
}

TEST_P(PropertiesTest, PointsSurviveEachEncoding) {
  for (const v1::Group group : {GROUP_G1, GROUP_G2}) {
    const std::string k = RandomScalar();
    // A point and its negative have both signs between them.
    for (const v1::Point& point :
         {Multiple(group, k), Multiple(group, r_.Negate(k)), Identity(group)}) {
      for (const v1::PointEncoding encoding : PointEncodings(vectors_)) {
        const std::string bytes = Sum(group, {MakeTerm(point)}, encoding);
        EXPECT_EQ(Sum(group, {MakeTerm(EncodedPoint(bytes, encoding))}),
                  point.encoded())
            << v1::PointEncoding_Name(encoding);
      }
    }
  }
}

TEST_P(PropertiesTest, SumsFollowTheirScalars) {
  for (const v1::Group group : {GROUP_G1, GROUP_G2}) {
    const std::string a = RandomScalar();
    const std::string b = RandomScalar();
    const v1::Point point = Multiple(group, a);
    const v1::Term p = MakeTerm(point);
    const v1::Term o = MakeTerm(Identity(group));
    EXPECT_EQ(Sum(group, {p, p}), Multiple(group, r_.Add(a, a)).encoded());
    EXPECT_EQ(Sum(group, {p, Negated(p)}), IdentityPoint(vectors_, group));
    EXPECT_EQ(Sum(group, {o, p, o, Negated(p), Negated(o), p}),
              point.encoded());
    EXPECT_EQ(
        Sum(group, {MakeTerm(point, b), Negated(MakeTerm(Generator(), b)), o}),
        Multiple(group, r_.Add(r_.Multiply(a, b), r_.Negate(b))).encoded());
  }
}

TEST_P(PropertiesTest, ProductsFollowTheirExponents) {
  // Factors of every kind: plain, raised, inverted, fixed and cached.
  std::vector<v1::Factor> factors;
  std::string total = zero_;
  for (int i = 0; i < kMany; ++i) {
    const std::string a = RandomScalar();
    const std::string b = RandomScalar();
    v1::Point p = Multiple(GROUP_G1, a);
    v1::Point q = Multiple(GROUP_G2, b);
    p.set_fixed(i % 4 == 1);
    q.set_fixed(i % 4 >= 2);
    v1::Factor factor = MakeFactor(Pairing(
        p, q,
        i % 5 == 4 ? v1::CACHE_POLICY_USE : v1::CACHE_POLICY_UNSPECIFIED));
    std::string logarithm = r_.Multiply(a, b);
    if (i % 3 == 1) {
      factor.set_exponent(RandomScalar());
      logarithm = r_.Multiply(logarithm, factor.exponent());
    }
    factor.set_invert(i % 2 == 1);
    total = r_.Add(total, factor.invert() ? r_.Negate(logarithm) : logarithm);
    factors.push_back(factor);
  }
  EXPECT_EQ(Product(factors), Product({Power(total)}));
  EXPECT_TRUE(Check(factors, {Power(total)}));
  EXPECT_FALSE(Check({Power(r_.Add(total, "\1"))}, factors));
}

TEST_P(PropertiesTest, TheIdentityChangesNothingAnywhere) {
  const std::string a = RandomScalar();
  const v1::Point p = Multiple(GROUP_G1, a);
  const v1::Point q = Multiple(GROUP_G2, a);
  const v1::Factor left = MakeFactor(Pairing(p, Generator()));
  const v1::Factor right = MakeFactor(Pairing(Generator(), q));
  const std::string square = Product({Power(r_.Add(a, a))});
  const std::vector<v1::Factor> ones = {
      MakeFactor(Pairing(Identity(GROUP_G1), q)),
      MakeFactor(Pairing(p, client::Fixed(Identity(GROUP_G2)))),
      Inverted(MakeFactor(Pairing(Identity(GROUP_G1), Identity(GROUP_G2)), a)),
      MakeFactor(EncodedValue(IdentityValue(vectors_).t2), a),
      MakeFactor(Pairing(p, q), zero_)};
  for (size_t i = 0; i < ones.size(); ++i) {
    SCOPED_TRACE(i);
    const v1::Factor& one = ones[i];
    EXPECT_EQ(Product({one, left, one, right, one}), square);
    EXPECT_TRUE(Check({one, left}, {right, one}));
    EXPECT_TRUE(Check({one}, {}));
    // It does not swallow the other factors.
    EXPECT_FALSE(Check({left, one}, {}));
  }
  EXPECT_TRUE(Check({left, Inverted(right)}, {}));
  EXPECT_EQ(Product({Power(a), Inverted(left)}, v1::ENCODING_FULL),
            IdentityValue(vectors_).full);
}

TEST_P(PropertiesTest, HashedPointsAreValidAndTheSameOnEveryKernel) {
  const std::string message = RandomBytes(32);
  const std::vector<v1::Point> points = {
      client::HashedPoint("", "TEST"), client::HashedPoint(message, "TEST"),
      client::HashedPoint(message, "TEST2"),
      client::HashedPoint("2" + message, "TEST"),
      client::HashedPoint(RandomBytes(1000), "TEST"),
      // RFC 9380 shortens a tag of over 255 bytes.
      client::HashedPoint(message, std::string(255, 't')),
      client::HashedPoint(message, std::string(256, 't'))};
  for (const v1::Group group : {GROUP_G1, GROUP_G2}) {
    std::vector<v1::Operation> hashes;
    hashes.reserve(std::size(points));
    for (const v1::Point& point : points) {
      hashes.push_back(client::MakeOperation(
          client::MakeMultiplyRequest(suite(), group, {MakeTerm(point)})));
    }
    const std::vector<v1::Result> results = server().Batch(hashes);
    std::set<std::string> distinct;
    for (size_t i = 0; i < hashes.size(); ++i) {
      ASSERT_TRUE(results[i].has_multiply()) << results[i].error().message();
      const std::string& bytes = results[i].multiply().point();
      distinct.insert(bytes);
      EXPECT_EQ(bytes, Server::Shared(core::Kernel::kPortable)
                           .Alone(hashes[i])
                           .multiply()
                           .point());
      // The decoder takes only points of the group.
      EXPECT_EQ(Sum(group, {MakeTerm(EncodedPoint(bytes))}), bytes);
    }
    EXPECT_EQ(distinct.size(), points.size());
  }
}

INSTANTIATE_TEST_SUITE_P(, PropertiesTest,
                         testing::ValuesIn(OnEachKernel(SuitesWithVectors())),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace pairingd::test
