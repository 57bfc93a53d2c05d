// Polynomials over F_2 of bounded degree, one in each lane.
//
// `Limbs` supplies what depends on the processor:
//
//   kLanes, kLimbBits
//   Limb                    kLimbBits coefficients of each lane; has ^ and &
//   Product                 the product of two limbs, in any form; has ^
//   Multiply(a, b)          a Product
//   Carry(product, below)   its low half plus the high half of `below`
//   SquareLow(a), SquareHigh(a)   the halves of a limb's square
//   Interleave<h>(even, odd)      half h of the bits of two limbs in turn
//   EveryOther<k>(high, low)      bits k, k + 2, k + 4, ... of two limbs
//   Funnel<k>(high, low)          bits k, k + 1, k + 2, ... of two limbs
//   Ones<k>()               the limb whose lowest k bits are set
//   IsZero(a), Select(mask, a, b)
//   Load(words, count), Store(a, count, words)   `count` words of a limb

#ifndef PAIRINGD_CORE_ALGEBRA_BINARY_POLYNOMIAL_H_
#define PAIRINGD_CORE_ALGEBRA_BINARY_POLYNOMIAL_H_

#include <algorithm>
#include <cstdint>

#include "core/base/lanes.h"
#include "core/base/mask.h"

namespace pairingd::core {

// Has `kBits` coefficients; the spare bits of its top limb are zero.
template <typename Limbs, int kBits>
class BinaryPolynomial {
 public:
  static constexpr int kLimbs = (kBits - 1) / Limbs::kLimbBits + 1;
  static constexpr int kWords = (kBits - 1) / 64 + 1;
  using DoubleWidth = BinaryPolynomial<Limbs, 2 * kBits - 1>;

  static BinaryPolynomial Zero() { return {}; }
  static BinaryPolynomial One() {
    BinaryPolynomial one{};
    one.limbs_[0] = Limbs::template Ones<1>();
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
    Limb limbs[2 * kLimbs];
    Multiply<kLimbs>(limbs_, b.limbs_, limbs);
    DoubleWidth product;
#pragma unroll
    for (int i = 0; i < DoubleWidth::kLimbs; ++i) product.limbs_[i] = limbs[i];
    return product;
  }

  [[gnu::always_inline]] DoubleWidth Square() const {
    DoubleWidth square;
#pragma unroll
    for (int i = 0; i < DoubleWidth::kLimbs; ++i) {
      square.limbs_[i] = i % 2 == 0 ? Limbs::SquareLow(limbs_[i / 2])
                                    : Limbs::SquareHigh(limbs_[i / 2]);
    }
    return square;
  }

  // The `kCount` coefficients from that of t^`kFirst` up. A negative `kFirst`
  // multiplies by a power of t.
  template <int kFirst, int kCount = kBits>
  [[gnu::always_inline]] BinaryPolynomial<Limbs, kCount> Slice() const {
    constexpr int kShift = kFirst & (Limbs::kLimbBits - 1);
    constexpr int kSkip = (kFirst - kShift) / Limbs::kLimbBits;
    BinaryPolynomial<Limbs, kCount> slice;
#pragma unroll
    for (int i = 0; i < slice.kLimbs; ++i) {
      if constexpr (kShift == 0) {
        slice.limbs_[i] = LimbOrZero(kSkip + i);
      } else {
        slice.limbs_[i] = Limbs::template Funnel<kShift>(
            LimbOrZero(kSkip + i + 1), LimbOrZero(kSkip + i));
      }
    }
    if constexpr (kFirst + kCount < kBits) slice.ClearSpareBits();
    return slice;
  }

  // The coefficients of t^`kFirst`, t^(`kFirst` + 2) and so on.
  template <int kFirst>
  [[gnu::always_inline]] auto EveryOther() const {
    BinaryPolynomial<Limbs, (kBits + 1 - kFirst) / 2> half;
#pragma unroll
    for (int i = 0; i < half.kLimbs; ++i) {
      half.limbs_[i] = Limbs::template EveryOther<kFirst>(LimbOrZero(2 * i + 1),
                                                          limbs_[2 * i]);
    }
    return half;
  }

  // even(t²) + t·odd(t²).
  [[gnu::always_inline]] static BinaryPolynomial Interleave(
      const BinaryPolynomial<Limbs, (kBits + 1) / 2>& even,
      const BinaryPolynomial<Limbs, kBits / 2>& odd) {
    BinaryPolynomial whole;
#pragma unroll
    for (int i = 0; i < kLimbs; ++i) {
      const Limb e = even.limbs_[i / 2];
      const Limb o = odd.LimbOrZero(i / 2);
      whole.limbs_[i] = i % 2 == 0 ? Limbs::template Interleave<0>(e, o)
                                   : Limbs::template Interleave<1>(e, o);
    }
    return whole;
  }

  Mask IsZero() const {
    Limb any = limbs_[0];
    for (int i = 1; i < kLimbs; ++i) any |= limbs_[i];
    return Limbs::IsZero(any);
  }

