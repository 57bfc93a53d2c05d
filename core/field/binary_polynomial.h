// Polynomials over F_2 of bounded degree, one in each lane of a kernel.
//
// A kernel supplies what depends on the processor:
//
//   kLanes, kLimbBits
//   Limb                    kLimbBits coefficients of each lane; has ^ and &
//   Product                 the product of two limbs, in any form; has ^
//   Multiply(a, b)          a Product
//   Carry(product, below)   its low half plus the high half of `below`
//   SquareLow(a), SquareHigh(a)   the halves of a limb's square
//   EveryOther<k>(high, low)      bits k, k + 2, k + 4, ... of two limbs
//   Funnel<k>(high, low)          bits k, k + 1, k + 2, ... of two limbs
//   Ones<k>()               the limb whose lowest k bits are set
//   IsZero(a), Select(mask, a, b)
//   Load(words, count), Store(a, count, words)   `count` words of a limb

#ifndef PAIRINGD_CORE_FIELD_BINARY_POLYNOMIAL_H_
#define PAIRINGD_CORE_FIELD_BINARY_POLYNOMIAL_H_

#include <algorithm>
#include <cstdint>

#include "core/common/lanes.h"
#include "core/common/mask.h"

namespace pairingd::core {

// Has `kBits` coefficients; the spare bits of its top limb are zero.
template <typename Kernel, int kBits>
class BinaryPolynomial {
 public:
  static constexpr int kLimbs = (kBits - 1) / Kernel::kLimbBits + 1;
  static constexpr int kWords = (kBits - 1) / 64 + 1;
  using DoubleWidth = BinaryPolynomial<Kernel, 2 * kBits - 1>;

  static BinaryPolynomial Zero() { return {}; }
  static BinaryPolynomial One() {
    BinaryPolynomial one{};
    one.limbs_[0] = Kernel::template Ones<1>();
    return one;
  }

  [[gnu::always_inline]] BinaryPolynomial operator+(
      const BinaryPolynomial& b) const {
    BinaryPolynomial sum;
    for (int i = 0; i < kLimbs; ++i) sum.limbs_[i] = limbs_[i] ^ b.limbs_[i];
    return sum;
  }
  [[gnu::always_inline]] BinaryPolynomial operator-(
      const BinaryPolynomial& b) const {
    return *this + b;
  }
  BinaryPolynomial operator-() const { return *this; }

  [[gnu::always_inline]] DoubleWidth operator*(
      const BinaryPolynomial& b) const {
    Product terms[2 * kLimbs - 1];
    Convolve<kLimbs>(limbs_, b.limbs_, terms);
    DoubleWidth product;
#pragma unroll
    for (int i = 0; i < DoubleWidth::kLimbs; ++i) {
      product.limbs_[i] =
          Kernel::Carry(i < 2 * kLimbs - 1 ? terms[i] : Product{},
                        i > 0 ? terms[i - 1] : Product{});
    }
    return product;
  }

  [[gnu::always_inline]] DoubleWidth Square() const {
    DoubleWidth square;
#pragma unroll
    for (int i = 0; i < DoubleWidth::kLimbs; ++i) {
      square.limbs_[i] = i % 2 == 0 ? Kernel::SquareLow(limbs_[i / 2])
                                    : Kernel::SquareHigh(limbs_[i / 2]);
    }
    return square;
  }

  // The `kCount` coefficients from that of t^`kFirst` up. A negative `kFirst`
  // multiplies by a power of t.
  template <int kFirst, int kCount = kBits>
  [[gnu::always_inline]] BinaryPolynomial<Kernel, kCount> Slice() const {
    constexpr int kShift = kFirst & (Kernel::kLimbBits - 1);
    constexpr int kSkip = (kFirst - kShift) / Kernel::kLimbBits;
    BinaryPolynomial<Kernel, kCount> slice;
#pragma unroll
    for (int i = 0; i < slice.kLimbs; ++i) {
      if constexpr (kShift == 0) {
        slice.limbs_[i] = LimbOrZero(kSkip + i);
      } else {
        slice.limbs_[i] = Kernel::template Funnel<kShift>(
            LimbOrZero(kSkip + i + 1), LimbOrZero(kSkip + i));
      }
    }
    if constexpr (kFirst + kCount < kBits) slice.ClearSpareBits();
    return slice;
  }

  // The coefficients of t^`kFirst`, t^(`kFirst` + 2) and so on.
  template <int kFirst>
  [[gnu::always_inline]] auto EveryOther() const {
    BinaryPolynomial<Kernel, (kBits + 1 - kFirst) / 2> half;
#pragma unroll
    for (int i = 0; i < half.kLimbs; ++i) {
      half.limbs_[i] = Kernel::template EveryOther<kFirst>(
          LimbOrZero(2 * i + 1), limbs_[2 * i]);
    }
    return half;
  }

