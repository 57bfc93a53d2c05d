// Products and Montgomery's reduction on AVX-512 IFMA, for integers that fit in
// the registers. Include between PAIRINGD_BEGIN_AVX512 and PAIRINGD_END_AVX512.
//
// All of it is unrolled and inlined. A vector store costs as much as two
// multiplications, so what follows a product should find it in registers.

#ifndef PAIRINGD_CORE_KERNEL_AVX512_SHORT_PRODUCTS_H_
#define PAIRINGD_CORE_KERNEL_AVX512_SHORT_PRODUCTS_H_

#include <immintrin.h>

#include <cstdint>

#include "core/base/big_uint.h"
#include "core/base/words.h"
#include "core/kernel/avx512/limbs.h"
#include "core/kernel/unroll.h"

namespace pairingd::core {

// Has the interface of Avx512LongProducts, and one function more. A reduction
// divides by 2^(52 kRounds), and an operand's bias is kBiasMultiple p.
template <const BigUint& kPrime, int kLimbs, int kRounds, int kBiasMultiple>
class Avx512ShortProducts {
 public:
  [[gnu::always_inline]] static void Multiply(const __m512i* a,
                                              const __m512i* b, __m512i* t) {
    __m512i x[kLimbs];
    __m512i y[kLimbs];
    Prepare(a, x);
    Prepare(b, y);
    Unroll<2 * kLimbs>([&](int i) { t[i] = __m512i{}; });
    Unroll<kLimbs>([&](int i) { AddRow<0, kLimbs>(x[i], y, t + i); });
  }

  [[gnu::always_inline]] static void Square(const __m512i* a, __m512i* t) {
    __m512i x[kLimbs];
    Prepare(a, x);
    Unroll<2 * kLimbs>([&](int i) { t[i] = __m512i{}; });
    Unroll<kLimbs>([&](auto i) { AddRow<i + 1, kLimbs>(x[i], x, t + i); });
    Unroll<2 * kLimbs>([&](int i) { t[i] += t[i]; });
    Unroll<kLimbs>([&](auto i) { AddRow<i, i + 1>(x[i], x, t + i); });
  }

  [[gnu::always_inline]] static void Reduce(const __m512i* wide, __m512i* out) {
    __m512i t[kColumns] = {};
    Unroll<2 * kLimbs>([&](int i) { t[i] = wide[i]; });
    Unroll<kRounds>([&](int i) { Clear(t + i); });
    CarryOnce(t + kRounds, out);
  }

  // One reduction mostly waits for its own results, so two take little longer.
  // `fetch(i, s_i, t_i)` supplies column i of each, when it is first needed.
  template <typename Fetch>
  [[gnu::always_inline]] static void ReduceBoth(Fetch fetch, __m512i* s_out,
                                                __m512i* t_out) {
    __m512i s[kColumns] = {};
    __m512i t[kColumns] = {};
    Unroll<kColumns>([&](auto i) {
      if constexpr (i < 2 * kLimbs) {
        [[clang::always_inline]] fetch(i, s[i], t[i]);
      }
      if constexpr (i >= kLimbs) {
        Clear(s + i - kLimbs);
        Clear(t + i - kLimbs);
      }
    });
    CarryOnce(s + kRounds, s_out);
    CarryOnce(t + kRounds, t_out);
  }

 private:
  static constexpr int kColumns = kRounds + kLimbs;
  static constexpr int kPrimeLimbs = (kPrime.BitLength() + 51) / 52;
  static constexpr auto kP = kPrime.ToLimbs<kPrimeLimbs, 52>();
  static constexpr auto kBias = (kPrime * kBiasMultiple).ToLimbs<kLimbs, 52>();
  static constexpr uint64_t kLimbMask = (uint64_t{1} << 52) - 1;

  static __m512i Vector(__m512i limb) { return limb; }
  static __m512i Vector(uint64_t limb) { return _mm512_set1_epi64(limb); }

  // The biased a, in the low 52 bits of each limb, which are all that IFMA
  // reads.
  [[gnu::always_inline]] static void Prepare(const __m512i* a, __m512i* out) {
    __m512i limb = {};
    Unroll<kLimbs>([&](int i) {
      out[i] = limb = a[i] + Vector(kBias[i]) + _mm512_srai_epi64(limb, 52);
    });
  }

  // t += factor * b, over b's limbs from kFirst to before kEnd. The low halves
  // all go first, which keeps two updates of one column apart.
  template <int kFirst, int kEnd, typename Limb>
  [[gnu::always_inline]] static void AddRow(__m512i factor, const Limb* b,
                                            __m512i* t) {
    Unroll<kEnd - kFirst>([&](int k) {
      const int j = kFirst + k;
      t[j] = _mm512_madd52lo_epu64(t[j], factor, Vector(b[j]));
    });
    Unroll<kEnd - kFirst>([&](int k) {
      const int j = kFirst + k;
      t[j + 1] = _mm512_madd52hi_epu64(t[j + 1], factor, Vector(b[j]));
    });
  }

  // Adds the multiple of p that makes t[0] divisible by 2^52, and carries. The
  // carry is known without waiting for that multiple.
  [[gnu::always_inline]] static void Clear(__m512i* t) {
    constexpr uint64_t kFactor = NegatedInverse(kP[0]);
    t[1] += _mm512_srai_epi64(t[0] + Vector(kLimbMask), 52);
    AddRow<0, kPrimeLimbs>(
        _mm512_madd52lo_epu64(__m512i{}, t[0], Vector(kFactor)), kP.data(), t);
  }

  // Moves each column's overflow up by one, with no chain of carries.
  [[gnu::always_inline]] static void CarryOnce(const __m512i* t, __m512i* out) {
    Unroll<kLimbs>([&](int i) {
      out[i] = i + 1 < kLimbs ? t[i] & Vector(kLimbMask) : t[i];
      if (i > 0) out[i] += _mm512_srai_epi64(t[i - 1], 52);
    });
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX512_SHORT_PRODUCTS_H_
