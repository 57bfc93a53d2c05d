// Each rule that pairing.proto states of PointSum, on every suite and kernel.

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/requests.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/e2e/formats.h"
#include "tests/e2e/harness.h"
#include "tests/e2e/local_engine.h"
#include "tests/e2e/modulus.h"
#include "tests/e2e/operands.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using client::EncodedPoint;
using client::Fixed;
using client::Generator;
using client::MakeFactor;
using client::MakeOperation;
using client::MakeTerm;
using v1::GROUP_G1;
using v1::GROUP_G2;
using Points = std::vector<v1::Point>;

v1::Allow Allowing(bool identity, bool unreduced_scalars) {
  v1::Allow allow;
  allow.set_identity(identity);
  allow.set_unreduced_scalars(unreduced_scalars);
  return allow;
}

// A request that has a point in it, and the path to that point.
struct Use {
  v1::Operation operation;
  std::string path;
};

class PointSumTest : public SuiteTest {
 protected:
  const LocalEngine& engine() const { return LocalEngine::Shared(GetParam()); }

  // Those multiples of the generator.
  Points List(v1::Group group, const std::vector<int>& logs,
              v1::PointEncoding encoding = {}) {
    Points points;
    points.reserve(logs.size());
    for (const int log : logs) {
      points.push_back(
          o_.Multiple(group, o_.Scalar(log), Generator(), encoding));
    }
    return points;
  }

  std::vector<std::string> Scalars(const std::vector<int>& integers) const {
    std::vector<std::string> scalars;
    scalars.reserve(integers.size());
    for (const int k : integers) scalars.push_back(o_.Scalar(k));
    return scalars;
  }

  // A Multiply that answers with the point, then one that computes with it,
  // and then each other call. The checks hold if it is `claim`.
  std::vector<Use> Uses(v1::Group group, const v1::Point& point,
                        const v1::Allow& allow = {},
                        const v1::Point& claim = Generator()) const {
    const auto paired = [&](const v1::Point& p) {
      return group == GROUP_G1 ? client::Pairing(p, Generator())
                               : client::Pairing(Generator(), p);
    };
    const auto use = [&](auto request, std::string path) {
      *request.mutable_allow() = allow;
      return Use{MakeOperation(std::move(request)), std::move(path)};
    };
    const v1::Base base = paired(point);
    const v1::Factor other = MakeFactor(paired(claim));
    const std::string side = group == GROUP_G1 ? "g1" : "g2";
    return {use(client::MakeMultiplyRequest(suite(), group, {MakeTerm(point)}),
                "terms[0].point"),
            use(client::MakeMultiplyRequest(
                    suite(), group,
                    {MakeTerm(Generator()),
                     client::Negated(MakeTerm(point, "\3"))}),
                "terms[1].point"),
            use(client::MakePairRequest(suite(), base.pairing().g1(),
                                        base.pairing().g2()),
                side),
            use(client::MakeBlindRequest(suite(), base, {"\2"}),
                "base.pairing." + side),
            use(client::MakeProductRequest(
                    suite(), {other, client::Inverted(MakeFactor(base, "\3"))}),
                "factors[1].base.pairing." + side),
            use(client::MakeCheckRequest(suite(), {other}, {MakeFactor(base)}),
                "right[0].base.pairing." + side)};
  }

  // Each use of `sum` must be answered as that of the encoded `point` is.
  Cases LikePoint(v1::Group group, const v1::Point& sum, const v1::Point& point,
                  const v1::Allow& allow = {}) const {
    const std::vector<Use> uses = Uses(group, sum, allow, point);
    const std::vector<Use> plain = Uses(group, point, allow, point);
    Cases cases;
    for (size_t i = 0; i < uses.size(); ++i) {
      const v1::Result expected = engine().Alone(plain[i].operation);
      EXPECT_FALSE(expected.has_error()) << expected.error().message();
      cases.push_back({uses[i].path, uses[i].operation, expected});
    }
    return cases;
  }

  // Sees Multiply give [log]generator, with and without public_operands.
  void ExpectSum(v1::Group group, const v1::Point& sum, const std::string& log,
                 const v1::Allow& allow = {}) {
    Case c = {"sum", Uses(group, sum, allow)[0].operation};
    c.expected.mutable_multiply()->set_point(o_.Multiple(group, log).encoded());
    ExpectInBatch(engine(), {c, Public(c)});
  }

