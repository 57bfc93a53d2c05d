// Operands with long carry chains. Random operands meet a dropped carry about
// once in 2^52 tries.

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "client/requests.h"
#include "core/suite/registry.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/e2e/formats.h"
#include "tests/e2e/harness.h"
#include "tests/e2e/local_engine.h"
#include "tests/e2e/modulus.h"
#include "tests/faults/base_field.h"
#include "tests/faults/fixture.h"
#include "tests/faults/form.h"
#include "tests/faults/prime_curve.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using client::EncodedPoint;
using client::Generator;
using client::MakeFactor;
using client::MakeTerm;
using client::Pairing;
using Strings = std::vector<std::string>;

// The portable kernel's results. It is the slowest, so it runs each list once
// for all the kernels that are compared with it.
const std::vector<v1::Result>& PortableResults(
    const std::string& suite, const std::vector<v1::Operation>& operations) {
  static std::map<std::string, std::vector<v1::Result>> known;
  v1::BatchRequest list;
  list.mutable_operations()->Add(operations.begin(), operations.end());
  const auto [entry, is_new] = known.try_emplace(list.SerializeAsString());
  if (is_new) {
    entry->second =
        LocalEngine::Shared({suite, core::Kernel::kPortable}).Batch(operations);
  }
  return entry->second;
}

// The operations' results, which must be those of the portable kernel.
std::vector<v1::Result> Agreed(const LocalEngine& engine,
                               const std::vector<v1::Operation>& operations) {
  const std::vector<v1::Result>& expected =
      PortableResults(engine.choice().suite, operations);
  if (engine.choice().kernel == core::Kernel::kPortable) return expected;
  std::vector<v1::Result> results = engine.Batch(operations);
  Cases cases;
  for (size_t i = 0; i < operations.size(); ++i) {
    cases.push_back({"as on the portable kernel", operations[i], expected[i]});
  }
  ExpectResults(cases, results);
  return results;
}

// Sees that e(P, Q)^k is e([k]P, Q) for the first few points P of G1.
void ExpectSoundPairings(const LocalEngine& engine, const SuiteVectors& suite,
                         const std::vector<v1::Point>& points) {
  const PointForm g1(suite, v1::GROUP_G1, {});
  const ValueForm gt(suite, v1::ENCODING_FULL);
  const Strings scalars = CarryChains(suite.order);
  std::vector<v1::Operation> operations;
  std::vector<v1::Operation> multiples;
  for (size_t i = 0; i < points.size() && i < 9; ++i) {
    multiples.push_back(g1.Sum({MakeTerm(points[i], scalars[i])}));
    // A symmetric pairing takes such a point on both sides.
    const v1::Point q = suite.g1 == suite.g2 ? points.back() : Generator();
    operations.push_back(
        gt.Product({MakeFactor(Pairing(points[i], q), scalars[i])}));
  }
  const std::vector<v1::Result> powers = Agreed(engine, operations);
  const std::vector<v1::Result> moved = Agreed(engine, multiples);
  Cases cases;
  for (size_t i = 0; i < powers.size(); ++i) {
    v1::Operation operation = operations[i];
    v1::Factor& factor = *operation.mutable_product()->mutable_factors(0);
    factor.clear_exponent();
    *factor.mutable_base()->mutable_pairing()->mutable_g1() =
        EncodedPoint(BytesOf(moved[i]));
    cases.push_back(Answers("bilinear", operation, BytesOf(powers[i])));
  }
  ExpectInBatch(engine, cases);
  // A lone pairing may take another path.
  ExpectAlone(engine, {Answers("alone", operations[0], BytesOf(powers[0]))},
              Hits::kAny);
}

// A chosen x seldom lies in the group, unless the cofactor is small.
bool HasSmallCofactor(const SuiteVectors& suite) {
  return Modulus("\x08").IsReduced(G1Cofactor(suite));
}

