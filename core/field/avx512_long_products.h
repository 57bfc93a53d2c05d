// Products and Montgomery's reduction on AVX-512 IFMA, for integers that do not
// fit in the registers. Include between PAIRINGD_BEGIN_AVX512 and
// PAIRINGD_END_AVX512.
//
// One operand is cut into strips that do fit. A short loop runs a strip along
// the other operand, with the columns that it covers in registers too, so each
// load and store is spread over some twenty multiplications. All primes share
// those loops.

#ifndef PAIRINGD_CORE_FIELD_AVX512_LONG_PRODUCTS_H_
#define PAIRINGD_CORE_FIELD_AVX512_LONG_PRODUCTS_H_

#include <immintrin.h>

#include <algorithm>
#include <cstdint>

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

  // The products of limbs i and j of `strip`, for all i < j.
  [[gnu::noinline]] static void AddCrossTerms(const __m512i* __restrict strip,
                                              __m512i* __restrict t) {
#pragma unroll
    for (int i = 0; i < kWidth; ++i) {
#pragma unroll
      for (int j = 0; j < kWidth; ++j) {
        if (j <= i) continue;
        t[i + j] = _mm512_madd52lo_epu64(t[i + j], strip[i], strip[j]);
        t[i + j + 1] = _mm512_madd52hi_epu64(t[i + j + 1], strip[i], strip[j]);
      }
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

// Operands have `kCount` limbs, of which the low 52 bits count.
template <int kCount>
class Avx512LongProducts {
 public:
  // Adds x y to the 2 kCount columns of `t`.
  static void AddProduct(const __m512i* x, const __m512i* y, __m512i* t) {
    ForEachStrip([&]<int kFirst, int kWidth>() {
      Avx512Strip<kWidth>::AddProduct(x + kFirst, y, kCount, t + kFirst);
    });
  }

  // Sets the same columns, which are zero, to the square of x.
  static void Square(const __m512i* x, __m512i* t) {
    ForEachStrip([&]<int kFirst, int kWidth>() {
      constexpr int kEnd = kFirst + kWidth;
      Avx512Strip<kWidth>::AddCrossTerms(x + kFirst, t + 2 * kFirst);
      if constexpr (kEnd < kCount) {
        Avx512Strip<kWidth>::AddProduct(x + kFirst, x + kEnd, kCount - kEnd,
                                        t + kFirst + kEnd);
      }
    });
    for (int i = 0; i < kCount; ++i, t += 2) {
      t[0] = _mm512_madd52lo_epu64(t[0] + t[0], x[i], x[i]);
      t[1] = _mm512_madd52hi_epu64(t[1] + t[1], x[i], x[i]);
    }
  }

  // Montgomery's reduction of the 2 kCount columns of `t`, by the prime whose
  // `kPrimeLimbs` limbs are `p`. The result is the upper half.
  template <int kPrimeLimbs>
  static void Reduce(const uint64_t* p, uint64_t negated_inverse, __m512i* t) {
    constexpr int kLow = std::min(kPrimeLimbs, kMaxWidth);
    ForEachStrip([&]<int kFirst, int kWidth>() {
      Avx512Strip<kLow>::Clear(p, negated_inverse, kWidth, t + kFirst);
      if constexpr (kLow < kPrimeLimbs) {
        Avx512Strip<kWidth>::AddProduct(t + kFirst, p + kLow,
                                        kPrimeLimbs - kLow, t + kFirst + kLow);
      }
    });
  }

 private:
  static constexpr int kMaxWidth = 11;

  // Cuts the limbs from `kFirst` up into the fewest strips, of like widths.
  template <int kFirst = 0, typename Function>
  static void ForEachStrip(Function f) {
    if constexpr (kFirst < kCount) {
      constexpr int kLeft = kCount - kFirst;
      constexpr int kWidth = kLeft / ((kLeft + kMaxWidth - 1) / kMaxWidth);
      f.template operator()<kFirst, kWidth>();
      ForEachStrip<kFirst + kWidth>(f);
    }
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FIELD_AVX512_LONG_PRODUCTS_H_
