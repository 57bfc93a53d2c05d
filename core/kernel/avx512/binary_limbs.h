// The limbs of binary_polynomial.h on VPCLMULQDQ: four lanes of 128-bit limbs.
// Include it after PAIRINGD_BEGIN_AVX512.

#ifndef PAIRINGD_CORE_KERNEL_AVX512_BINARY_LIMBS_H_
#define PAIRINGD_CORE_KERNEL_AVX512_BINARY_LIMBS_H_

#include "core/algebra/carryless_limbs.h"
#include "core/kernel/avx512/target.h"

namespace pairingd::core {

class Avx512BinaryLimbs : public CarrylessLimbs<Avx512BinaryLimbs, __m512i> {
 public:
  static constexpr int kLanes = 4;
  using Limb = __m512i;

  template <int kChoice>
  static Limb WordProduct(Limb a, Limb b) {
    return _mm512_clmulepi64_epi128(a, b, kChoice);
  }
  static Limb FoldHalves(Limb a, Limb b) {
    return _mm512_unpacklo_epi64(a, b) ^ _mm512_unpackhi_epi64(a, b);
  }

  // A byte gets a nibble of each limb, and a bit matrix shuffles the two.
  template <int kHalf>
  static Limb Interleave(Limb even, Limb odd) {
    const auto shuffle = [](Limb low, Limb high) {
      constexpr int kSelect = 0xca;
      return _mm512_gf2p8affine_epi64_epi8(
          _mm512_ternarylogic_epi64(_mm512_set1_epi8(15), low, high, kSelect),
          _mm512_set1_epi64(0x0110022004400880), 0);
    };
    const Limb first = shuffle(even, _mm512_slli_epi64(odd, 4));
    const Limb second = shuffle(_mm512_srli_epi64(even, 4), odd);
    return kHalf == 0 ? _mm512_unpacklo_epi8(first, second)
                      : _mm512_unpackhi_epi8(first, second);
  }

  template <int kFirst>
  static Limb EveryOther(Limb high, Limb low) {
    return _mm512_packus_epi16(Squeeze<kFirst>(low), Squeeze<kFirst>(high));
  }

  template <int kFirst>
  static Limb Funnel(Limb high, Limb low) {
    const Limb middle = _mm512_alignr_epi8(high, low, 8);
    if constexpr (kFirst < 64) {
      return _mm512_shrdi_epi64(low, middle, kFirst);
    } else {
      return _mm512_shrdi_epi64(middle, high, kFirst - 64);
    }
  }

  static Mask IsZero(Limb a) {
    const uint32_t zero_words = _mm512_testn_epi64_mask(a, a);
    return Mask(_pext_u32(zero_words & zero_words >> 1, 0x55));
  }
  static Limb Select(Mask mask, Limb a, Limb b) {
    return _mm512_mask_blend_epi64(3 * _pdep_u32(mask.bits(), 0x55), b, a);
  }

  [[gnu::always_inline]] static Limb Load(
      LanePointers<const uint64_t, kLanes> in, int count) {
    const __mmask8 words = (1 << count) - 1;
    Limb a = _mm512_castsi128_si512(_mm_maskz_loadu_epi64(words, in[0]));
    a = _mm512_inserti64x2(a, _mm_maskz_loadu_epi64(words, in[1]), 1);
    a = _mm512_inserti64x2(a, _mm_maskz_loadu_epi64(words, in[2]), 2);
    return _mm512_inserti64x2(a, _mm_maskz_loadu_epi64(words, in[3]), 3);
  }
  [[gnu::always_inline]] static void Store(Limb a, int count,
                                           LanePointers<uint64_t, kLanes> out) {
    const __mmask8 words = (1 << count) - 1;
    _mm_mask_storeu_epi64(out[0], words, _mm512_castsi512_si128(a));
    _mm_mask_storeu_epi64(out[1], words, _mm512_extracti64x2_epi64(a, 1));
    _mm_mask_storeu_epi64(out[2], words, _mm512_extracti64x2_epi64(a, 2));
    _mm_mask_storeu_epi64(out[3], words, _mm512_extracti64x2_epi64(a, 3));
  }

 private:
  // Moves bit 2i + kFirst of each 16-bit group to bit i: a bit matrix does so
  // in each byte, and a multiply-add joins the two nibbles.
  template <int kFirst>
  static Limb Squeeze(Limb a) {
    const Limb matrix = _mm512_set1_epi64(0x0104104000000000 << kFirst);
    return _mm512_maddubs_epi16(_mm512_gf2p8affine_epi64_epi8(a, matrix, 0),
                                _mm512_set1_epi16(0x1001));
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX512_BINARY_LIMBS_H_
