// Products and Montgomery's reduction on AVX-512 IFMA, for integers that do not
// fit in the registers. Include between PAIRINGD_BEGIN_AVX512 and
// PAIRINGD_END_AVX512.
//
// One operand is cut into strips that do fit. A short loop runs a strip along
// the other operand, with the columns that it covers in registers too, so each
// load and store is spread over some twenty multiplications. All primes share
// those loops.

#ifndef PAIRINGD_CORE_KERNEL_AVX512_LONG_PRODUCTS_H_
#define PAIRINGD_CORE_KERNEL_AVX512_LONG_PRODUCTS_H_

#include <immintrin.h>

#include <algorithm>
#include <cstdint>

#include "core/algebra/growth.h"
#include "core/base/big_uint.h"
#include "core/base/words.h"

namespace pairingd::core {

// `kWidth` limbs of 52 bits. Every function adds to the columns at `t`.
template <int kWidth>
class Avx512Strip {
 public:
  // The product of `strip` with the `count` limbs of `other`, which are vectors
  // or words for all lanes.
  template <typename Limb>
  [[gnu::noinline]] static void AddProduct(const __m512i* strip,
                                           const Limb* other, int count,
                                           __m512i* t) {
    Avx512Strip self(strip, t);
#pragma nounroll
    for (int j = 0; j < count; ++j) {
      t[j] = self.Advance(Vector(other[j]), t[j + kWidth]);
    }
    self.Flush(t + count);
  }

  // Doubles 2 kWidth columns, and adds the square of `strip`.
  [[gnu::noinline]] static void DoubleAndAddSquare(const __m512i* strip,
                                                   __m512i* t) {
    Avx512Strip self(strip, t);
    const __m512i* const x = self.limbs_;
    __m512i high = {};
#pragma unroll
    for (int k = 0; k < 2 * kWidth; ++k) {
      __m512i low = t[k];
      __m512i next_high = {};
#pragma unroll
      for (int i = 0; i < kWidth; ++i) {
        if (2 * i >= k || k - i >= kWidth) continue;
        low = _mm512_madd52lo_epu64(low, x[i], x[k - i]);
        next_high = _mm512_madd52hi_epu64(next_high, x[i], x[k - i]);
      }
      const __m512i twice = _mm512_slli_epi64(low + high, 1);
      t[k] = k % 2 == 0 ? _mm512_madd52lo_epu64(twice, x[k / 2], x[k / 2])
                        : _mm512_madd52hi_epu64(twice, x[k / 2], x[k / 2]);
      high = next_high;
    }
  }

  // The multiple of `strip`, the low limbs of a prime, that clears `count`
  // columns. Carries them on, and leaves the multiplier's limbs in their place.
  [[gnu::noinline]] static void Clear(const uint64_t* strip,
                                      uint64_t negated_inverse, int count,
                                      __m512i* t) {
    Avx512Strip self(strip, t);
#pragma nounroll
    for (int j = 0; j < count; ++j) {
      const __m512i lowest = self.window_[0];
      // The carry is known without waiting for the multiple.
      self.window_[1] +=
          _mm512_srai_epi64(lowest + Vector((uint64_t{1} << 52) - 1), 52);
      t[j] = _mm512_madd52lo_epu64(__m512i{}, lowest, Vector(negated_inverse));
      self.Advance(t[j], t[j + kWidth]);
    }
    self.Flush(t + count);
  }

 private:
  template <typename Limb>
  [[gnu::always_inline]] Avx512Strip(const Limb* strip, const __m512i* t) {
#pragma unroll
    for (int i = 0; i < kWidth; ++i) {
      limbs_[i] = Vector(strip[i]);
      window_[i] = t[i];
    }
  }

  static __m512i Vector(__m512i limb) { return limb; }
  static __m512i Vector(uint64_t limb) { return _mm512_set1_epi64(limb); }

  // Adds `factor` times the strip, and moves the window up to take in the
  // column `next`. Returns the column that drops out.
  [[gnu::always_inline]] __m512i Advance(__m512i factor, __m512i next) {
    const __m512i done = _mm512_madd52lo_epu64(window_[0], factor, limbs_[0]);
#pragma unroll
    for (int i = 1; i < kWidth; ++i) {
      window_[i - 1] = _mm512_madd52lo_epu64(window_[i], factor, limbs_[i]);
    }
    window_[kWidth - 1] = next;
#pragma unroll
    for (int i = 0; i < kWidth; ++i) {
      window_[i] = _mm512_madd52hi_epu64(window_[i], factor, limbs_[i]);
    }
    return done;
  }

  [[gnu::always_inline]] void Flush(__m512i* t) const {
#pragma unroll
    for (int i = 0; i < kWidth; ++i) t[i] = window_[i];
  }