  // Sees the sum refused, with and without public_operands and `fixed`. `field`
  // follows the point's path. Successive refusals take the calls in turn.
  void ExpectRefused(v1::Group group, const v1::Point& sum,
                     std::string_view reason, std::string_view field,
                     const v1::Allow& allow = {}) {
    for (const v1::Point& point : {sum, Fixed(sum)}) {
      const std::vector<Use> uses = Uses(group, point, allow);
      const Use& use = uses[turn_++ % uses.size()];
      const Case c = {use.path, use.operation,
                      Refusal(reason, absl::StrCat(use.path, field))};
      for (const v1::Result& result :
           engine().Batch(Operations({c, Public(c)}))) {
        EXPECT_TRUE(c.IsMetBy(result));
        EXPECT_EQ(result.error().field(), c.expected.error().field());
      }
    }
    ++turn_;
  }

  Operands o_{GetParam()};

 private:
  size_t turn_ = 0;
};

TEST_P(PointSumTest, WorksWhereverAPointDoes) {
  for (const v1::Group group : {GROUP_G1, GROUP_G2}) {
    if (o_.slow() && group == GROUP_G1) continue;
    const Points list = List(group, {2, 3, 5});
    const std::vector k = {o_.RandomScalar(), o_.Scalar(9), o_.RandomScalar()};
    const v1::Point sum = SumOf(list, k, {true, false, true});
    const v1::Result written_out =
        engine().Alone(MakeOperation(client::MakeMultiplyRequest(
            suite(), group,
            {MakeTerm(list[0], k[0]), MakeTerm(list[2], k[2])})));
    const Cases cases =
        LikePoint(group, sum, EncodedPoint(written_out.multiply().point()));

    const LocalEngine fresh(GetParam());
    ExpectInBatch(fresh, cases);
    // The first round finds the cache cold, and the others find it warm.
    ExpectInBatch(fresh, In(Public, In(FixedBoth, cases)));
    if (o_.slow()) continue;
    ExpectInBatch(fresh, In(FixedBoth, cases));
    ExpectInBatch(fresh, In(Cached, cases));
    ExpectAlone(fresh, In(Public, In(Cached, cases)), Hits::kAll);
    ExpectAlone(server(), In(Public, In(Cold, cases)), Hits::kNone);
  }
}

TEST_P(PointSumTest, StandsOnBothSidesOfAPairing) {
  Case c = {"both",
            MakeOperation(client::MakeProductRequest(
                suite(),
                {MakeFactor(client::Pairing(SumOf(List(GROUP_G1, {2, 3})),
                                            SumOf(List(GROUP_G2, {2, 5}))))}))};
  c.expected.mutable_product()->set_value(
      o_.Power(client::Pairing(Generator(), Generator()), o_.Scalar(35)));
  ExpectInBatch(engine(), {c, Public(c)});
}

// The list is the same throughout, so the cache must tell the sums apart.
TEST_P(PointSumTest, TakesItsScalarsAndBits) {
  for (const v1::Group group : o_.groups()) {
    const Points list = List(group, {1, 2, 3, 5, 1, 2, 3, 5, 2});
    const auto k = Scalars({1, 10, 100, 0, -1, 7, 1, 1, 1000});
    ExpectSum(group, Fixed(SumOf(list)), o_.Scalar(24));
    ExpectSum(group, Fixed(SumOf(list, k)), o_.Scalar(2342));
    v1::Point sum = Fixed(SumOf(list));
    sum.mutable_sum()->set_include("\x03\x01");
    ExpectSum(group, sum, o_.Scalar(5));
    sum = Fixed(SumOf(list, k));
    sum.mutable_sum()->set_include(std::string("\x84\0", 2));
    ExpectSum(group, sum, o_.Scalar(305));
    ExpectSum(group, SumOf({list[1]}), o_.Scalar(2));
  }
}

TEST_P(PointSumTest, ReadsEachEncoding) {
  for (const v1::Group group : o_.groups()) {
    for (const v1::PointEncoding encoding : PointEncodings(o_.vectors())) {
      ExpectSum(group, SumOf(List(group, {2, 3}, encoding)), o_.Scalar(5));
    }
  }
}

