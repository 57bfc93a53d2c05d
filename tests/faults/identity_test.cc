// The identity has no affine form, and 1 has no place on the torus's chart.
// Code that forgets this stops a product early, or inverts a zero that it
// shares with other requests.

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/requests.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/e2e/formats.h"
#include "tests/e2e/local_engine.h"
#include "tests/faults/fixture.h"
#include "tests/faults/form.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using client::EncodedPoint;
using client::Generator;
using client::Inverted;
using client::MakeFactor;
using client::MakeTerm;
using client::Negated;
using client::Pairing;
using Factors = std::vector<v1::Factor>;

// One more than a vector kernel's lanes.
constexpr size_t kMany = 9;

v1::Factor FactorOf(const PairVector& vector) {
  return MakeFactor(Pairing(EncodedPoint(vector.g1), EncodedPoint(vector.g2)));
}

// The vectors that are not 1.
template <typename Vector>
std::vector<Vector> Proper(const SuiteVectors& suite, std::vector<Vector> all) {
  std::erase_if(all, [&](const Vector& vector) {
    return vector.value.t2 == IdentityValue(suite).t2;
  });
  return all;
}

// The group's first known multiple that is not the identity.
MultiplyVector KnownMultiple(const SuiteVectors& suite, v1::Group group) {
  const auto known = std::ranges::find_if(suite.multiply, [&](const auto& v) {
    return v.group == (group == v1::GROUP_G1 ? "g1" : "g2") &&
           v.result != IdentityPoint(suite, group);
  });
  return suite.multiply.at(known - suite.multiply.begin());
}

// Each way to write 1 as a factor. The first three are pairings.
Factors Ones(const SuiteVectors& suite) {
  const v1::Point o1 = EncodedPoint(IdentityPoint(suite, v1::GROUP_G1));
  const v1::Point o2 = EncodedPoint(IdentityPoint(suite, v1::GROUP_G2));
  return {MakeFactor(Pairing(o1, Generator())),
          MakeFactor(Pairing(Generator(), o2)), MakeFactor(Pairing(o1, o2)),
          MakeFactor(client::EncodedValue(IdentityValue(suite).full))};
}

template <typename T>
std::vector<T> Inserted(std::vector<T> items, size_t position, const T& item) {
  items.insert(items.begin() + position, item);
  return items;
}

// `items` with `item` first, last and between each two.
template <typename T>
std::vector<T> Everywhere(const std::vector<T>& items, const T& item) {
  std::vector<T> result = {item};
  for (const T& next : items) result.insert(result.end(), {next, item});
  return result;
}

Case Compares(const SuiteVectors& suite, const Factors& left,
              const Factors& right, bool equal) {
  v1::Result expected;
  expected.mutable_check()->set_equal(equal);
  return {"check", Lenient(client::MakeCheckRequest(suite.suite, left, right)),
          expected};
}

TEST_P(FaultTest, IdentityAnywhereInAProduct) {
  const ValueForm form(vectors_, v1::ENCODING_FULL);
  const std::vector<PairVector> known = Proper(vectors_, vectors_.pair);
  const std::string& value = known.at(1).value.full;
  // No part of this list has the value of the whole, except its middle.
  const Factors factors = {FactorOf(known.at(2)), FactorOf(known[1]),
                           Inverted(FactorOf(known[2]))};
  const Factors answer = {MakeFactor(client::EncodedValue(value))};
  Cases cases;
  Cases refusals;
  for (const v1::Factor& one : Ones(vectors_)) {
    for (size_t i = 0; i <= factors.size(); ++i) {
      v1::Operation product = form.Product(Inserted(factors, i, one));
      cases.push_back(Answers(absl::StrCat("at ", i), product, value));
      product.mutable_product()->clear_allow();
      refusals.push_back(
          {"not allowed", product,
           Refusal("IDENTITY_NOT_ALLOWED", absl::StrCat("factors[", i, "]"))});
    }
    const Factors padded = Everywhere(factors, one);
    cases.insert(cases.end(),
                 {Answers("everywhere", form.Product(padded), value),
                  Answers("alone", form.Product({one, one, one}),
                          IdentityValue(vectors_).full),
                  Compares(vectors_, padded, Everywhere(answer, one), true),
                  Compares(vectors_, Everywhere({factors[1]}, one), {}, false),
                  Compares(vectors_, {one, one}, {}, true)});
  }
  // A lone product is spread over the lanes, and a fixed point gains lines.
  ExpectAlone(engine(), cases, Hits::kAny);
  for (Mode* const mode : {FixedG1, FixedG2, Cached}) {
    ExpectInBatch(engine(), In(mode, cases));
  }
  ExpectInBatch(engine(), In(Cached, refusals));
}

TEST_P(FaultTest, IdentityEverywhereInALongProduct) {
  const ValueForm form(vectors_, v1::ENCODING_T2);
  const std::vector<PairVector> known = Proper(vectors_, vectors_.pair);
  Factors factors(kMany, FactorOf(known.at(2)));
  factors.push_back(FactorOf(known[1]));
  factors.insert(factors.end(), kMany, Inverted(factors.front()));
  const Factors ones = Ones(vectors_);
  const Case c = Answers(
      "long", form.Product(Everywhere(Everywhere(factors, ones[0]), ones[1])),
      known[1].value.t2);
  ExpectAlone(engine(), {c, FixedG2(c)}, Hits::kAny);
}

