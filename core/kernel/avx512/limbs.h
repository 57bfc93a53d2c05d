// Eight integers side by side in radix 2^52, for AVX-512 IFMA. Include between
// PAIRINGD_BEGIN_AVX512 and PAIRINGD_END_AVX512.

#ifndef PAIRINGD_CORE_KERNEL_AVX512_LIMBS_H_
#define PAIRINGD_CORE_KERNEL_AVX512_LIMBS_H_

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/algebra/growth.h"
#include "core/base/lanes.h"
#include "core/base/mask.h"
#include "core/kernel/unroll.h"

namespace pairingd::core {

// Limbs are signed, and have eleven spare bits: sums carry nothing.
template <int kCount, bool kTracked>
struct Avx512Limbs {
  static constexpr int kLanes = 8;
  static constexpr int kRadixBits = 52;
  using Digits = std::array<uint64_t, kCount>;

  // The integer whose limb i is `f(i)`.
  template <typename Function>
  [[gnu::always_inline]] static Avx512Limbs Generate(
      Function f, Growth<kTracked> growth = {}) {
    Avx512Limbs result;
    if constexpr (kCount <= 16) {
      Unroll<kCount>([&](int i) { result.limb[i] = f(i); });
    } else {
      for (int i = 0; i < kCount; ++i) result.limb[i] = f(i);
    }
    result.growth = growth;
    return result;
  }

  static Avx512Limbs Broadcast(const Digits& digits) {
    return Generate([&](int i) { return _mm512_set1_epi64(digits[i]); });
  }

  Avx512Limbs operator+(const Avx512Limbs& b) const {
    return Generate([&](int i) { return _mm512_add_epi64(limb[i], b.limb[i]); },
                    growth + b.growth);
  }
  Avx512Limbs operator-(const Avx512Limbs& b) const {
    return Generate([&](int i) { return _mm512_sub_epi64(limb[i], b.limb[i]); },
                    growth + -b.growth);
  }
  Avx512Limbs operator-() const {
    return Generate([&](int i) { return _mm512_sub_epi64(__m512i{}, limb[i]); },
                    -growth);
  }

  static Avx512Limbs Select(Mask mask, const Avx512Limbs& a,
                            const Avx512Limbs& b) {
    return Generate(
        [&](int i) {
          return _mm512_mask_blend_epi64(mask.bits(), b.limb[i], a.limb[i]);
        },
        a.growth.Union(b.growth));
  }

  static constexpr int kSlices = kCount;
  using Slice = Avx512Limbs<1, kTracked>;
  Slice GetSlice(int i) const { return {{limb[i]}, growth}; }
  void SetSlice(int i, const Slice& slice) {
    limb[i] = slice.limb[0];
    growth = slice.growth;
  }

  // The same integer with every limb but the last in [0, 2^52).
  [[gnu::always_inline]] Avx512Limbs Carry() const {
    __m512i sum = {};
    return Generate([&](int i) {
      sum = _mm512_add_epi64(limb[i], _mm512_srai_epi64(sum, kRadixBits));
      return i + 1 < kCount ? LowBits(sum) : sum;
    });
  }

  // Reads `kWords` 64-bit words from each lane's address.
  template <int kWords>
  static Avx512Limbs Load(const LanePointers<const uint64_t, kLanes>& in) {
    __m512i words[kBlocks * kLanes + 1] = {};
#pragma unroll
    for (int first = 0; first < kWords; first += kLanes) {
#pragma unroll
      for (int lane = 0; lane < kLanes; ++lane) {
        words[first + lane] =
            _mm512_maskz_loadu_epi64(FirstOf(kWords - first), in[lane] + first);
      }
      Transpose(words + first);
    }
    return Generate([&](int i) {
      const int bit = i * kRadixBits;
      return LowBits(_mm512_shrdv_epi64(words[bit / 64], words[bit / 64 + 1],
                                        _mm512_set1_epi64(bit % 64)));
    });
  }

  // The reverse, of a carried integer that is not negative.
  template <int kWords>
  void Store(const LanePointers<uint64_t, kLanes>& out) const {
    __m512i words[kBlocks * kLanes + 1] = {};
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      const int bit = i * kRadixBits;
      words[bit / 64] |= _mm512_slli_epi64(limb[i], bit % 64);
      words[bit / 64 + 1] |= _mm512_srli_epi64(limb[i], 64 - bit % 64);
    }
#pragma unroll
    for (int first = 0; first < kWords; first += kLanes) {
      Transpose(words + first);
#pragma unroll
      for (int lane = 0; lane < kLanes; ++lane) {
        _mm512_mask_storeu_epi64(out[lane] + first, FirstOf(kWords - first),
                                 words[first + lane]);
      }
    }
  }

  __m512i limb[kCount];
  [[no_unique_address]] Growth<kTracked> growth;

 private:
  // How many squares of eight words by eight lanes cover the limbs.
  static constexpr int kBlocks = (kCount * kRadixBits + 511) / 512;

  static __m512i LowBits(__m512i a) {
    return a & _mm512_set1_epi64((int64_t{1} << kRadixBits) - 1);
  }

  static __mmask8 FirstOf(int count) { return (1 << std::min(count, 8)) - 1; }

  // Of eight rows of eight words.
  [[gnu::always_inline]] static void Transpose(__m512i* rows) {
    // Three perfect shuffles rotate the six bits of a word's position by three.
    const __m512i low = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
    const __m512i high = _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15);
#pragma unroll
    for (int round = 0; round < 3; ++round) {
      __m512i next[8];
#pragma unroll
      for (int i = 0; i < 8; ++i) {
        next[i] = _mm512_permutex2var_epi64(rows[i / 2], i % 2 ? high : low,
                                            rows[i / 2 + 4]);
      }
#pragma unroll
      for (int i = 0; i < 8; ++i) rows[i] = next[i];
    }
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX512_LIMBS_H_
