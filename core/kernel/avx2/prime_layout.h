// How the `avx2` kernel cuts a residue into limbs, and the constants that
// follow from the prime. Include between PAIRINGD_BEGIN_AVX2 and
// PAIRINGD_END_AVX2.
//
// With B = kRadixBits, limb i is a double: a signed integer times 2^(B i), its
// weight. So a number is the plain sum of its limbs. A limb is *short* if that
// integer is at most about 2^(B - 1) in size.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_PRIME_LAYOUT_H_
#define PAIRINGD_CORE_KERNEL_AVX2_PRIME_LAYOUT_H_

#include <array>
#include <bit>
#include <cstdint>

#include "core/base/big_uint.h"
#include "core/base/words.h"

namespace pairingd::core {

template <const BigUint& kPrime>
struct Avx2Layout {
  // The fewest limbs of at most 48 bits that hold 4 p with its sign, and then
  // the narrowest.
  static constexpr int kBits = kPrime.BitLength();
  static constexpr int kLimbs = (kBits + 3 + 47) / 48;
  static constexpr int kRadixBits = (kBits + 3 + kLimbs - 1) / kLimbs;
  // R is the weight of the top limb.
  static constexpr int kMontgomeryBits = kRadixBits * (kLimbs - 1);
  static_assert(kRadixBits >= 40, "the prime is too short for these bounds");

  // No denormal arises. Every operand is an integer, or one of the ratios
  // below, which are at least 1 / p and so multiples of 2^-(kBits + 53). Sums,
  // products with an integer, and their roundings are again such multiples. So
  // a result is zero, or far above 2^-1022.
  static_assert(kBits + 53 < 1022);
  // Nor does an infinity: no number exceeds the top column's Rounder.
  static_assert(53 + kRadixBits * 2 * kLimbs < 1023);

  using Limbs = std::array<double, kLimbs>;

  static constexpr double TwoTo(int n) {
    return std::bit_cast<double>(static_cast<uint64_t>(1023 + n) << 52);
  }
  static constexpr double Weight(int i) { return TwoTo(kRadixBits * i); }

  // The doubles within 2^51 Weight(i) of this are the multiples of Weight(i),
  // and their bit patterns are consecutive. So adding it to a number rounds the
  // number to such a multiple, and also converts it to an integer.
  static constexpr double Rounder(int i) { return 0x1.8p52 * Weight(i); }

  // `n` may be negative.
  static constexpr Limbs ShortLimbs(const BigUint& n) {
    Limbs limbs;
    int64_t carry = 0;
    for (int i = 0; i < kLimbs; ++i) {
      const int64_t digit = n.Bits(kRadixBits * i, kRadixBits) + carry;
      carry = digit >> (kRadixBits - 1) != 0;
      limbs[i] = static_cast<double>(digit - (carry << kRadixBits)) * Weight(i);
    }
    return limbs;
  }

  // n / p, with a relative error below kRatioError. `n` may be negative.
  static constexpr double Ratio(const BigUint& n) {
    const int shift = 63 + kBits - n.Abs().BitLength();
    const auto size =
        static_cast<double>(((n.Abs() << shift) / kPrime).word(0));
    return (n.IsNegative() ? -size : size) * TwoTo(-shift);
  }
  static constexpr double kRatioError = 0x1p-53 + 0x1p-62;

  static constexpr Limbs kMinusP = ShortLimbs(-kPrime);
  static constexpr Limbs kOne = ShortLimbs(BigUint(1) << kMontgomeryBits);
  static constexpr double kReciprocal = Ratio(1);

  // What a reduction adds up. For i below kLimbs - 1, row i is the residue of
  // Weight(i) / R that is nearest to zero. The last row is -p.
  struct Row {
    Limbs limbs;
    double ratio;
  };
  static constexpr std::array<Row, kLimbs> kRows = [] {
    std::array<Row, kLimbs> rows;
    rows.back() = {kMinusP, -1};
    BigUint residue = 1;
    for (int i = kLimbs - 2; i >= 0; --i) {
      const BigUint multiple = residue.word(0) * NegatedInverse(kPrime.word(0));
      residue = (residue + kPrime * multiple.Bits(0, kRadixBits)) >> kRadixBits;
      const BigUint nearest = 2 * residue > kPrime ? residue - kPrime : residue;
      rows[i] = {ShortLimbs(nearest), Ratio(nearest)};
    }
    return rows;
  }();

  // What a unit of each of a product's top two columns adds to the quotient by
  // p R. The lower of them first loses kDroppedBits, to fit in a double.
  static constexpr int kDroppedBits = 12;
  static constexpr double kNextRatio =
      Ratio(BigUint(1) << (kMontgomeryBits + kDroppedBits));
  static constexpr double kTopRatio =
      Ratio(BigUint(1) << (kMontgomeryBits + kRadixBits));
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX2_PRIME_LAYOUT_H_
