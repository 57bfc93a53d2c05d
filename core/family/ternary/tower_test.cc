#include "core/family/ternary/tower.h"

#include <array>
#include <cstdint>
#include <random>

#include "core/algebra/field.h"
#include "core/algebra/powers.h"
#include "core/algebra/ternary_modulus.h"
#include "core/base/big_uint.h"
#include "core/kernel/portable/ternary_field.h"
#include "gtest/gtest.h"

namespace pairingd::core {
namespace {

template <typename Tower>
class TernaryTowerTest : public testing::Test {
 protected:
  using Fq6 = typename Tower::Fq6;

  Fq6 Random() {
    std::array<uint8_t, Fq6::kBytes> bytes;
    for (uint8_t& byte : bytes) byte = random_() % 243;
    Fq6 a;
    Fq6::FromBytes({bytes.data()}, &a);
    return a;
  }

  // NOLINTNEXTLINE(bugprone-random-generator-seed)
  std::mt19937 random_{3};
};

template <int kM, int kK, int kB>
using TowerOf =
    TernaryTower<PortableTernaryField<TernaryTrinomial<kM, kK>>, kB>;
using Towers = testing::Types<TowerOf<5, 4, 1>, TowerOf<5, 4, -1>,
                              TowerOf<7, 2, 1>, TowerOf<7, 2, -1>>;
TYPED_TEST_SUITE(TernaryTowerTest, Towers);

TYPED_TEST(TernaryTowerTest, FrobeniusMapsArePowers) {
  using Tower = TypeParam;
  for (int i = 0; i < 100; ++i) {
    const auto a = this->Random();
    const auto is_power = [&](const auto& b, int log) {
      return Equal(b, PublicPower(a, BigUint::Power(3, log))).Declassify();
    };
    ASSERT_TRUE(is_power(Tower::Cube(a), 1));
    ASSERT_TRUE(is_power(Tower::template Cube<2>(a), 2));
    ASSERT_TRUE(is_power(Tower::template Cube<3>(a), 3));
    ASSERT_TRUE(is_power(Tower::template Cube<4>(a), 4));
    ASSERT_TRUE(is_power(Tower::Frobenius(a), Tower::kM));
    ASSERT_TRUE(is_power(a.Conjugate(), 3 * Tower::kM));
  }
}

TYPED_TEST(TernaryTowerTest, IsAField) {
  for (int i = 0; i < 100; ++i) {
    const auto a = this->Random();
    const auto b = this->Random();
    const auto c = this->Random();
    ASSERT_TRUE(Equal(a * (b * c), (a * b) * c).Declassify());
    ASSERT_TRUE(Equal(a * (b + c), a * b + c * a).Declassify());
    ASSERT_TRUE(Equal(a.Square(), a * a).Declassify());
    ASSERT_TRUE(Equal(a * b * a.Inverse(), b).Declassify());
  }
}

}  // namespace
}  // namespace pairingd::core
