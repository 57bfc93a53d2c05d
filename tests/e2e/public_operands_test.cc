// Seeded random checks, products and multiplies, through the running server and
// the engine. Neither public_operands nor an operation's neighbours may change
// its result or its error.

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/requests.h"
#include "core/kernel/kernel.h"
#include "core/suite/registry.h"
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

// Draws operations with the answers that their logarithms predict.
//
// A logarithm is to an *origin*: the generator or a hashed point, or a pairing
// of two of those. Origins and logarithms come mostly from small pools, so that
// operations share operands.
class RandomCases {
 public:
  explicit RandomCases(Operands& operands) : o_(operands) {}

  Case Check() {
    Begin();
    const bool equal = !o_.OneIn(4);
    v1::CheckRequest request;
    for (size_t parts = o_.OneIn(4) ? 2 : 1; parts > 0; --parts) {
      // The errors of false checks often cancel.
      const int error = equal || parts > 1 ? 0 : o_.OneIn(2) ? 1 : -1;
      for (v1::Factor& factor : Factors(SomePairing(), o_.Scalar(error))) {
        const bool right = request.left_size() > 0 && o_.OneIn(2);
        factor.set_invert(factor.invert() != right);
        *(right ? request.add_right() : request.add_left()) = factor;
      }
    }
    v1::Result expected;
    expected.mutable_check()->set_equal(equal);
    return Finish(request, expected);
  }

  Case Product() {
    Begin();
    const v1::Base origin = SomePairing();
    const std::string log = SomeLog();
    auto request = client::MakeProductRequest("", Factors(origin, log));
    request.set_encoding(Seldom(ValueEncodings(o_.vectors())));
    v1::Result expected;
    expected.mutable_product()->set_value(
        o_.Power(origin, log, request.encoding()));
    return Finish(request, expected);
  }

  Case Multiply() {
    Begin();
    const v1::Point origin = SomeOrigin();
    v1::MultiplyRequest request;
    request.set_group(o_.OneIn(2) ? v1::GROUP_G1 : v1::GROUP_G2);
    request.set_encoding(Seldom(PointEncodings(o_.vectors())));
    std::string total = zero_;
    for (size_t terms = 1 + o_.Below(4); terms > 0; --terms) {
      v1::Term& term = *request.add_terms();
      std::string log = SomeLog();
      *term.mutable_point() = Point(request.group(), origin, log);
      if (o_.OneIn(2)) {
        const std::string k = SomeLog();
        term.set_scalar(Written(k));
        log = r_.Multiply(log, k);
      }
      term.set_negate(o_.OneIn(3));
      total = r_.Add(total, term.negate() ? r_.Negate(log) : log);
    }
    has_identity_ |= total == zero_;
    v1::Result expected;
    expected.mutable_multiply()->set_point(
        o_.Multiple(request.group(), total, origin, request.encoding())
            .encoded());
    return Finish(request, expected);
  }

  // Four checks to each product and multiply.
  Cases Draw(size_t count) {
    Cases cases;
    for (size_t i = 0; i < count; ++i) {
      cases.push_back(i % 6 == 1   ? Product()
                      : i % 6 == 3 ? Multiply()
                                   : Check());
    }
    return cases;
  }

 private:
  void Begin() {
    careless_ = o_.OneIn(5);
    has_fault_ = has_identity_ = has_unreduced_ = false;
  }

  // Usually allows what the request needs, and sometimes more.
  template <typename Request>
  Case Finish(Request request, const v1::Result& answer) {
    const auto allow = [&](bool needed) {
      const bool allowed = needed ? !o_.OneIn(4) : o_.OneIn(2);
      has_fault_ |= needed && !allowed;
      return allowed;
    };
    request.set_suite(o_.suite());
    request.mutable_allow()->set_identity(allow(has_identity_));
    request.mutable_allow()->set_unreduced_scalars(allow(has_unreduced_));
    return {absl::StrCat(o_.suite(), " case ", count_++),
            client::MakeOperation(request),
            has_fault_ ? Refusal(".+", "") : answer};
  }

  // Whether to spoil the next operand. A careless request may have many faults.
  bool Spoil() {
    const bool spoil = careless_ && o_.OneIn(4);
    has_fault_ |= spoil;
    return spoil;
  }

  template <typename T>
  T Pick(const std::vector<T>& choices) {
    return choices.at(o_.Below(choices.size()));
  }