// The verdict on a coordinate rests on its square root, or on the curve's
// equation, and then on a multiple.
TEST_P(FaultTest, CarryChainsInCoordinates) {
  const Strings extremes = field_.Extremes();
  std::vector<v1::Point> members;
  for (const PointForm& form : PointForm::All(vectors_)) {
    if (!form.compressed()) continue;
    std::string point = Sample(form);
    std::vector<v1::Operation> operations;
    for (size_t i = 0; i < extremes.size(); ++i) {
      for (size_t j = 0; j < form.Count(point); ++j) {
        point = form.With(point, j, extremes[(i + j) % extremes.size()]);
      }
      operations.push_back(form.Echo(point));
    }
    const std::vector<v1::Result> results = Agreed(engine(), operations);
    for (size_t i = 0; i < results.size(); ++i) {
      if (results[i].has_error()) continue;
      const v1::Point& sent = operations[i].multiply().terms(0).point();
      EXPECT_EQ(BytesOf(results[i]), sent.encoded());
      if (form.group() == v1::GROUP_G1) members.push_back(sent);
    }
  }
  ASSERT_EQ(!members.empty(), HasSmallCofactor(vectors_));
  if (!members.empty()) ExpectSoundPairings(engine(), vectors_, members);
}

TEST_P(FaultTest, CarryChainsInScalars) {
  const Modulus r(vectors_.order);
  Strings scalars = CarryChains(vectors_.order);
  scalars.emplace_back(vectors_.order.size(), '\xff');
  scalars.emplace_back(2 * vectors_.order.size(), '\xff');
  // With B = [a]G, [k]G is [k / a]B and [k]B is [k a]G. The second scalar of
  // each pair has no pattern. G has a table, and B has none.
  const auto test = [&](const Form& form, auto times) {
    const std::string a = r.Reduce(vectors_.pair.front().value.t2);
    const std::string base = BytesOf(engine().Alone(form.Multiple(a)));
    std::vector<v1::Operation> operations;
    for (const std::string& k : scalars) {
      operations.insert(
          operations.end(),
          {form.Multiple(k), times(base, r.Multiply(k, r.Invert(a))),
           times(base, k), form.Multiple(r.Multiply(k, a))});
    }
    const std::vector<v1::Result> results = Agreed(engine(), operations);
    for (size_t i = 0; i < results.size(); i += 2) {
      EXPECT_EQ(BytesOf(results[i]), BytesOf(results[i + 1]))
          << operations[i].ShortDebugString();
    }
  };
  for (const PointForm& form : PointForm::All(vectors_)) {
    if (form.encoding() != v1::POINT_ENCODING_UNCOMPRESSED) continue;
    test(form, [&](const std::string& base, const std::string& k) {
      return form.Sum({MakeTerm(EncodedPoint(base, form.encoding()), k)});
    });
  }
  const ValueForm form(vectors_, v1::ENCODING_T2);
  test(form, [&](const std::string& base, const std::string& k) {
    return form.Product({MakeFactor(client::EncodedValue(base), k)});
  });
}

// Runs on the suites over F_p.
class PrimeFaultTest : public FaultTest {};

TEST_P(PrimeFaultTest, CarryChainsAgainstOpenssl) {
  const PrimeCurve curve(vectors_);
  const PointForm form(vectors_, v1::GROUP_G1, v1::POINT_ENCODING_UNCOMPRESSED);
  const PointForm usual(vectors_, v1::GROUP_G1, PointEncodings(vectors_)[0]);
  const Strings scalars = CarryChains(vectors_.order);
  Cases cases;
  for (const std::string& x : field_.Extremes()) {
    const std::string xy = curve.Lift(x);
    if (xy.empty()) {
      cases.push_back({"no y", usual.Echo(usual.FromCoordinates(x + x)),
                       Refusal("POINT_NOT_ON_CURVE", "")});
    } else if (!curve.IsInG1(xy)) {
      for (const PointForm& each : {form, usual}) {
        cases.push_back({"outside", each.Echo(each.FromCoordinates(xy)),
                         Refusal("POINT_NOT_IN_SUBGROUP", "")});
      }
    } else {
      const std::string& k = scalars[cases.size() % scalars.size()];
      const v1::Point point =
          EncodedPoint(form.FromCoordinates(xy), form.encoding());
      cases.push_back(Answers("multiple", form.Sum({MakeTerm(point, k)}),
                              form.FromCoordinates(curve.Multiply(xy, k))));
    }
  }
  ExpectInBatch(engine(), cases);
}

Strings PrimeSuites() {
  Strings suites = SuitesWithVectors();
  std::erase_if(suites, [](const std::string& suite) {
    return !PrimeCurve::Fits(LoadVectors(suite));
  });
  return suites;
}

INSTANTIATE_TEST_SUITE_P(, PrimeFaultTest,
                         testing::ValuesIn(OnEachKernel(PrimeSuites())),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace pairingd::test
