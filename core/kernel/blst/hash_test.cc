// Against blst: the expansion of messages, and the exceptional cases of the
// maps to BLS12-381, which no message is known to reach.

#include <blst.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/algebra/prime_field.h"
#include "core/base/big_uint.h"
#include "core/curve/hash/hash_input.h"
#include "core/curve/hash/sswu.h"
#include "core/family/sextic/bls12.h"
#include "core/kernel/blst/field.h"
#include "core/kernel/kernel.h"
#include "core/suite/parameters/bls12_381.h"
#include "gtest/gtest.h"

namespace pairingd::core {
namespace {

using Curve = Bls12<Bls12381Params, BlstField>;
using Fp2 = Curve::Tower::Fp2;

// Its square is -1 / Z.
constexpr std::string_view kZeroDenominator =
    "01f7462c8b6cbf74db38f4a9a3d71bda12f01df4948d09ff046edbdd403fc310"
    "88b69520ee5c57fb7cc51062bde821b8";
// It maps into the isogeny's kernel.
constexpr std::string_view kPole =
    "1377c0192d99508a317127abf17c64205c7aad448380027efb47ae73ea231dbd"
    "6ecd3f2841b63d309c35bb8fd13e48f0";

BlstField FromHex(std::string_view hex) {
  return FromInteger<BlstField>(BigUint::FromHex(hex));
}

// `theirs` is blst's affine point, whose identity is (0, 0).
template <typename F, typename BlstPoint>
void ExpectSame(const AffinePoint<F>& ours, const BlstPoint& theirs) {
  const F x = std::bit_cast<F>(theirs.x);
  const F y = std::bit_cast<F>(theirs.y);
  ASSERT_EQ(ours.identity.Declassify(), (x.IsZero() & y.IsZero()).Declassify());
  EXPECT_TRUE(
      (ours.identity | (Equal(ours.x, x) & Equal(ours.y, y))).Declassify());
}

class Bls12381HashTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!CpuRunsBlst()) GTEST_SKIP() << "this processor cannot run blst";
  }
};

TEST_F(Bls12381HashTest, ExpandsMessagesAsBlstDoes) {
  const auto raw = [](std::string& text) {
    return reinterpret_cast<uint8_t*>(text.data());
  };
  for (const size_t size : {1, 31, 32, 33, 128, 256, 8159, 8160}) {
    for (const size_t dst_size : {1, 43, 128, 255, 256, 1000}) {
      for (const size_t message_size : {0, 1, 64, 1000}) {
        std::string message(message_size, '\xa5'), dst(dst_size, 'd');
        std::string expected(size, 0);
        blst_expand_message_xmd(raw(expected), size, raw(message), message_size,
                                raw(dst), dst_size);
        ASSERT_EQ(ExpandMessageXmd({message, dst}, size), expected)
            << size << " " << dst_size << " " << message_size;
      }
    }
  }
}

TEST_F(Bls12381HashTest, MapsToG1AsBlstDoes) {
  using G1 = Curve::G1;
  for (const std::string_view hex :
       std::array<std::string_view, 4>{"00", kZeroDenominator, kPole, "2a"}) {
    SCOPED_TRACE(hex);
    const BlstField u = FromHex(hex);
    const auto image =
        Sswu<G1, BlstField, Bls12381Params::G1Isogeny>::Map(*G1::Format(), u);
    EXPECT_EQ(image.identity.Declassify(), hex == kPole);

    const auto input = std::bit_cast<blst_fp>(u);
    blst_p1 point;
    blst_map_to_g1(&point, &input, nullptr);
    blst_p1_affine expected;
    blst_p1_to_affine(&expected, &point);
    ExpectSame(G1::ClearCofactor(G1::ToProjective(image)), expected);
  }
}

// Here -1 / Z is no square, and the kernel has no point over Fp2.
TEST_F(Bls12381HashTest, MapsToG2AsBlstDoes) {
  using G2 = Curve::G2;
  for (const Fp2& u : {Fp2::Zero(), Fp2::One(), Fp2::One().TimesGenerator()}) {
    const auto image =
        Sswu<G2, BlstField, Bls12381Params::G2Isogeny>::Map(*G2::Format(), u);

    const auto input = std::bit_cast<blst_fp2>(u);
    blst_p2 point;
    blst_map_to_g2(&point, &input, nullptr);
    blst_p2_affine expected;
    blst_p2_to_affine(&expected, &point);
    ExpectSame(G2::ClearCofactor(G2::ToProjective(image)), expected);
  }
}

}  // namespace
}  // namespace pairingd::core