// Equal scalars send equal and opposite points to one bucket, where the affine
// formula for a sum divides by zero.
TEST_P(PointSumTest, AddsEqualAndOppositePoints) {
  const std::string k = o_.RandomScalar();
  const int rounds = o_.slow() ? 1 : 20;
  std::vector<int> logs;
  for (int i = 0; i < rounds; ++i) {
    logs.insert(logs.end(), {2, 2, -2, -2, 3, -3, 2, 3, 5});
  }
  for (const v1::Group group : o_.groups()) {
    const Points list = List(group, logs);
    ExpectSum(group, Fixed(SumOf(list)), o_.Scalar(10 * rounds));
    ExpectSum(group, Fixed(SumOf(list, std::vector(list.size(), k))),
              o_.r().Multiply(k, o_.Scalar(10 * rounds)));
  }
}

TEST_P(PointSumTest, RefusesWrongLengthsAndStrayBits) {
  for (const v1::Group group : o_.groups()) {
    const v1::Point good =
        SumOf(List(group, {2, 3, 5}), Scalars({1, 2, 3}), {true, true, true});
    const auto refused = [&](std::string_view name, const std::string& bytes,
                             std::string_view reason = "WRONG_LENGTH") {
      v1::Point sum = good;
      if (name == "points") sum.mutable_sum()->set_points(bytes);
      if (name == "scalars") sum.mutable_sum()->set_scalars(bytes);
      if (name == "include") sum.mutable_sum()->set_include(bytes);
      ExpectRefused(group, sum, reason, absl::StrCat(".sum.", name));
    };
    const std::string& points = good.sum().points();
    refused("points", "", "MISSING_FIELD");
    refused("points", points.substr(1));
    refused("points", points + '\0');
    const std::string& scalars = good.sum().scalars();
    const std::string one = o_.Scalar(1);
    for (const std::string& bytes :
         {std::string(), std::string("\1\2\3"), scalars.substr(1),
          scalars + '\0', one, scalars + one, scalars + scalars}) {
      refused("scalars", bytes);
    }
    for (const std::string& bytes :
         {std::string(), std::string("\7\0", 2), std::string("\x0f"),
          std::string("\x81")}) {
      refused("include", bytes);
    }
  }
}

TEST_P(PointSumTest, TakesJustEnoughBytesOfBits) {
  v1::Point sum = Fixed(SumOf(List(GROUP_G1, std::vector(8, 2))));
  sum.mutable_sum()->set_include("\xff");
  ExpectSum(GROUP_G1, sum, o_.Scalar(16));
  sum.mutable_sum()->set_include(std::string("\xff\0", 2));
  ExpectRefused(GROUP_G1, sum, "WRONG_LENGTH", ".sum.include");
  sum = SumOf(List(GROUP_G1, std::vector(9, 2)));
  for (const char* bits : {"\xff", "\xff\x02"}) {
    sum.mutable_sum()->set_include(bits);
    ExpectRefused(GROUP_G1, sum, "WRONG_LENGTH", ".sum.include");
  }
}

TEST_P(PointSumTest, RefusesWhatItDoesNotKnow) {
  v1::Point sum = SumOf(List(GROUP_G1, {2, 3}));
  if (suite() != "bls12-381") {
    sum.set_encoding(v1::POINT_ENCODING_EIP2537);
    ExpectRefused(GROUP_G1, sum, "UNSUPPORTED_ENCODING", ".encoding");
    sum.clear_encoding();
  }
  sum.mutable_sum()->mutable_unknown_fields()->AddVarint(99, 1);
  ExpectRefused(GROUP_G1, sum, "UNKNOWN_FIELD", ".sum");
}

