// The products of binary_polynomial.h on 128-bit limbs, for any width of
// PCLMULQDQ. `Limbs` derives from this, and supplies:
//
//   WordProduct<k>(a, b)   the instruction, whose immediate k picks the words
//   FoldHalves(a, b)       the sum of a's two words, and above it that of b's
//   Funnel<64>(high, low)

#ifndef PAIRINGD_CORE_ALGEBRA_CARRYLESS_LIMBS_H_
#define PAIRINGD_CORE_ALGEBRA_CARRYLESS_LIMBS_H_

#include <cstddef>
#include <cstdint>

#include "core/base/big_uint.h"

namespace pairingd::core {

template <typename Limbs, typename Limb>
struct CarrylessLimbs {
  static constexpr int kLimbBits = 128;

  // Karatsuba's three products of 64-bit words. Sums of them are put together
  // once, by Carry.
  struct Product {
    Product operator^(const Product& b) const {
      return {low ^ b.low, high ^ b.high, sums ^ b.sums};
    }
    Limb low, high, sums;
  };

  [[gnu::always_inline]] static Product Multiply(Limb a, Limb b) {
    const Limb sums = Limbs::FoldHalves(a, b);
    return {Limbs::template WordProduct<0x00>(a, b),
            Limbs::template WordProduct<0x11>(a, b),
            Limbs::template WordProduct<0x01>(sums, sums)};
  }

  [[gnu::always_inline]] static Limb Carry(const Product& product,
                                           const Product& below) {
    return product.low ^ below.high ^
           Limbs::template Funnel<64>(product.low ^ product.high ^ product.sums,
                                      below.low ^ below.high ^ below.sums);
  }

  static Limb SquareLow(Limb a) {
    return Limbs::template WordProduct<0x00>(a, a);
  }
  static Limb SquareHigh(Limb a) {
    return Limbs::template WordProduct<0x11>(a, a);
  }

  template <int kCount>
  static Limb Ones() {
    constexpr Uint128 kOnes = (Uint128{1} << kCount) - 1;
    Limb ones = {};
    for (size_t i = 0; i < sizeof(Limb) / sizeof(int64_t); ++i) {
      ones[i] = static_cast<int64_t>(kOnes >> (i % 2 * 64));
    }
    return ones;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_CARRYLESS_LIMBS_H_
