// Integers for public constants: moduli, exponents and lattice bases.
//
//   constexpr BigUint kP = BigUint::FromHex("1a0111ea...");
//   constexpr BigUint kRootExponent = (kP + 1) >> 2;
//
// Everything here takes variable time. Secrets are `Scalar`s or field elements.

#ifndef PAIRINGD_CORE_BASE_BIG_UINT_H_
#define PAIRINGD_CORE_BASE_BIG_UINT_H_

#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace pairingd::core {

using Uint128 = unsigned __int128;

// An integer modulo 2^4096, so a negative number is its two's complement.
class BigUint {
 public:
  static constexpr int kWords = 64;

  constexpr BigUint() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): lets formulas read as printed.
  constexpr BigUint(uint64_t value) : words_{value} {}

  // `hex` holds lower-case digits only.
  static constexpr BigUint FromHex(std::string_view hex) {
    BigUint result;
    for (size_t i = 0; i < hex.size(); ++i) {
      const char c = hex[hex.size() - 1 - i];
      const uint64_t digit = c <= '9' ? c - '0' : c - 'a' + 10;
      result.words_[i / 16] |= digit << (4 * (i % 16));
    }
    return result;
  }

  // Big-endian, as is ToBytes.
  static constexpr BigUint FromBytes(std::string_view bytes) {
    BigUint result;
    for (size_t i = 0; i < bytes.size(); ++i) {
      const uint64_t byte = static_cast<uint8_t>(bytes[bytes.size() - 1 - i]);
      result.words_[i / 8] |= byte << (8 * (i % 8));
    }
    return result;
  }

  static constexpr BigUint Power(BigUint base, int exponent) {
    BigUint result = 1;
    for (; exponent > 0; exponent >>= 1) {
      if (exponent & 1) result = result * base;
      base = base * base;
    }
    return result;
  }

  std::string ToBytes(size_t size) const {
    std::string bytes(size, 0);
    for (size_t i = 0; i < size; ++i) {
      bytes[size - 1 - i] = static_cast<char>(Bits(8 * i, 8));
    }
    return bytes;
  }

  // The lowest `kCount` digits in radix 2^`kRadixBits`.
  template <int kCount, int kRadixBits = 64>
  constexpr std::array<uint64_t, kCount> ToLimbs() const {
    std::array<uint64_t, kCount> limbs{};
    for (int i = 0; i < kCount; ++i) {
      limbs[i] = Bits(i * kRadixBits, kRadixBits);
    }
    return limbs;
  }

  // All `kWords` words, least significant first.
  constexpr const uint64_t* data() const { return words_.data(); }
  constexpr uint64_t word(int i) const { return i < kWords ? words_[i] : 0; }
  constexpr bool Bit(int i) const { return (word(i / 64) >> (i % 64)) & 1; }
  // `count` bits, 1 to 64, from bit `first` up.
  constexpr uint64_t Bits(int first, int count) const {
    const Uint128 pair = Uint128{word(first / 64 + 1)} << 64 | word(first / 64);
    return static_cast<uint64_t>(pair >> (first % 64)) &
           (~uint64_t{0} >> (64 - count));
  }
  constexpr int WordLength() const {
    int length = kWords;
    while (length > 0 && words_[length - 1] == 0) --length;
    return length;
  }
  constexpr int BitLength() const {
    const int length = WordLength();
    return length == 0 ? 0 : 64 * length - std::countl_zero(words_[length - 1]);
  }
  constexpr int ByteLength() const { return (BitLength() + 7) / 8; }
  constexpr bool IsNegative() const { return Bit(64 * kWords - 1); }
  constexpr BigUint Abs() const { return IsNegative() ? -*this : *this; }

  // These compare as unsigned.
  constexpr bool operator==(const BigUint&) const = default;
  friend constexpr std::strong_ordering operator<=>(const BigUint& a,
                                                    const BigUint& b) {
    int i = kWords - 1;
    while (i > 0 && a.words_[i] == b.words_[i]) --i;
    return a.words_[i] <=> b.words_[i];
  }

  friend constexpr BigUint operator+(BigUint a, const BigUint& b) {
    Uint128 carry = 0;
    for (int i = 0; i < kWords; ++i, carry >>= 64) {
      carry += Uint128{a.words_[i]} + b.words_[i];
      a.words_[i] = static_cast<uint64_t>(carry);
    }
    return a;
  }
  friend constexpr BigUint operator-(BigUint a) {
    for (uint64_t& word : a.words_) word = ~word;
    return a + 1;
  }
  friend constexpr BigUint operator-(const BigUint& a, const BigUint& b) {
    return a + -b;
  }
  friend constexpr BigUint operator*(const BigUint& a, const BigUint& b) {
    BigUint product;
    const int a_words = a.WordLength();
    const int b_words = b.WordLength();
    for (int i = 0; i < a_words; ++i) {
      Uint128 carry = 0;
      for (int j = 0; j <= b_words && i + j < kWords; ++j, carry >>= 64) {
        carry += Uint128{a.words_[i]} * b.word(j) + product.words_[i + j];
        product.words_[i + j] = static_cast<uint64_t>(carry);
      }
    }
    return product;
  }
  friend constexpr BigUint operator>>(const BigUint& a, int shift) {
    BigUint result;
    for (int i = 0; i < kWords; ++i) {
      result.words_[i] = a.Bits(64 * i + shift, 64);
    }
    return result;
  }
  friend constexpr BigUint operator<<(const BigUint& a, int shift) {
    BigUint power;
    power.words_[shift / 64] = uint64_t{1} << (shift % 64);
    return power * a;
  }

  // The quotient and remainder, as unsigned. `divisor` is not zero.
  static constexpr std::pair<BigUint, BigUint> Divide(BigUint dividend,
                                                      const BigUint& divisor) {
    // Each round divides the leading bits, rounding down, and so takes some
    // sixty bits off the dividend.
    const int cut = std::max(divisor.BitLength() - 63, 0);
    const uint64_t leading = divisor.Bits(cut, 63) + (cut > 0 ? 1 : 0);
    BigUint quotient;
    while (dividend >= divisor) {
      const int shift = std::max(dividend.BitLength() - cut - 125, 0);
      const Uint128 head = Uint128{dividend.Bits(cut + shift + 64, 64)} << 64 |
                           dividend.Bits(cut + shift, 64);
      const Uint128 estimate = std::max<Uint128>(head / leading, 1);
      BigUint step = static_cast<uint64_t>(estimate);
      step.words_[1] = static_cast<uint64_t>(estimate >> 64);
      step = step << shift;
      quotient = quotient + step;
      dividend = dividend - step * divisor;
    }
    return {quotient, dividend};
  }
  friend constexpr BigUint operator/(const BigUint& a, const BigUint& b) {
    return Divide(a, b).first;
  }
  friend constexpr BigUint operator%(const BigUint& a, const BigUint& b) {
    return Divide(a, b).second;
  }

  // The least residue of this number, read as signed.
  constexpr BigUint SignedMod(const BigUint& modulus) const {
    const BigUint residue = Abs() % modulus;
    return IsNegative() && residue != 0 ? modulus - residue : residue;
  }

 private:
  std::array<uint64_t, kWords> words_{};
};

// The constant c0 + c1 u of a quadratic extension. Either part may be negative.
struct Fp2Constant {
  BigUint c0;
  BigUint c1 = 0;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_BIG_UINT_H_