  // Usually the unspecified one.
  template <typename Enum>
  Enum Seldom(const std::vector<Enum>& choices) {
    return o_.OneIn(4) ? Pick(choices) : Enum();
  }

  std::string SomeUnit() {
    return o_.OneIn(5) ? o_.RandomScalar() : Pick(pool_);
  }
  std::string SomeLog() { return o_.OneIn(16) ? zero_ : SomeUnit(); }

  // The two hashes have the same bytes, cut in different places.
  v1::Point SomeOrigin() {
    return Pick<v1::Point>({client::Generator(), client::Generator(),
                            client::HashedPoint("ab", "c"),
                            client::HashedPoint("a", "bc")});
  }

  v1::Base SomePairing() {
    const v1::Point g1 = SomeOrigin();
    return client::Pairing(g1, SomeOrigin());
  }

  // `k` as an exponent or a term's scalar.
  std::string Written(const std::string& k) {
    if (Spoil()) return "";
    if (o_.OneIn(8)) {
      has_unreduced_ = true;
      return Modulus(std::string(k.size() + 1, '\xff'))
          .Add(k, o_.vectors().order);
    }
    const size_t zeros = std::min(k.find_first_not_of('\0'), k.size() - 1);
    return k.substr(o_.OneIn(2) ? zeros : 0);
  }

  v1::Point Encoded(v1::Group group, const v1::Point& origin,
                    const std::string& log, v1::PointEncoding encoding) {
    has_identity_ |= log == zero_;
    if (encoding == v1::POINT_ENCODING_UNSPECIFIED && Spoil()) {
      return client::EncodedPoint(Pick(o_.BadPoints(group)).bytes);
    }
    return o_.Multiple(group, log, origin, encoding);
  }

  v1::Point Sum(v1::Group group, const v1::Point& origin,
                const std::string& log, v1::PointEncoding encoding) {
    has_identity_ |= log == zero_;
    const bool has_scalars = o_.OneIn(2);
    const bool has_bits = o_.OneIn(2);
    std::vector<v1::Point> points;
    std::vector<std::string> scalars;
    std::vector<bool> include;
    std::string rest = log;
    const auto add = [&](const std::string& x, const std::string& k, bool in) {
      points.push_back(Encoded(group, origin, x, encoding));
      if (has_scalars) scalars.push_back(k);
      if (has_bits) include.push_back(in);
      if (in) rest = r_.Add(rest, r_.Negate(r_.Multiply(x, k)));
    };
    for (size_t i = 1 + o_.Below(o_.slow() ? 2 : 9); i > 0; --i) {
      const std::string x = o_.ListsTheIdentity() ? SomeLog() : SomeUnit();
      const std::string k = has_scalars ? SomeLog() : one_;
      add(x, k, !has_bits || !o_.OneIn(3));
    }
    if (rest != zero_) add(std::string(rest), one_, true);
    return SumOf(points, scalars, include);
  }

  // [log]origin, in any form.
  v1::Point Point(v1::Group group, const v1::Point& origin,
                  const std::string& log) {
    const v1::PointEncoding encoding = Seldom(PointEncodings(o_.vectors()));
    v1::Point point = o_.OneIn(8) ? Sum(group, origin, log, encoding)
                      : log == one_ && !o_.OneIn(4)
                          ? origin
                          : Encoded(group, origin, log, encoding);
    point.set_fixed(o_.OneIn(3));
    return point;
  }

  // origin^(xy), in any form.
  v1::Base Base(const v1::Base& origin, std::string x, std::string y) {
    v1::Base base;
    if (o_.OneIn(6)) {
      const std::string log = r_.Multiply(x, y);
      has_identity_ |= log == zero_;
      const v1::Encoding encoding = Seldom(ValueEncodings(o_.vectors()));
      base = client::EncodedValue(o_.Power(origin, log, encoding), encoding);
      if (Spoil()) base.mutable_value()->back() ^= 1;
    } else {
      if (o_.OneIn(2)) std::swap(x, y);
      const v1::Point g1 = Point(v1::GROUP_G1, origin.pairing().g1(), x);
      base = client::Pairing(g1, Point(v1::GROUP_G2, origin.pairing().g2(), y));
    }
    base.set_cache(Seldom<v1::CachePolicy>(
        {v1::CACHE_POLICY_USE, v1::CACHE_POLICY_BYPASS}));
    return base;
  }

