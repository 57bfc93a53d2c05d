// Different points of bn254 whose operands have the same bytes. A cache, or a
// search for equal operands, that compared only bytes would take one for the
// other.

#include <algorithm>
#include <string>

#include "client/requests.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/e2e/formats.h"
#include "tests/e2e/harness.h"
#include "tests/e2e/modulus.h"
#include "tests/faults/fixture.h"
#include "tests/faults/form.h"
#include "tests/faults/prime_curve.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using client::EncodedPoint;
using client::MakeFactor;

class LookalikeTest : public FaultTest {
 protected:
  struct Operand {
    v1::Point point;
    // The point of G1 that it stands for, uncompressed.
    std::string xy;
  };

  // Whether e(a, G) = e(b, G).
  Case Compare(const v1::Point& a, const v1::Point& b, bool equal) const {
    const auto factor = [](const v1::Point& point) {
      return MakeFactor(client::Pairing(point, client::Generator()));
    };
    Case c = {"check", client::MakeOperation(client::MakeCheckRequest(
                           suite(), {factor(a)}, {factor(b)}))};
    c.expected.mutable_check()->set_equal(equal);
    return c;
  }

  void ExpectToldApart(const Operand& a, const Operand& b) const {
    ASSERT_NE(a.xy, b.xy);
    Cases cases = {Compare(a.point, b.point, false)};
    for (const auto& [point, xy] : {a, b}) {
      cases.push_back(Compare(point, EncodedPoint(xy), true));
      cases.push_back(
          Answers("point", form_.Sum({client::MakeTerm(point)}), xy));
    }
    for (Mode* const mode : {Cold, Cached, FixedBoth}) {
      ExpectInBatch(engine(), In(mode, cases));
      ExpectInBatch(engine(), In(Public, In(mode, cases)));
    }
  }

  const PointForm form_{vectors_, v1::GROUP_G1,
                        v1::POINT_ENCODING_UNCOMPRESSED};
};

TEST_P(LookalikeTest, OneStringInBothCompressedForms) {
  constexpr auto kGnark = v1::POINT_ENCODING_COMPRESSED;
  constexpr auto kArkworks = v1::POINT_ENCODING_ARKWORKS_COMPRESSED;
  const PrimeCurve curve(vectors_);
  const Modulus p(FromHex(vectors_.parameters.at("p")));
  const std::string minus_one = Modulus(vectors_.order).Negate("\1");
  for (int k = 1; k < 100; ++k) {
    const std::string first = curve.Multiply(vectors_.g1, std::string(1, k));
    const std::string bytes = FromUncompressed(vectors_, first, kGnark);
    std::string x(bytes.rbegin(), bytes.rend());
    x.front() &= 0x3f;
    const std::string lifted = p.IsReduced(x) ? curve.Lift(x) : "";
    if (lifted.empty()) continue;
    for (const std::string& second :
         {lifted, curve.Multiply(lifted, minus_one)}) {
      if (FromUncompressed(vectors_, second, kArkworks) != bytes) continue;
      for (const auto make : {EncodedPoint, client::SumOfPoints}) {
        ExpectToldApart({make(bytes, kGnark), first},
                        {make(bytes, kArkworks), second});
      }
      return;
    }
  }
  FAIL() << "found no string that is a point in both forms";
}

TEST_P(LookalikeTest, OneMessageUnderBothHashFunctions) {
  const HashVector& sha = vectors_.hash.front();
  const auto keccak =
      std::ranges::find_if(vectors_.hash, [&](const HashVector& v) {
        return v.keccak && v.group == sha.group && v.message == sha.message &&
               v.dst == sha.dst;
      });
  ASSERT_NE(keccak, vectors_.hash.end());
  ExpectToldApart(
      {client::HashedPoint(sha.message, sha.dst), sha.result},
      {client::HashedPoint(sha.message, sha.dst, v1::HASH_FUNCTION_KECCAK_256),
       keccak->result});
}

INSTANTIATE_TEST_SUITE_P(, LookalikeTest,
                         testing::ValuesIn(OnEachKernel({"bn254"})),
                         testing::PrintToStringParamName());
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(LookalikeTest);

}  // namespace
}  // namespace pairingd::test