TEST_P(PointSumTest, NamesAnUnreducedScalar) {
  Points list = List(GROUP_G1, {2, 3, 5, 2, 3});
  std::vector<std::string> k = Scalars({1, 1, 1, 0, 0});
  k[3] = o_.vectors().order;
  k[4] = std::string(k[3].size(), '\xff');
  ExpectSum(GROUP_G1, SumOf(list, k),
            o_.r().Add(o_.Scalar(10), o_.r().Multiply(k[4], "\3")),
            Allowing(false, true));

  const auto refused = [&](const v1::Point& sum) {
    ExpectRefused(GROUP_G1, sum, "SCALAR_NOT_REDUCED", ".sum.scalars[3]");
  };
  refused(SumOf(list, k));
  refused(SumOf(list, k, {true, true, true, false, false}));
  // A fault that shows without group arithmetic comes first.
  list[0] = EncodedPoint(o_.BadPoints(GROUP_G1).at(0).bytes);
  refused(SumOf(list, k));
}

TEST_P(PointSumTest, NamesABadPointForTheReasonThatItHasAlone) {
  for (const v1::Group group : o_.groups()) {
    for (const InvalidVector& bad : o_.BadPoints(group)) {
      SCOPED_TRACE(bad.why);
      const v1::Point point = EncodedPoint(bad.bytes);
      const v1::Error alone =
          engine().Alone(Uses(group, point)[0].operation).error();
      Points list = List(group, {2});
      const size_t index = o_.Below(2);
      list.insert(list.begin() + index, point);
      ExpectRefused(group, SumOf(list), alone.reason(),
                    absl::StrCat(".sum.points[", index, "]"));
    }
  }
}

TEST_P(PointSumTest, NamesTheFirstBadPointThoughItDoesNotCount) {
  const size_t index = o_.slow() ? 1 : 17;
  const std::string field = absl::StrCat(".sum.points[", index, "]");
  for (const v1::Group group : o_.groups()) {
    const std::vector<InvalidVector> bad = o_.BadPoints(group);
    Points list = List(group, std::vector(index, 2));
    list.push_back(EncodedPoint(bad.back().bytes));
    std::vector<bool> include(list.size(), true);
    include[index] = false;
    ExpectRefused(group, SumOf(list, {}, include), kAnyPointReason, field);
    std::vector<std::string> k(list.size(), o_.Scalar(1));
    k[index] = o_.Scalar(0);
    ExpectRefused(group, SumOf(list, k), kAnyPointReason, field);
    list.push_back(EncodedPoint(bad.front().bytes));
    ExpectRefused(group, SumOf(list), kAnyPointReason, field);
  }
}

// Each refusal follows the answer, so that the cache holds what it may.
TEST_P(PointSumTest, IsTheIdentityOnlyIfAllowed) {
  const v1::Allow allow = Allowing(true, false);
  for (const v1::Group group : o_.groups()) {
    const Points list = List(group, {2, -2});
    for (const v1::Point& sum :
         {SumOf(list), SumOf(list, Scalars({0, 0})),
          SumOf(list, Scalars({7, 7})), SumOf(list, {}, {false, false})}) {
      ExpectSum(group, Fixed(sum), o_.Scalar(0), allow);
      ExpectRefused(group, sum, "IDENTITY_NOT_ALLOWED", "");
    }
    if (o_.slow()) continue;
    const v1::Point sum = SumOf(list);
    const Cases cases =
        In(Cached, LikePoint(group, sum, List(group, {0})[0], allow));
    ExpectInBatch(engine(), cases);
    ExpectInBatch(engine(), In(Public, cases));
    for (const Use& use : Uses(group, sum)) {
      const Case c = Cached(
          {use.path, use.operation, Refusal("IDENTITY_NOT_ALLOWED", use.path)});
      ExpectInBatch(engine(), {c, Public(c)});
    }
  }
}

TEST_P(PointSumTest, ListsTheIdentityOnlyIfAllowed) {
  for (const v1::Group group : o_.groups()) {
    const Points list = List(group, {2, 0, 3});
    const v1::Allow allow = Allowing(true, false);
    if (!o_.ListsTheIdentity()) {
      ExpectRefused(group, SumOf(list), "WRONG_LENGTH", ".sum.points", allow);
      continue;
    }
    for (const v1::Point& sum :
         {SumOf(list), SumOf(list, {}, {true, false, true})}) {
      ExpectInBatch(
          engine(),
          In(Cached, LikePoint(group, Fixed(sum), List(group, {5})[0], allow)));
      for (const Use& use : Uses(group, Fixed(sum))) {
        const Case c = Cached(
            {use.path, use.operation,
             Refusal("IDENTITY_NOT_ALLOWED", use.path + ".sum.points[1]")});
        ExpectInBatch(engine(), {c, Public(c)});
      }
    }
  }
}

