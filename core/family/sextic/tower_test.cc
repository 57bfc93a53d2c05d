#include "core/family/sextic/tower.h"

#include <random>

#include "core/algebra/field.h"
#include "core/algebra/powers.h"
#include "core/algebra/prime_field.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/family/sextic/cyclotomic.h"
#include "core/family/sextic/torus.h"
#include "core/group/group_law.h"
#include "core/kernel/portable/prime_field.h"
#include "gtest/gtest.h"

namespace pairingd::core {

namespace {

constexpr BigUint BnPrime(const BigUint& x) {
  return (((36 * x + 36) * x + 24) * x + 6) * x + 1;
}

struct Bn254Tower {
  static constexpr BigUint kPrime = BnPrime(0x44e992b44a6909f1);
  static constexpr int kBeta = -1;
  static constexpr int kXi = 9;
};

struct Sm9Tower {
  static constexpr BigUint kPrime = BnPrime(0x600000000058f98a);
  static constexpr int kBeta = -2;
  static constexpr int kXi = 0;
};

struct Bls12377Tower {
  static constexpr BigUint kX = 0x8508c00000000001;
  static constexpr BigUint kPrime =
      (kX - 1) * (kX - 1) * (kX * kX * (kX * kX - 1) + 1) / 3 + kX;
  static constexpr int kBeta = -5;
  static constexpr int kXi = 0;
};

template <typename Params>
class SexticTowerTest : public testing::Test {
 protected:
  using Fp = PortablePrimeField<Params::kPrime>;
  using Tower = SexticTower<Fp, Params>;
  using Fp12 = typename Tower::Fp12;

  Fp12 Random() {
    Fp12 a;
    for (int i = 0; i < 12; ++i) {
      a[i / 6][i / 2 % 3][i % 2] = FromInteger<Fp>(random_()).Inverse();
    }
    return a;
  }

  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed)
};

using Towers = testing::Types<Bn254Tower, Sm9Tower, Bls12377Tower>;
TYPED_TEST_SUITE(SexticTowerTest, Towers);

template <Field F>
bool Same(const F& a, const F& b) {
  return Equal(a, b).Declassify();
}

TYPED_TEST(SexticTowerTest, GeneratorsMeetTheirEquations) {
  using Fp2 = typename TestFixture::Tower::Fp2;
  const Fp2 u = Fp2::One().TimesGenerator();
  EXPECT_TRUE(Same(u * u, Times<TypeParam::kBeta>(Fp2::One())));
  Fp2 xi = u;
  for (int i = 0; i < TypeParam::kXi; ++i) xi = xi + Fp2::One();
  const auto one = TestFixture::Fp12::One();
  EXPECT_TRUE(Same(PublicPower(one.TimesGenerator(), 6), one.Scale(xi)));
}

TYPED_TEST(SexticTowerTest, IsAField) {
  const auto a = this->Random(), b = this->Random(), c = this->Random();
  EXPECT_TRUE(Same((a * b) * c, a * (b * c)));
  EXPECT_TRUE(Same(a * (b + c), a * b + a * c));
  EXPECT_TRUE(Same(a.Square(), a * a));
  EXPECT_TRUE(Same(a * a.Inverse(), TestFixture::Fp12::One()));
  EXPECT_TRUE(Same(TestFixture::Tower::Frobenius(a),
                   PublicPower(a, TypeParam::kPrime)));
}

TYPED_TEST(SexticTowerTest, CyclotomicPowersAreTheFieldsOwn) {
  static constexpr BigUint kSparse = 0x8000000000100001;
  const auto g =
      Cyclotomic<typename TestFixture::Tower>::FromMillerValue(this->Random());
  EXPECT_TRUE(Same(g.Square().g, g.g * g.g));
  EXPECT_TRUE(
      Same(g.template SparsePower<kSparse>().g, PublicPower(g.g, kSparse)));
}

TYPED_TEST(SexticTowerTest, TorusMultipliesAsTheFieldDoes) {
  using Torus = SexticTorus<typename TestFixture::Tower>;
  using C = Cyclotomic<typename TestFixture::Tower>;
  const auto g = C::FromMillerValue(this->Random()).g;
  const auto h = C::FromMillerValue(this->Random()).g;
  const auto a = Normalize<Torus>(Torus::FromValue(g));
  const auto b = Normalize<Torus>(Torus::FromValue(h));
  EXPECT_TRUE(
      Same(Torus::ToValue(Torus::Add(Torus::FromValue(g), Torus::FromValue(h))),
           g * h));
  EXPECT_TRUE(Same(Torus::ToValue(Torus::AddFinite(a, b)), g * h));
  const auto a0 = Torus::TorusEquation(a.a[1], a.a[2]);
  EXPECT_TRUE(Same(a.a[0] * a0.denominator, a0.numerator));
}

}  // namespace

}  // namespace pairingd::core
