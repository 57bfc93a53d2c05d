#include "core/base/big_uint.h"

#include <openssl/bn.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <random>
#include <string>

#include "core/base/naf.h"
#include "gtest/gtest.h"

namespace pairingd::core {

namespace {

constexpr int kBytes = 8 * BigUint::kWords;

using Bignum = std::unique_ptr<BIGNUM, decltype(&BN_free)>;

Bignum ToBignum(const BigUint& a) {
  const std::string bytes = a.ToBytes(kBytes);
  return {BN_bin2bn(reinterpret_cast<const uint8_t*>(bytes.data()), kBytes,
                    nullptr),
          BN_free};
}

// Runs of zeros and ones, which make long carries.
BigUint Random(std::mt19937_64& random) {
  std::string bytes(1 + random() % (kBytes / 2), 0);
  for (char& byte : bytes) {
    byte = static_cast<char>(random() % 3 == 0 ? random() : 0 - random() % 2);
  }
  return BigUint::FromBytes(bytes);
}

TEST(BigUintTest, AgreesWithOpenSsl) {
  const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> context(BN_CTX_new(),
                                                                BN_CTX_free);
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
  const Bignum r = ToBignum(0), s = ToBignum(0);
  for (int i = 0; i < 2000; ++i) {
    const BigUint a = Random(random), b = Random(random) + 1;
    const Bignum x = ToBignum(a), y = ToBignum(b);
    const int shift = random() % 2048;
    BN_add(r.get(), x.get(), y.get());
    ASSERT_EQ(BN_cmp(r.get(), ToBignum(a + b).get()), 0);
    BN_mul(r.get(), x.get(), y.get(), context.get());
    ASSERT_EQ(BN_cmp(r.get(), ToBignum(a * b).get()), 0);
    BN_div(r.get(), s.get(), x.get(), y.get(), context.get());
    ASSERT_EQ(BN_cmp(r.get(), ToBignum(a / b).get()), 0);
    ASSERT_EQ(BN_cmp(s.get(), ToBignum(a % b).get()), 0);
    BN_mod_sub(r.get(), x.get(), y.get(), y.get(), context.get());
    ASSERT_EQ(BN_cmp(r.get(), ToBignum((a - b).SignedMod(b)).get()), 0);
    BN_lshift(r.get(), x.get(), shift);
    ASSERT_EQ(BN_cmp(r.get(), ToBignum(a << shift).get()), 0);
    BN_rshift(r.get(), x.get(), shift);
    ASSERT_EQ(BN_cmp(r.get(), ToBignum(a >> shift).get()), 0);
    ASSERT_EQ(a.BitLength(), BN_num_bits(x.get()));
    ASSERT_EQ(a < b, BN_cmp(x.get(), y.get()) < 0);
  }
}

TEST(NafTest, IsTheNonAdjacentFormOfEverySmallNumber) {
  for (const int radix : {2, 3}) {
    for (int width = 2; width <= 5; ++width) {
      for (int k = 0; k < 1000; ++k) {
        const NafDigits digits(k, radix, width);
        ASSERT_TRUE(digits.size() == 0 || digits[digits.size() - 1] > 0);
        int value = 0;
        int zeros = width;
        for (int i = digits.size(); i-- > 0; ++zeros) {
          value = radix * value + digits[i];
          if (digits[i] == 0) continue;
          ASSERT_NE(digits[i] % radix, 0);
          ASSERT_LE(std::abs(digits[i]),
                    BigUint::Power(radix, width).word(0) / 2);
          ASSERT_GE(zeros, width);
          zeros = 0;
        }
        ASSERT_EQ(value, k);
      }
    }
  }
}

TEST(NafTest, DigitsAddUpAndLeadWithOne) {
  for (int n = 1; n < 5000; ++n) {
    const Naf digits(n);
    int sum = 0;
    for (int i = digits.size() - 1; i >= 0; --i) {
      sum = 2 * sum + digits[i];
      if (i + 3 < digits.size()) {
        ASSERT_EQ(digits[i] * digits[i + 1], 0) << n;
      }
    }
    ASSERT_EQ(sum, n);
    ASSERT_EQ(digits[digits.size() - 1], 1) << n;
  }
}

TEST(NafTest, WiderDigitsAreOddSmallAndApart) {
  for (int n = 1; n < 5000; ++n) {
    const WindowNaf<4> digits(n);
    int sum = 0;
    for (int i = digits.size() - 1, last = i + 4; i >= 0; --i) {
      sum = 2 * sum + digits[i];
      if (digits[i] == 0) continue;
      ASSERT_TRUE(digits[i] % 2 != 0 && std::abs(digits[i]) < 8) << n;
      ASSERT_GE(last - i, 4) << n;
      last = i;
    }
    ASSERT_EQ(sum, n);
    ASSERT_GT(digits[digits.size() - 1], 0) << n;
  }
}

}  // namespace

}  // namespace pairingd::core