  __m512i limbs_[kWidth];
  __m512i window_[kWidth];
};

// For the prime `kPrime`, on elements of `kLimbs` signed limbs that stay within
// (kWideBias - 1) p of zero. A wide number has twice as many columns.
template <const BigUint& kPrime, int kLimbs>
class Avx512LongProducts {
 public:
  // t = a b, modulo p.
  [[gnu::noinline]] static void Multiply(const __m512i* a, const __m512i* b,
                                         __m512i* t) {
    __m512i x[kOperandLimbs];
    __m512i y[kOperandLimbs];
    __m512i x_limb = {};
    __m512i y_limb = {};
#pragma unroll 2
    for (int i = 0; i < kOperandLimbs; ++i) {
      x[i] = x_limb = NextLimb(a, i, x_limb);
      y[i] = y_limb = NextLimb(b, i, y_limb);
      t[2 * i] = t[2 * i + 1] = __m512i{};
    }
    ClearTop(t);
    ForEachStrip<kOperandLimbs>([&]<int kFirst, int kWidth>() {
      Avx512Strip<kWidth>::AddProduct(x + kFirst, y, kOperandLimbs, t + kFirst);
    });
  }

  // t = a a, modulo p.
  [[gnu::noinline]] static void Square(const __m512i* a, __m512i* t) {
    __m512i x[kOperandLimbs];
    __m512i x_limb = {};
#pragma unroll 2
    for (int i = 0; i < kOperandLimbs; ++i) {
      x[i] = x_limb = NextLimb(a, i, x_limb);
      t[2 * i] = t[2 * i + 1] = __m512i{};
    }
    ClearTop(t);
    ForEachStrip<kOperandLimbs>([&]<int kFirst, int kWidth>() {
      constexpr int kEnd = kFirst + kWidth;
      if constexpr (kEnd < kOperandLimbs) {
        Avx512Strip<kWidth>::AddProduct(
            x + kFirst, x + kEnd, kOperandLimbs - kEnd, t + kFirst + kEnd);
      }
      // No later strip reaches down to these columns.
      Avx512Strip<kWidth>::DoubleAndAddSquare(x + kFirst, t + 2 * kFirst);
    });
  }

  // out = t / 2^(52 kLimbs) modulo p, with every limb but the last within 2^11
  // of [0, 2^52). Overwrites `t`.
  [[gnu::noinline]] static void Reduce(__m512i* t, __m512i* out) {
    constexpr int kLow = std::min(kPrimeLimbs, kMaxWidth);
    ForEachStrip<kLimbs>([&]<int kFirst, int kWidth>() {
      Avx512Strip<kLow>::Clear(kP.data(), NegatedInverse(kP[0]), kWidth,
                               t + kFirst);
      if constexpr (kLow < kPrimeLimbs) {
        Avx512Strip<kWidth>::AddProduct(t + kFirst, kP.data() + kLow,
                                        kPrimeLimbs - kLow, t + kFirst + kLow);
      }
    });
    __m512i carry = {};
    for (int i = 0; i + 1 < kLimbs; ++i) {
      const __m512i column = t[kLimbs + i];
      out[i] = (column & _mm512_set1_epi64((int64_t{1} << 52) - 1)) + carry;
      carry = _mm512_srai_epi64(column, 52);
    }
    out[kLimbs - 1] = t[2 * kLimbs - 1] + carry;
  }

 private:
  static constexpr int kMaxWidth = 11;
  static constexpr int kPrimeLimbs = (kPrime.BitLength() + 51) / 52;
  static constexpr int kOperandLimbs = (kPrime.BitLength() + 11 + 51) / 52;
  static constexpr auto kP = kPrime.ToLimbs<kPrimeLimbs, 52>();
  static constexpr auto kBias =
      (kPrime * kWideBias).ToLimbs<kOperandLimbs, 52>();

  // Limb i of the biased a in its low 52 bits, given the limb before.
  static __m512i NextLimb(const __m512i* a, int i, __m512i previous) {
    return a[i] + _mm512_set1_epi64(kBias[i]) + _mm512_srai_epi64(previous, 52);
  }

  // Zeroes the columns that no product reaches.
  static void ClearTop(__m512i* t) {
    for (int i = 2 * kOperandLimbs; i < 2 * kLimbs; ++i) t[i] = __m512i{};
  }

  // Cuts the limbs from `kFirst` to before `kEnd` into the fewest strips, of
  // like widths.
  template <int kEnd, int kFirst = 0, typename Function>
  static void ForEachStrip(Function f) {
    if constexpr (kFirst < kEnd) {
      constexpr int kLeft = kEnd - kFirst;
      constexpr int kWidth = kLeft / ((kLeft + kMaxWidth - 1) / kMaxWidth);
      f.template operator()<kFirst, kWidth>();
      ForEachStrip<kEnd, kFirst + kWidth>(f);
    }
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX512_LONG_PRODUCTS_H_
