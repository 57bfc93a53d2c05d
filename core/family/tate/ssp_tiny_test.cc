// The code of the supersingular prime-field suites on curves small enough to
// try every point and value.

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/algebra/powers.h"
#include "core/algebra/prime_field.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/mask.h"
#include "core/family/tate/ssp.h"
#include "core/kernel/portable/prime_field.h"
#include "gtest/gtest.h"

namespace pairingd::core {
namespace {

template <int kP, int kR, int kCurveA>
struct TinyParams {
  static constexpr BigUint kPrime = kP;
  static constexpr BigUint kOrder = kR;
  static constexpr int kA = kCurveA;
  static constexpr std::string_view kGenerator{};
  static constexpr std::array kEncodings = {Encoding::kT2};
};

template <typename Params>
class TinySspTest : public testing::Test {
 protected:
  using Fp = PortablePrimeField<Params::kPrime>;
  using S = Ssp<Params, Fp>;
  using G1 = typename S::G1;
  using Gt = typename S::Gt;
  using Fp2 = typename S::Fp2;
  using Point = typename G1::Affine;
  static constexpr uint64_t kP = Params::kPrime.word(0);
  static constexpr uint64_t kR = Params::kOrder.word(0);

  TinySspTest() {
    for (uint64_t i = 0; i < kP; ++i) field_.push_back(FromInteger<Fp>(i));
    for (const Fp& x : field_) {
      for (const Fp& y : field_) {
        const Point p = {x, y, Mask::None()};
        if (G1::IsOnCurve(p).Declassify()) points_.push_back(p);
      }
    }
  }

  // By additions alone.
  template <typename G>
  static typename G::Projective Multiple(const typename G::Affine& p, int k) {
    typename G::Projective sum = G::Identity();
    for (int i = 0; i < k; ++i) sum = G::Add(sum, p);
    return sum;
  }

  static Fp2 Reduced(const Fp2& f) {
    return Gt::ToValue(S::FinalExponentiation(f));
  }

  std::vector<Fp> field_;
  // All but the identity.
  std::vector<Point> points_;
};

// Two cofactors of 4, like SAKKE's, and two of 12. The last group is not
// cyclic.
using Curves = testing::Types<TinyParams<43, 11, 1>, TinyParams<211, 53, -3>,
                              TinyParams<83, 7, 1>, TinyParams<131, 11, -3>>;
TYPED_TEST_SUITE(TinySspTest, Curves);

TYPED_TEST(TinySspTest, DoublingIsAddition) {
  using G1 = typename TestFixture::G1;
  ASSERT_EQ(this->points_.size(), this->kP);
  for (const auto& p : this->points_) {
    const auto twice = G1::Double(G1::ToProjective(p));
    const auto back = G1::Negate(this->template Multiple<G1>(p, 2));
    EXPECT_TRUE(G1::IsIdentity(G1::Add(twice, back)).Declassify());
  }
  EXPECT_TRUE(G1::IsIdentity(G1::Double(G1::Identity())).Declassify());
}

TYPED_TEST(TinySspTest, MembershipIsExact) {
  using G1 = typename TestFixture::G1;
  using Gt = typename TestFixture::Gt;
  for (const auto& p : this->points_) {
    EXPECT_EQ(
        G1::Contains(p).Declassify(),
        G1::IsIdentity(this->template Multiple<G1>(p, this->kR)).Declassify());
  }
  for (const auto& a : this->field_) {
    const typename Gt::Affine g = {a, Mask::None()};
    EXPECT_EQ(
        Gt::Contains(g).Declassify(),
        Gt::IsIdentity(this->template Multiple<Gt>(g, this->kR)).Declassify());
  }
}

TYPED_TEST(TinySspTest, FinalExponentiationIsThePlainPower) {
  const BigUint exponent = (this->kP * this->kP - 1) / this->kR;
  for (const auto& u : this->field_) {
    for (const auto& v : this->field_) {
      const typename TestFixture::Fp2 f = {u, v};
      if (f.IsZero().Declassify()) continue;
      ASSERT_TRUE(
          Equal(this->Reduced(f), PublicPower(f, exponent)).Declassify());
    }
  }
}

TYPED_TEST(TinySspTest, PairingIsBilinearWithAndWithoutLines) {
  using S = typename TestFixture::S;
  using G1 = typename TestFixture::G1;
  using Fp = typename TestFixture::Fp;
  using Points = std::vector<typename G1::Affine>;
  const auto generator = *std::ranges::find_if(
      this->points_, [](auto& p) { return G1::Contains(p).Declassify(); });
  const auto g =
      this->Reduced(S::MillerLoop(Points{generator}, Points{generator}));
  EXPECT_FALSE(Equal(g, TestFixture::Fp2::One()).Declassify());
  for (uint64_t a = 1; a < this->kR; ++a) {
    const Points p = {Normalize<G1>(this->template Multiple<G1>(generator, a))};
    std::vector<uint64_t> words(S::kLinesWords);
    S::PrepareLines(p[0], {words.data()});
    const std::vector<WordsIn<Fp>> lines = {{words.data()}};
    for (uint64_t b = 1; b < this->kR; ++b) {
      const Points q = {
          Normalize<G1>(this->template Multiple<G1>(generator, b))};
      for (const auto& f : {S::MillerLoop(p, q), S::MillerLoop(q, lines)}) {
        ASSERT_TRUE(
            Equal(this->Reduced(f), PublicPower(g, a * b)).Declassify());
      }
    }
  }
}

}  // namespace
}  // namespace pairingd::core