  static BinaryPolynomial Select(Mask mask, const BinaryPolynomial& a,
                                 const BinaryPolynomial& b) {
    BinaryPolynomial chosen;
    for (int i = 0; i < kLimbs; ++i) {
      chosen.limbs_[i] = Limbs::Select(mask, a.limbs_[i], b.limbs_[i]);
    }
    return chosen;
  }

  // `kWords` to a lane, lowest first, with no spare bit set.
  static BinaryPolynomial Load(LanePointers<const uint64_t, Limbs::kLanes> in) {
    BinaryPolynomial loaded;
#pragma unroll
    for (int i = 0; i < kLimbs; ++i) {
      loaded.limbs_[i] = Limbs::Load(in + i * kLimbWords, WordsInLimb(i));
    }
    return loaded;
  }
  void Store(LanePointers<uint64_t, Limbs::kLanes> out) const {
#pragma unroll
    for (int i = 0; i < kLimbs; ++i) {
      Limbs::Store(limbs_[i], WordsInLimb(i), out + i * kLimbWords);
    }
  }

 private:
  template <typename, int>
  friend class BinaryPolynomial;
  using Limb = typename Limbs::Limb;
  using Product = typename Limbs::Product;
  static constexpr int kLimbWords = Limbs::kLimbBits / 64;

  static constexpr int WordsInLimb(int i) {
    return std::min(kLimbWords, kWords - i * kLimbWords);
  }
  [[gnu::always_inline]] Limb LimbOrZero(int i) const {
    return 0 <= i && i < kLimbs ? limbs_[i] : Limb{};
  }
  [[gnu::always_inline]] void ClearSpareBits() {
    if constexpr (kBits % Limbs::kLimbBits != 0) {
      limbs_[kLimbs - 1] &= Limbs::template Ones<kBits % Limbs::kLimbBits>();
    }
  }

  // `out` gets the 2·kCount limbs of a·b.
  template <int kCount>
  [[gnu::always_inline]] static void Multiply(const Limb* a, const Limb* b,
                                              Limb* out) {
    if constexpr (kCount > 2 && kCount % 2 == 0) {
      MultiplyByHalves<kCount / 2>(a, b, out);
    } else {
      MultiplyByPairs<kCount>(a, b, out);
    }
  }

  // Karatsuba's method: three products of half the length.
  template <int kHalf>
  [[gnu::always_inline]] static void MultiplyByHalves(const Limb* a,
                                                      const Limb* b,
                                                      Limb* out) {
    Limb a_sum[kHalf];
    Limb b_sum[kHalf];
#pragma unroll
    for (int i = 0; i < kHalf; ++i) {
      a_sum[i] = a[i] ^ a[kHalf + i];
      b_sum[i] = b[i] ^ b[kHalf + i];
    }
    Limb low[2 * kHalf];
    Limb high[2 * kHalf];
    Limb middle[2 * kHalf];
    MultiplyOutOfLine<kHalf>(a, b, low);
    MultiplyOutOfLine<kHalf>(a + kHalf, b + kHalf, high);
    MultiplyOutOfLine<kHalf>(a_sum, b_sum, middle);
#pragma unroll
    for (int i = 0; i < kHalf; ++i) {
      const Limb shared = low[kHalf + i] ^ high[i];
      out[i] = low[i];
      out[kHalf + i] = shared ^ middle[i] ^ low[i];
      out[2 * kHalf + i] = shared ^ middle[kHalf + i] ^ high[kHalf + i];
      out[3 * kHalf + i] = high[kHalf + i];
    }
  }

  template <int kCount>
  [[gnu::noinline]] static void MultiplyOutOfLine(const Limb* __restrict a,
                                                  const Limb* __restrict b,
                                                  Limb* __restrict out) {
    Multiply<kCount>(a, b, out);
  }

  // Karatsuba's identity on every pair of limbs: n(n + 1)/2 products.
  template <int kCount>
  [[gnu::always_inline]] static void MultiplyByPairs(const Limb* a,
                                                     const Limb* b, Limb* out) {
    Product diagonal[kCount];
    // The sum of a[i] b[i] over the i that column k involves.
    Product window{};
    Product below{};
#pragma unroll
    for (int k = 0; k < 2 * kCount - 1; ++k) {
      if (k < kCount) diagonal[k] = Limbs::Multiply(a[k], b[k]);
      window = window ^ diagonal[k % kCount];
      Product column = window;
#pragma unroll
      for (int i = 0; i < kCount; ++i) {
        const int j = k - i;
        if (i < j && j < kCount) {
          column = column ^ Limbs::Multiply(a[i] ^ a[j], b[i] ^ b[j]);
        }
      }
      out[k] = Limbs::Carry(column, below);
      below = column;
    }
    out[2 * kCount - 1] = Limbs::Carry(Product{}, below);
  }

  Limb limbs_[kLimbs];
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_BINARY_POLYNOMIAL_H_