  // Factors whose product is origin^log. The last makes up the difference.
  std::vector<v1::Factor> Factors(const v1::Base& origin, std::string log) {
    std::vector<v1::Factor> factors(2 + o_.Below(o_.slow() ? 1 : 3));
    for (v1::Factor& factor : factors) {
      const bool last = &factor == &factors.back();
      std::string k = one_;
      if (o_.OneIn(3)) {
        k = last ? SomeUnit() : SomeLog();
        factor.set_exponent(Written(k));
      }
      factor.set_invert(o_.OneIn(3));
      const std::string x = last ? SomeUnit() : SomeLog();
      const std::string kx = r_.Multiply(factor.invert() ? r_.Negate(k) : k, x);
      const std::string y = last ? r_.Multiply(log, r_.Invert(kx)) : SomeLog();
      *factor.mutable_base() = Base(origin, x, y);
      log = r_.Add(log, r_.Negate(r_.Multiply(kx, y)));
    }
    return factors;
  }

  Operands& o_;
  const Modulus& r_ = o_.r();
  const std::string zero_ = o_.Scalar(0);
  const std::string one_ = o_.Scalar(1);
  const std::string large_ = o_.RandomScalar();
  const std::vector<std::string> pool_ = {
      one_, one_, o_.Scalar(-1), o_.Scalar(2), large_, r_.Negate(large_)};
  int count_ = 0;

  // Of the request that is being drawn.
  bool careless_ = false;
  bool has_fault_ = false;
  bool has_identity_ = false;
  bool has_unreduced_ = false;
};

// Sees each case met by a call of its own without public_operands, and then
// expects that very result, to the letter of an error.
void Pin(const Server& server, Cases& cases) {
  for (Case& c : cases) {
    const v1::Result result = server.Alone(c.operation);
    EXPECT_TRUE(c.IsMetBy(result));
    c.expected = result;
  }
}

void ExpectPinned(const Cases& cases, const std::vector<v1::Result>& results) {
  for (size_t i = 0; i < cases.size(); ++i) {
    ASSERT_EQ(results.at(i).ShortDebugString(),
              cases[i].expected.ShortDebugString())
        << cases[i].name << ": " << cases[i].operation.ShortDebugString();
  }
}

using PublicOperandsTest = SuiteTest;

TEST_P(PublicOperandsTest, ChangeNoResultAndNoError) {
  Operands operands(GetParam());
  Cases cases = RandomCases(operands).Draw(operands.slow() ? 6 : 48);
  Pin(server(), cases);

  const Cases all_public = In(Public, cases);
  // The server would combine them only if that seemed to pay.
  const LocalEngine& engine = LocalEngine::Shared(GetParam());
  ExpectPinned(all_public, engine.Batch(Operations(all_public)));
  for (const Case& c : all_public) {
    ExpectPinned({c}, {server().Alone(c.operation)});
  }
  if (operands.slow()) return;

  // With no false check among them, nothing is searched for and redone.
  Cases passing = all_public;
  std::erase_if(passing, [](const Case& c) {
    return c.expected.has_check() && !c.expected.check().equal();
  });
  ExpectPinned(passing, engine.Batch(Operations(passing)));

  for (Case& c : cases) {
    if (!operands.OneIn(3)) c = Public(c);
  }
  std::ranges::shuffle(cases, operands.random());
  ExpectPinned(cases, server().Stream(Operations(cases)));
}

INSTANTIATE_TEST_SUITE_P(, PublicOperandsTest,
                         testing::ValuesIn(OnEachKernel(SuitesWithVectors())),
                         testing::PrintToStringParamName());

// The suites' operations share hashes and generators, but no points.
TEST(MixedSuitesTest, ShareAMessage) {
  const core::Kernel kernel = core::SupportedKernels().back();
  const Server& server = Server::Shared(kernel);
  Cases cases;
  for (const core::SuiteInfo& info : core::AllSuites()) {
    Operands operands({std::string(info.name), kernel});
    if (operands.slow()) continue;
    for (const Case& c : RandomCases(operands).Draw(6)) cases.push_back(c);
    std::ranges::shuffle(cases, operands.random());
  }
  if (cases.empty()) GTEST_SKIP() << "this build has only slow suites";
  Pin(server, cases);
  cases = In(Public, cases);
  ExpectPinned(cases, server.Batch(Operations(cases)));
}

}  // namespace
}  // namespace pairingd::test
