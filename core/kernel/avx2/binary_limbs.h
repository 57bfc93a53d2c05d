// The limbs of binary_polynomial.h on PCLMULQDQ: one lane of 128-bit limbs.
// Include it after PAIRINGD_BEGIN_AVX2.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_BINARY_LIMBS_H_
#define PAIRINGD_CORE_KERNEL_AVX2_BINARY_LIMBS_H_

#include "core/algebra/carryless_limbs.h"
#include "core/kernel/avx2/target.h"

namespace pairingd::core {

class Avx2BinaryLimbs : public CarrylessLimbs<Avx2BinaryLimbs, __m128i> {
 public:
  static constexpr int kLanes = 1;
  using Limb = __m128i;

  template <int kChoice>
  static Limb WordProduct(Limb a, Limb b) {
    return _mm_clmulepi64_si128(a, b, kChoice);
  }
  static Limb FoldHalves(Limb a, Limb b) {
    return _mm_unpacklo_epi64(a, b) ^ _mm_unpackhi_epi64(a, b);
  }

  template <int kHalf>
  static Limb Interleave(Limb even, Limb odd) {
    return WordProduct<0x11 * kHalf>(even, even) |
           _mm_slli_epi64(WordProduct<0x11 * kHalf>(odd, odd), 1);
  }

  template <int kFirst>
  static Limb EveryOther(Limb high, Limb low) {
    return _mm_packus_epi16(Squeeze<kFirst>(low), Squeeze<kFirst>(high));
  }

  template <int kFirst>
  static Limb Funnel(Limb high, Limb low) {
    const Limb middle = _mm_alignr_epi8(high, low, 8);
    return _mm_srli_epi64(kFirst < 64 ? low : middle, kFirst % 64) |
           _mm_slli_epi64(kFirst < 64 ? middle : high, 64 - kFirst % 64);
  }

  static Mask IsZero(Limb a) { return Mask::InLane(0, ZeroMask(a[0] | a[1])); }
  static Limb Select(Mask mask, Limb a, Limb b) {
    return b ^ (_mm_set1_epi64x(static_cast<int64_t>(mask.Word())) & (a ^ b));
  }

  static Limb Load(LanePointers<const uint64_t, 1> in, int count) {
    return count == 1 ? _mm_loadu_si64(in[0])
                      : _mm_loadu_si128(reinterpret_cast<const Limb*>(in[0]));
  }
  static void Store(Limb a, int count, LanePointers<uint64_t, 1> out) {
    std::memcpy(out[0], &a, count * sizeof(uint64_t));
  }

 private:
  // Moves bit 2i + kFirst of each 16-bit group to bit i. A byte's four bits are
  // folded into its low nibble and put in order by a shuffle, and a
  // multiply-add joins the two nibbles.
  template <int kFirst>
  static Limb Squeeze(Limb a) {
    const Limb bits = _mm_srli_epi64(a, kFirst) & _mm_set1_epi8(0x55);
    const Limb folded = (bits | _mm_srli_epi64(bits, 3)) & _mm_set1_epi8(15);
    const Limb in_order =
        _mm_setr_epi8(0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15);
    return _mm_maddubs_epi16(_mm_shuffle_epi8(in_order, folded),
                             _mm_set1_epi16(0x1001));
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX2_BINARY_LIMBS_H_
