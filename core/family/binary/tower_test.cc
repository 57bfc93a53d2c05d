#include "core/family/binary/tower.h"

#include <cstdint>
#include <random>

#include "core/algebra/binary_field.h"
#include "core/algebra/field.h"
#include "core/kernel/portable/binary_limbs.h"
#include "gtest/gtest.h"

namespace pairingd::core {
namespace {

constexpr int kM = 7;
using Fq = BinaryField<PortableBinaryLimbs, kM, 1>;

// The element whose coefficients are the m-bit groups of `bits`.
template <Field F>
F FromBits(Uint128 bits) {
  uint64_t words[F::kWords];
  for (int i = 0; i < F::kWords; ++i) words[i] = (bits >> (kM * i)) % (1 << kM);
  return F::Load({words});
}

template <typename F>
class BinaryTowerTest : public testing::Test {};

using Towers =
    testing::Types<BinaryQuadratic<Fq>, BinaryCubic<Fq>, BinaryQuartic<Fq>,
                   BinaryQuartic<BinaryCubic<Fq>>>;
TYPED_TEST_SUITE(BinaryTowerTest, Towers);

TYPED_TEST(BinaryTowerTest, PowersOfTwoMatchRepeatedProducts) {
  using F = TypeParam;
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (int trial = 0; trial < 20; ++trial) {
    const F a = FromBits<F>(Uint128{random()} << 64 | random());
    F power = a;
    for (int count = 1; count <= kBinaryDegree<F>; ++count) {
      const F root = power;
      power = power * power;
      ASSERT_TRUE(Equal(SquareTimes(a, count), power).Declassify());
      ASSERT_TRUE(Equal(SquareRoot(power), root).Declassify());
      if (count % kM != 0) continue;
      ASSERT_TRUE(Equal(Frobenius(a, count / kM), power).Declassify());
    }
    ASSERT_TRUE(Equal(power, a).Declassify());
  }
}

TEST(BinaryCubicTest, SolvesEveryQuadraticThatHasARoot) {
  using F = BinaryCubic<Fq>;
  // Of the roots y and y + 1, this visits the one with constant bit 0.
  for (int bits = 0; bits < 1 << (3 * kM); bits += 2) {
    const F y = FromBits<F>(bits);
    const F root = SolveQuadratic(y.Square() + y);
    ASSERT_TRUE((Equal(root, y) | Equal(root, y + F::One())).Declassify());
  }
}

}  // namespace
}  // namespace pairingd::core