TEST_P(FaultTest, IdentityAnywhereInASum) {
  for (const PointForm& form : PointForm::All(vectors_)) {
    if (form.encoding() != v1::POINT_ENCODING_UNCOMPRESSED) continue;
    const MultiplyVector known = KnownMultiple(vectors_, form.group());
    const std::string& sum = known.result_uncompressed;
    const std::vector<v1::Term> terms = {
        MakeTerm(Generator()),
        MakeTerm(EncodedPoint(known.point), known.scalar),
        Negated(MakeTerm(Generator()))};
    const v1::Point o = EncodedPoint(IdentityPoint(vectors_, form.group()));
    Cases cases;
    for (const v1::Term& zero : {MakeTerm(o), MakeTerm(o, known.scalar),
                                 MakeTerm(Generator(), kZero)}) {
      for (size_t i = 0; i <= terms.size(); ++i) {
        cases.push_back(Answers(absl::StrCat("at ", i),
                                form.Sum(Inserted(terms, i, zero)), sum));
      }
      cases.push_back(
          Answers("everywhere", form.Sum(Everywhere(terms, zero)), sum));
    }
    ExpectInBatch(engine(), cases);
    ExpectInBatch(engine(), In(FixedBoth, cases));
  }
}

// Sends `special` first, in the middle and last among `others`.
void ExpectBeside(const LocalEngine& engine, const Case& special,
                  Cases others) {
  for (size_t i = 0; others.size() < kMany - 1; ++i) {
    others.push_back(others.at(i));
  }
  for (const size_t i : {size_t{0}, kMany / 2, others.size()}) {
    ExpectInBatch(engine, In(Cold, Inserted(others, i, special)));
  }
}

TEST_P(FaultTest, OneBesideOtherProducts) {
  const std::vector<PairVector> known = Proper(vectors_, vectors_.pair);
  const v1::Factor factor = FactorOf(known.at(1));
  const PointForm g1(vectors_, v1::GROUP_G1, {});
  PairVector opposite = known[1];
  opposite.g1 = BytesOf(
      engine().Alone(g1.Sum({Negated(MakeTerm(EncodedPoint(opposite.g1)))})));
  // FULL is the form that divides on the way out.
  const ValueForm form(vectors_, v1::ENCODING_FULL);
  Cases others;
  std::ranges::transform(
      known, std::back_inserter(others), [&](const PairVector& vector) {
        return Answers("neighbour", form.Product({FactorOf(vector)}),
                       vector.value.full);
      });
  // The last two are 1 only after the final exponentiation.
  for (const Factors& one :
       {Factors{Ones(vectors_).front()}, Factors{factor, Inverted(factor)},
        Factors{factor, FactorOf(opposite)}}) {
    ExpectBeside(
        engine(),
        Answers("one", form.Product(one), IdentityValue(vectors_).full),
        others);
  }
}

TEST_P(FaultTest, OneBesideOtherPowers) {
  const BlindVector known = Proper(vectors_, vectors_.blind).back();
  const v1::Base base = Pairing(EncodedPoint(known.g1), EncodedPoint(known.g2),
                                v1::CACHE_POLICY_USE);
  for (const v1::Encoding encoding : ValueEncodings(vectors_)) {
    // The first of these come before the base has earned a table.
    for (const int ones :
         {0b000000001, 0b000010000, 0b110000000, 0b111110111}) {
      auto request = client::MakeBlindRequest(suite(), base, {});
      request.set_encoding(encoding);
      v1::Result expected;
      for (size_t i = 0; i < kMany; ++i) {
        const bool is_one = (ones >> i & 1) != 0;
        const std::string zero(i % 2 == 0 ? kZero : vectors_.order);
        request.add_exponents(is_one ? zero : known.exponent);
        expected.mutable_blind()->add_values(EncodeValue(
            vectors_, is_one ? IdentityValue(vectors_) : known.value,
            encoding));
      }
      ExpectAlone(engine(), {{"blind", Lenient(request), expected}},
                  Hits::kAny);
    }
  }
}

TEST_P(FaultTest, InfinityBesideOtherSums) {
  for (const v1::Group group : {v1::GROUP_G1, v1::GROUP_G2}) {
    if (group == v1::GROUP_G2 && vectors_.g1 == vectors_.g2) continue;
    const PointForm form(vectors_, group, {});
    const MultiplyVector known = KnownMultiple(vectors_, group);
    const v1::Point point = EncodedPoint(known.point);
    const v1::Term multiple = MakeTerm(point, known.scalar);
    const v1::Term g = MakeTerm(Generator());
    const Cases others = {
        Answers("multiple", form.Sum({multiple}), known.result),
        Answers("sum", form.Sum({g, multiple, Negated(g)}), known.result)};
    for (const v1::Operation& zero :
         {form.Sum({MakeTerm(point, vectors_.order)}),
          form.Sum(
              {multiple, Negated(MakeTerm(EncodedPoint(known.result)))})}) {
      ExpectBeside(engine(),
                   Answers("zero", zero, IdentityPoint(vectors_, group)),
                   others);
    }
  }
}

}  // namespace
}  // namespace pairingd::test