TEST_P(PointSumTest, CachesAFixedListButNotTheSum) {
  const LocalEngine fresh(GetParam());
  const Points list = List(GROUP_G1, {2, 3});
  const auto pair = [&](const v1::Point& sum, int log) {
    Case c = {"pair", MakeOperation(client::MakePairRequest(
                          suite(), sum, List(GROUP_G2, {1})[0]))};
    c.expected.mutable_pair()->set_value(
        o_.Power(client::Pairing(Generator(), Generator()), o_.Scalar(log)));
    return c;
  };
  const Case plain = pair(SumOf(list), 5);
  ExpectAlone(fresh, {plain, Cold(FixedBoth(plain))}, Hits::kNone);
  EXPECT_EQ(fresh.cache_bytes(), 0);

  ExpectAlone(fresh, {FixedG1(plain)}, Hits::kNone);
  const size_t with_list = fresh.cache_bytes();
  EXPECT_GT(with_list, 0);
  const Cases others = {pair(SumOf(list, Scalars({2, 1})), 7),
                        pair(SumOf(list, {}, {false, true}), 3)};
  ExpectAlone(fresh, In(FixedG1, others), Hits::kNone);
  EXPECT_EQ(fresh.cache_bytes(), with_list);
  ExpectAlone(fresh, {FixedBoth(plain), FixedBoth(plain)}, Hits::kNone);

  // A value that is cached on request is that of these scalars and bits.
  ExpectAlone(fresh, In(Cached, {plain, others[0], others[1]}), Hits::kNone);
  ExpectAlone(fresh, In(Cached, {plain, others[0], others[1]}), Hits::kAll);
}

// On many suites, two points of one kind are as long as one of another.
TEST_P(PointSumTest, ReadsAFixedListAnewInAnotherGroupOrEncoding) {
  const v1::Point sum = Fixed(SumOf(List(GROUP_G1, {2, 3})));
  ExpectSum(GROUP_G1, sum, o_.Scalar(5));
  const auto refused = [&](v1::Group group, const v1::Point& point) {
    ExpectInBatch(engine(), {{"misread", Uses(group, point)[0].operation,
                              Refusal(kAnyPointReason, "terms[0].point")}});
  };
  if (o_.groups().size() == 2) refused(GROUP_G2, sum);
  const std::vector<v1::PointEncoding> encodings = PointEncodings(o_.vectors());
  for (size_t i = 1; i < encodings.size(); ++i) {
    v1::Point other = sum;
    other.set_encoding(encodings[i]);
    refused(GROUP_G1, other);
  }
  refused(GROUP_G1, Fixed(EncodedPoint(sum.sum().points())));
}

INSTANTIATE_TEST_SUITE_P(, PointSumTest,
                         testing::ValuesIn(OnEachKernel(SuitesWithVectors())),
                         testing::PrintToStringParamName());

// On the suite whose points are the quickest to decode.
using LongSumTest = PointSumTest;

TEST_P(LongSumTest, IsNotBoundByTheLimitOnItems) {
  const int count = Must(client().ListSuites()).limits().max_items() + 1;
  Points list(count, List(GROUP_G1, {2})[0]);
  Case c = {"long", Uses(GROUP_G1, SumOf(list))[0].operation};
  c.expected.mutable_multiply()->set_point(
      List(GROUP_G1, {2 * count})[0].encoded());
  ExpectAlone(server(), {c, Public(c)}, Hits::kAny);

  // Pieces of the list are decoded apart, and may end in any order.
  list[count - 1] = list[count / 2] =
      EncodedPoint(o_.BadPoints(GROUP_G1).at(0).bytes);
  ExpectRefused(GROUP_G1, SumOf(list), kAnyPointReason,
                absl::StrCat(".sum.points[", count / 2, "]"));
}

INSTANTIATE_TEST_SUITE_P(, LongSumTest,
                         testing::ValuesIn(OnEachKernel({"bn254"})),
                         testing::PrintToStringParamName());
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(LongSumTest);

}  // namespace
}  // namespace pairingd::test