  Mask IsZero() const {
    Limb any = limbs_[0];
    for (int i = 1; i < kLimbs; ++i) any |= limbs_[i];
    return Kernel::IsZero(any);
  }

  static BinaryPolynomial Select(Mask mask, const BinaryPolynomial& a,
                                 const BinaryPolynomial& b) {
    BinaryPolynomial chosen;
    for (int i = 0; i < kLimbs; ++i) {
      chosen.limbs_[i] = Kernel::Select(mask, a.limbs_[i], b.limbs_[i]);
    }
    return chosen;
  }

  // `kWords` to a lane, lowest first, with no spare bit set.
  static BinaryPolynomial Load(
      LanePointers<const uint64_t, Kernel::kLanes> in) {
    BinaryPolynomial loaded;
#pragma unroll
    for (int i = 0; i < kLimbs; ++i) {
      loaded.limbs_[i] = Kernel::Load(in + i * kLimbWords, WordsInLimb(i));
    }
    return loaded;
  }
  void Store(LanePointers<uint64_t, Kernel::kLanes> out) const {
#pragma unroll
    for (int i = 0; i < kLimbs; ++i) {
      Kernel::Store(limbs_[i], WordsInLimb(i), out + i * kLimbWords);
    }
  }

 private:
  template <typename, int>
  friend class BinaryPolynomial;
  using Limb = typename Kernel::Limb;
  using Product = typename Kernel::Product;
  static constexpr int kLimbWords = Kernel::kLimbBits / 64;

  static constexpr int WordsInLimb(int i) {
    return std::min(kLimbWords, kWords - i * kLimbWords);
  }
  [[gnu::always_inline]] Limb LimbOrZero(int i) const {
    return 0 <= i && i < kLimbs ? limbs_[i] : Limb{};
  }
  [[gnu::always_inline]] void ClearSpareBits() {
    if constexpr (kBits % Kernel::kLimbBits != 0) {
      limbs_[kLimbs - 1] &= Kernel::template Ones<kBits % Kernel::kLimbBits>();
    }
  }

  // out[k] is the sum of a[i]·b[k - i], for k below 2·kCount - 1.
  template <int kCount>
  [[gnu::always_inline]] static void Convolve(const Limb* a, const Limb* b,
                                              Product* out) {
    if constexpr (kCount > 2 && kCount % 2 == 0) {
      ConvolveHalves<kCount / 2>(a, b, out);
    } else {
      ConvolvePairs<kCount>(a, b, out);
    }
  }

  // Karatsuba's method: three products of half the length.
  template <int kHalf>
  static void ConvolveHalves(const Limb* a, const Limb* b, Product* out) {
    Limb a_sum[kHalf];
    Limb b_sum[kHalf];
    for (int i = 0; i < kHalf; ++i) {
      a_sum[i] = a[i] ^ a[kHalf + i];
      b_sum[i] = b[i] ^ b[kHalf + i];
    }
    Product middle[2 * kHalf - 1];
    ConvolveOutOfLine<kHalf>(a, b, out);
    ConvolveOutOfLine<kHalf>(a + kHalf, b + kHalf, out + 2 * kHalf);
    ConvolveOutOfLine<kHalf>(a_sum, b_sum, middle);
    out[2 * kHalf - 1] =
        middle[kHalf - 1] ^ out[kHalf - 1] ^ out[3 * kHalf - 1];
#pragma unroll
    for (int i = 0; i < kHalf - 1; ++i) {
      const Product shared = out[kHalf + i] ^ out[2 * kHalf + i];
      out[kHalf + i] = shared ^ middle[i] ^ out[i];
      out[2 * kHalf + i] = shared ^ middle[kHalf + i] ^ out[3 * kHalf + i];
    }
  }

  template <int kCount>
  [[gnu::noinline]] static void ConvolveOutOfLine(const Limb* __restrict a,
                                                  const Limb* __restrict b,
                                                  Product* __restrict out) {
    Convolve<kCount>(a, b, out);
  }

  // Karatsuba's identity on every pair of limbs: n(n + 1)/2 products.
  template <int kCount>
  [[gnu::always_inline]] static void ConvolvePairs(const Limb* a, const Limb* b,
                                                   Product* out) {
    Product diagonal[kCount];
    Product window{};  // The sum of a[i]·b[i] over the i that out[k] involves.
#pragma unroll
    for (int k = 0; k < 2 * kCount - 1; ++k) {
      if (k < kCount) diagonal[k] = Kernel::Multiply(a[k], b[k]);
      window = window ^ diagonal[k % kCount];
      Product sum = window;
#pragma unroll
      for (int i = 0; i < kCount; ++i) {
        const int j = k - i;
        if (i < j && j < kCount) {
          sum = sum ^ Kernel::Multiply(a[i] ^ a[j], b[i] ^ b[j]);
        }
      }
      out[k] = sum;
    }
  }

  Limb limbs_[kLimbs];
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FIELD_BINARY_POLYNOMIAL_H_
