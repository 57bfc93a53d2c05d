// Every point of the curves over F_2^7, and of the trace-zero variety's curve
// over its cubic extension.

#include "core/family/binary/curve.h"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "core/algebra/binary_field.h"
#include "core/base/mask.h"
#include "core/family/binary/trace_zero.h"
#include "core/group/group_law.h"
#include "core/kernel/portable/binary_limbs.h"
#include "gtest/gtest.h"

namespace pairingd::core {
namespace {

constexpr int kQ = 128;
using Fq = BinaryField<PortableBinaryLimbs, 7, 1>;
// The reference works on integers. The identity has no coordinates.
using Plain = std::optional<std::pair<int, int>>;

int Product(int a, int b) {
  int product = 0;
  for (; b != 0; b >>= 1) {
    if (b & 1) product ^= a;
    a = a << 1 ^ (a >= kQ / 2 ? kQ + 3 : 0);
  }
  return product;
}

Plain Sum(const Plain& p, const Plain& q) {
  if (!p || !q) return p ? p : q;
  const auto [x1, y1] = *p;
  const auto [x2, y2] = *q;
  if (x1 == x2 && y1 != y2) return std::nullopt;
  int slope = Product(x1, x1) ^ 1;
  while (Product(slope, x1 ^ x2) != (y1 ^ y2)) slope = (slope + 1) % kQ;
  const int x3 = Product(slope, slope) ^ x1 ^ x2;
  return std::pair(x3, Product(slope, x1 ^ x3) ^ y1 ^ 1);
}

Fq ToField(uint64_t bits) { return Fq::Load({&bits}); }

AffinePoint<Fq> ToAffine(const Plain& p) {
  if (!p) return {ToField(3), ToField(9), Mask::All()};
  return {ToField(p->first), ToField(p->second), Mask::None()};
}

template <typename Curve>
Plain ToPlain(const ProjectivePoint<Fq>& p) {
  if (Curve::IsIdentity(p).Declassify()) return std::nullopt;
  const AffinePoint<Fq> affine = Normalize<Curve>(p);
  EXPECT_FALSE(affine.identity.Declassify()) << "(0 : 0 : 0)";
  uint64_t words[2];
  Curve::Store(affine, {words});
  return std::pair<int, int>(words[0], words[1]);
}

template <int kB>
void CheckEveryPair(size_t order) {
  using Curve = BinaryCurve<Fq, kB>;
  std::vector<Plain> points = {std::nullopt};
  for (int x = 0; x < kQ; ++x) {
    int solutions = 0;
    for (int y = 0; y < kQ; ++y) {
      const bool on_curve =
          (Product(y, y) ^ y) == (Product(x, Product(x, x)) ^ x ^ kB);
      ASSERT_EQ(Curve::IsOnCurve(ToAffine({{x, y}})).Declassify(), on_curve);
      if (on_curve) points.emplace_back(std::pair(x, y));
      solutions += on_curve;
    }
    ASSERT_EQ(Curve::IsOnCurve(Curve::Lift(ToField(x))).Declassify(),
              solutions != 0);
  }
  ASSERT_EQ(points.size(), order);

  const auto scaled = [](const Plain& p, int factor) -> ProjectivePoint<Fq> {
    const auto [x, y, z] = Curve::ToProjective(ToAffine(p));
    return {x * ToField(factor), y * ToField(factor), z * ToField(factor)};
  };
  for (const Plain& p : points) {
    ASSERT_EQ(ToPlain<Curve>(Curve::Double(scaled(p, 77))), Sum(p, p));
    Plain multiple;
    for (int i = 0; i < kQ; ++i) multiple = Sum(multiple, p);
    ASSERT_EQ(ToPlain<Curve>(Rotate(scaled(p, 77), 7)), multiple);
    for (const Plain& q : points) {
      const Plain sum = Sum(p, q);
      ASSERT_EQ(ToPlain<Curve>(Curve::Add(scaled(p, 77), scaled(q, 18))), sum);
      ASSERT_EQ(ToPlain<Curve>(Curve::Add(scaled(p, 77), ToAffine(q))), sum);
    }
  }
}

TEST(BinaryCurveTest, AddsEveryPairWhereBIsZero) { CheckEveryPair<0>(145); }
TEST(BinaryCurveTest, AddsEveryPairWhereBIsOne) { CheckEveryPair<1>(113); }

// Each point that passes has trace zero, and as many pass as the variety has
// (Cesena, Proposition 1).
TEST(TraceZeroTest, RecognisesAndDecompressesJustTheVariety) {
  using Variety = TraceZeroVariety<Fq>;
  using Fq3 = Variety::Fq3;
  int curve_points = 1;
  int variety_points = 1;
  for (int bits = 0; bits < kQ * kQ * kQ; ++bits) {
    const Fq3 x = {ToField(bits % kQ), ToField(bits / kQ % kQ),
                   ToField(bits / kQ / kQ)};
    const auto p = Variety::WholeCurve::Lift(x);
    if (!Variety::IsOnCurve(p).Declassify()) continue;
    curve_points += 2;
    if (!Variety::HasTraceZero(p).Declassify()) continue;
    variety_points += 2;
    const auto conjugate = Variety::Endomorphism(p);
    ASSERT_TRUE(
        Variety::IsIdentity(
            Variety::Add(Variety::Add(Variety::ToProjective(p), conjugate),
                         Variety::Endomorphism(conjugate)))
            .Declassify());
    const auto lifted = Variety::Lift({ToField(bits & 1), x[1], x[2]});
    ASSERT_TRUE((Equal(lifted.x, x) & Variety::IsOnCurve(lifted)).Declassify());
  }
  EXPECT_EQ(curve_points, kQ * kQ * kQ + 16 * kQ + 1);
  EXPECT_EQ(variety_points, kQ * kQ + 17 * kQ + 17);
}

}  // namespace
}  // namespace pairingd::core
