// Products of polynomials over F_3 as integers, on AVX2's signed multiplier
// (Kronecker substitution). A 32-bit limb holds four trits of -1, 0 or 1, a
// byte apart.
//
// Include this between PAIRINGD_BEGIN_AVX2 and PAIRINGD_END_AVX2.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_TERNARY_KRONECKER_H_
#define PAIRINGD_CORE_KERNEL_AVX2_TERNARY_KRONECKER_H_

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/algebra/ternary_planes.h"

namespace pairingd::core {

// For factors of `kM` trits.
template <int kM>
class Avx2TernaryKronecker {
 public:
  // A plane in 32-bit words, each of which makes a register of limbs.
  template <int kTrits>
  using Words = Trits<std::array<uint32_t, (kTrits + 255) / 256 * 8>>;

  [[gnu::always_inline]] static Words<2 * kM> Multiply(const Words<kM>& a,
                                                       const Words<kM>& b) {
    // A register of zeros stands on each side of `a`.
    alignas(32) int32_t a_limbs[8 * (kRegisters + 2)];
    alignas(32) int32_t b_limbs[8 * kRegisters];
    Store(_mm256_setzero_si256(), a_limbs);
    Store(_mm256_setzero_si256(), a_limbs + 8 * (kRegisters + 1));
    for (int i = 0; i < kRegisters; ++i) {
      Store(ToLimbs(a.nonzero[i], a.sign[i]), a_limbs + 8 * (i + 1));
      Store(ToLimbs(b.nonzero[i], b.sign[i]), b_limbs + 8 * i);
    }

    Words<2 * kM> product = {};
    __m256i odd_below = _mm256_setzero_si256();
    for (int i = 0; 32 * i < 2 * kM - 1; ++i) {
      const Columns columns = SumColumns(a_limbs + 8, b_limbs, 8 * i);
      const __m256i odd = Shrink(columns.odd);
      const __m256i odd_moved_up = _mm256_alignr_epi8(
          odd, _mm256_permute2x128_si256(odd_below, odd, 0x21), 12);
      const __m256i trits =
          Residues(_mm256_add_epi8(Shrink(columns.even), odd_moved_up));
      product.nonzero[i] = _mm256_movemask_epi8(
          _mm256_cmpgt_epi8(trits, _mm256_setzero_si256()));
      product.sign[i] = _mm256_movemask_epi8(_mm256_slli_epi64(trits, 6));
      odd_below = odd;
    }
    return product;
  }

 private:
  static constexpr int kRegisters = (kM + 31) / 32;
  static constexpr int kLimbs = (kM + 3) / 4;
  // A product of limbs moves a byte by at most 4. So one that starts at kBias,
  // a multiple of 3, takes kBlock products without a carry or a borrow.
  static constexpr int kBias = 126;
  static constexpr int kBlock = 30;
  static_assert((kLimbs + kBlock - 1) / kBlock * 30 < 256,
                "AddNibbles gives up to 30 for each block");

  // Eight columns of a product of limbs, each 64 bits wide. Their bytes are
  // right modulo 3.
  struct Columns {
    __m256i even;
    __m256i odd;
  };

  static __m256i Load(const int32_t* limbs) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(limbs));
  }
  static void Store(__m256i value, int32_t* limbs) {
    _mm256_store_si256(reinterpret_cast<__m256i*>(limbs), value);
  }

  // Byte i is 1 if bit i is set, and else 0.
  static __m256i BitsToBytes(uint32_t bits) {
    constexpr int64_t kEachByte = 0x0101010101010101;
    const __m256i copies = _mm256_shuffle_epi8(
        _mm256_set1_epi32(static_cast<int32_t>(bits)),
        _mm256_setr_epi64x(0, kEachByte, 2 * kEachByte, 3 * kEachByte));
    return _mm256_min_epu8(
        copies & _mm256_set1_epi64x(static_cast<int64_t>(0x8040201008040201)),
        _mm256_set1_epi8(1));
  }

  static __m256i ToLimbs(uint32_t nonzero, uint32_t sign) {
    return _mm256_sub_epi32(BitsToBytes(nonzero & ~sign),
                            BitsToBytes(nonzero & sign));
  }

  // Columns `first` to `first` + 7. The multiplier reads every other limb.
  [[gnu::always_inline]] static Columns SumColumns(const int32_t* a,
                                                   const int32_t* b,
                                                   int first) {
    Columns total = {};
    const int end = std::min(kLimbs, first + 8);
    for (int j = std::max(0, first - kLimbs + 1); j < end;) {
      Columns block = {_mm256_set1_epi8(kBias), _mm256_set1_epi8(kBias)};
      __m256i above = Load(a + first - j + 1);
#pragma clang loop unroll_count(2)
      for (const int block_end = std::min(end, j + kBlock); j < block_end;
           ++j) {
        const __m256i limb = _mm256_set1_epi32(b[j]);
        const __m256i window = Load(a + first - j);
        block = {_mm256_add_epi64(block.even, _mm256_mul_epi32(window, limb)),
                 _mm256_add_epi64(block.odd, _mm256_mul_epi32(above, limb))};
        above = window;
      }
      if constexpr (kLimbs <= kBlock) return block;
      total = {_mm256_add_epi8(total.even, AddNibbles(block.even)),
               _mm256_add_epi8(total.odd, AddNibbles(block.odd))};
    }
    return total;
  }

  static __m256i LowNibbles(__m256i x) { return x & _mm256_set1_epi8(15); }
  static __m256i HighNibbles(__m256i x) {
    return LowNibbles(_mm256_srli_epi64(x, 4));
  }

  // Bytes below 16, modulo 3.
  static __m256i Residues(__m256i x) {
    return _mm256_shuffle_epi8(
        _mm256_broadcastsi128_si256(
            _mm_setr_epi8(0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0)),
        x);
  }

  // These keep each byte the same modulo 3, where 16 is 1, and leave it at most
  // 30 and 4.
  static __m256i AddNibbles(__m256i x) {
    return _mm256_add_epi8(LowNibbles(x), HighNibbles(x));
  }
  static __m256i Shrink(__m256i x) {
    return _mm256_add_epi8(Residues(LowNibbles(x)), Residues(HighNibbles(x)));
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX2_TERNARY_KRONECKER_H_
