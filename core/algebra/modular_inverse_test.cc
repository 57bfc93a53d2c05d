#include "core/algebra/modular_inverse.h"

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "core/base/big_uint.h"
#include "gtest/gtest.h"

namespace pairingd::core {
namespace {

BigUint Inverse(const BigUint& x, const BigUint& p) {
  std::vector<uint64_t> words(x.data(), x.data() + p.WordLength());
  InvertModulo(p, words.data());
  BigUint inverse;
  for (size_t i = words.size(); i-- > 0;) inverse = (inverse << 64) + words[i];
  return inverse;
}

bool InvertsTo(const BigUint& x, const BigUint& p) {
  const BigUint inverse = Inverse(x, p);
  return inverse < p && x * inverse % p == 1;
}

TEST(InvertModuloTest, InvertsEveryResidueOfSmallPrimes) {
  for (const uint64_t p : {3, 5, 251, 8191}) {
    EXPECT_TRUE(Inverse(0, p) == 0);
    for (uint64_t x = 1; x < p; ++x) {
      ASSERT_TRUE(InvertsTo(x, p)) << x << " modulo " << p;
    }
  }
}

// The sizes lie on both sides of the ends of words and of 60-bit limbs.
TEST(InvertModuloTest, InvertsLongResidues) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
  const struct {
    int bits;
    uint64_t gap;
  } primes[] = {{53, 111},  {54, 33},    {59, 55},  {60, 93},
                {61, 1},    {63, 25},    {64, 59},  {65, 49},
                {120, 119}, {127, 1},    {255, 19}, {512, 569},
                {521, 1},   {1024, 105}, {1279, 1}, {1536, 3453}};
  for (const auto [bits, gap] : primes) {
    SCOPED_TRACE(bits);
    const BigUint p = (BigUint(1) << bits) - gap;
    EXPECT_TRUE(Inverse(0, p) == 0);
    for (int shift = 0; shift < bits; shift += 1 + bits / 64) {
      const BigUint power = BigUint(1) << shift;
      std::string bytes(p.ByteLength(), 0);
      for (char& byte : bytes) byte = static_cast<char>(random());
      ASSERT_TRUE(InvertsTo(power, p)) << shift;
      ASSERT_TRUE(InvertsTo(p - power, p)) << shift;
      ASSERT_TRUE(InvertsTo(BigUint::FromBytes(bytes) % (p - 1) + 1, p));
    }
  }
}

}  // namespace
}  // namespace pairingd::core
