// The representation of F_3^m, for m up to 112, that multiplies polynomials as
// integers on AVX-512 IFMA (Kronecker substitution).
//
// An element is two registers, with a trit in each of the lowest seven bytes of
// every 64-bit limb. A byte holds four times its trit. That changes nothing
// modulo 3, and makes the two halves of a 52-bit product part between bytes.
//
// Include this between PAIRINGD_BEGIN_AVX512 and PAIRINGD_END_AVX512.

#ifndef PAIRINGD_CORE_KERNEL_AVX512_TERNARY_KRONECKER_H_
#define PAIRINGD_CORE_KERNEL_AVX512_TERNARY_KRONECKER_H_

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/algebra/ternary_modulus.h"
#include "core/base/big_uint.h"

namespace pairingd::core {

inline constexpr int kAvx512KroneckerTrits = 112;

// Byte shuffles that take a(t), of `terms` trits, to a(t^stride) modulo f. Each
// picks from one element's worth of a, and is added to or taken from one
// register of the result.
template <typename Modulus>
struct Avx512ReductionPlan {
  static constexpr uint8_t kZeroByte = 7;

  struct Shuffle {
    alignas(64) std::array<uint8_t, 64> index;
    int source;
    int target;
    int sign;
  };

  consteval Avx512ReductionPlan(int terms, int stride) {
    constexpr int kM = Modulus::kDegree;
    // t^e modulo f, whose coefficient of t^j is power[(j - e) mod m].
    std::array<int, kM> power = {1};
    for (int e = 0; e <= stride * (terms - 1); ++e) {
      const int origin = kM - e % kM;
      for (int j = 0; j < kM && e % stride == 0; ++j) {
        const int trit = power[(origin + j) % kM];
        if (trit != 0) Route(e / stride, j, trit == 1 ? 1 : -1);
      }
      const int overflow = power[origin - 1];
      power[origin - 1] = 0;
      for (const TernaryTerm& term : Modulus::kTail) {
        int& trit = power[(origin - 1 + term.exponent) % kM];
        trit = (trit + 3 - term.coefficient * overflow) % 3;
      }
    }
  }

  consteval void Route(int from, int to, int sign) {
    const int source = from / kAvx512KroneckerTrits;
    const int from_byte = from % kAvx512KroneckerTrits * 8 / 7;
    const int to_byte = to * 8 / 7;
    int i = 0;
    while (i < count &&
           (shuffles[i].source != source ||
            shuffles[i].target != to_byte / 64 || shuffles[i].sign != sign ||
            shuffles[i].index[to_byte % 64] != kZeroByte)) {
      ++i;
    }
    if (i == count) {
      shuffles[count++] = {{}, source, to_byte / 64, sign};
      shuffles[i].index.fill(kZeroByte);
    }
    shuffles[i].index[to_byte % 64] = from_byte;
    widest_sum = std::max(widest_sum, ++sum_terms[to]);
  }

  std::array<Shuffle, 24> shuffles{};
  int count = 0;
  std::array<int, Modulus::kDegree> sum_terms{};
  int widest_sum = 0;
};

template <typename ModulusT>
class Avx512TernaryKronecker {
 public:
  using Modulus = ModulusT;
  using Self = Avx512TernaryKronecker;
  static_assert(Modulus::kDegree <= kAvx512KroneckerTrits);

  Avx512TernaryKronecker() = default;

  // Of x and x -+ 12, the one that did not wrap around is the smaller.
  Self operator+(const Self& b) const {
    return Generate([&](int i) {
      const __m512i sum = _mm512_add_epi8(half_[i], b.half_[i]);
      return _mm512_min_epu8(sum, _mm512_sub_epi8(sum, _mm512_set1_epi8(12)));
    });
  }
  Self operator-(const Self& b) const {
    return Generate([&](int i) {
      const __m512i rest = _mm512_sub_epi8(half_[i], b.half_[i]);
      return _mm512_min_epu8(rest, _mm512_add_epi8(rest, _mm512_set1_epi8(12)));
    });
  }
  Self operator-() const { return Self() - *this; }

  [[gnu::always_inline]] static Self Multiply(const Self& a, const Self& b) {
    // A byte holds the sum of nine products of limbs, so each half of `b` has
    // its own sums.
    Sums sums[2] = {};
    Accumulate<0>(a, b, sums);
    Self product[2];
#pragma clang loop unroll(full)
    for (int i = 0; i < 4; ++i) {
      const __m512i bytes = i == 0   ? Join(sums[0], i)
                            : i == 3 ? Join(sums[1], i)
                                     : _mm512_add_epi8(Halve(Join(sums[0], i)),
                                                       Halve(Join(sums[1], i)));
      product[i / 2].half_[i % 2] = _mm512_permutex2var_epi8(
          Table(kResidue[0]), Halve(bytes), Table(kResidue[1]));
    }
    return Reduce<2 * kM - 1, 1>(product);
  }

  [[gnu::always_inline]] static Self Cube(const Self& a) {
    return Reduce<kM, 3>(&a);
  }

  static Self Select(uint64_t mask, const Self& a, const Self& b) {
    const __m512i masks = _mm512_set1_epi64(static_cast<int64_t>(mask));
    return Generate(
        [&](int i) { return (a.half_[i] & masks) | (b.half_[i] & ~masks); });
  }

  static Self Load(const uint64_t* words) {
    const auto bytes = [](const uint64_t* plane, int i) {
      const Uint128 bits = Uint128{kWords > 1 ? plane[1] : 0} << 64 | plane[0];
      return _pdep_u64(static_cast<uint64_t>(bits >> (56 * i)), kTritBytes);
    };
    return Generate([&](int i) {
      return _mm512_mask_mov_epi8(
          _mm512_maskz_mov_epi8(bytes(words, i), _mm512_set1_epi8(4)),
          bytes(words + kWords, i), _mm512_set1_epi8(8));
    });
  }

  void Store(uint64_t* words) const {
    for (const char tested : {4 | 8, 8}) {
      const auto bits = [&](int i) {
        return _pext_u64(
            _mm512_test_epi8_mask(half_[i], _mm512_set1_epi8(tested)),
            kTritBytes);
      };
      *words++ = bits(0) | bits(1) << 56;
      if (kWords > 1) *words++ = bits(1) >> 8;
    }
  }

 private:
  using Bytes = std::array<uint8_t, 64>;

  static constexpr int kM = Modulus::kDegree;
  static constexpr int kLimbs = (kM + 6) / 7;
  static constexpr int kWords = (kM + 63) / 64;
  static constexpr uint64_t kTritBytes = 0x7f7f7f7f7f7f7f7f;

  template <typename Function>
  static consteval Bytes Tabulate(Function f) {
    Bytes bytes{};
    for (int i = 0; i < 64; ++i) bytes[i] = f(i);
    return bytes;
  }
  // The trit of a number below 128, and that of a signed six-bit number.
  static constexpr Bytes kResidue[2] = {
      Tabulate([](int i) { return i % 3 * 4; }),
      Tabulate([](int i) { return (64 + i) % 3 * 4; })};
  static constexpr Bytes kSignedResidue =
      Tabulate([](int i) { return (i < 32 ? i : i - 1) % 3 * 4; });
  // Moves the upper halves of products six trits up.
  static constexpr Bytes kCarry = Tabulate([](int i) {
    return i % 8 < 6 ? 57 + i : i % 8 == 6 ? 58 + i : 7;
  });

  struct Sums {
    __m512i low[4];
    __m512i high[4];
  };

  static __m512i Table(const Bytes& bytes) {
    return _mm512_loadu_si512(bytes.data());
  }

  template <typename Function>
  [[gnu::always_inline]] static Self Generate(Function half_at) {
    Self result;
    result.half_[0] = half_at(0);
    result.half_[1] = half_at(1);
    return result;
  }

  // Adds the products of `a` with limbs `kLimb` and up of each half of `b`.
  template <int kLimb>
  [[gnu::always_inline]] static void Accumulate(const Self& a, const Self& b,
                                                Sums* sums) {
    const __m512i zero = _mm512_setzero_si512();
    const __m512i shifted[3] = {Up<kLimb>(zero, a.half_[0]),
                                Up<kLimb>(a.half_[0], a.half_[1]),
                                Up<kLimb>(a.half_[1], zero)};
#pragma clang loop unroll(full)
    for (int j = 0; 8 * j + kLimb < kLimbs; ++j) {
      const __m512i limb = _mm512_set1_epi64(b.half_[j][kLimb]);
#pragma clang loop unroll(full)
      for (int i = 0; 8 * i < kLimbs + kLimb; ++i) {
        Sums& sum = sums[j];
        sum.low[i + j] =
            _mm512_madd52lo_epu64(sum.low[i + j], shifted[i], limb);
        sum.high[i + j] =
            _mm512_madd52hi_epu64(sum.high[i + j], shifted[i], limb);
      }
    }
    if constexpr (kLimb < 7) Accumulate<kLimb + 1>(a, b, sums);
  }

  // `limbs` moved up by `kCount`, and filled from the top of `below`.
  template <int kCount>
  static __m512i Up(__m512i below, __m512i limbs) {
    return kCount == 0 ? limbs
                       : _mm512_alignr_epi64(limbs, below, (8 - kCount) % 8);
  }

  // The coefficients in register `i` of a product, each at most 224. The lower
  // 52 bits give a limb's trits 0 to 5, from bit 4. The upper give its trit 6
  // and the next limb's 0 to 5.
  [[gnu::always_inline]] static __m512i Join(const Sums& sums, int i) {
    const __m512i below = i == 0 ? _mm512_setzero_si512() : sums.high[i - 1];
    return _mm512_add_epi8(
        _mm512_srli_epi64(sums.low[i], 4),
        _mm512_permutex2var_epi8(below, Table(kCarry), sums.high[i]));
  }

  // From bytes below 228 to bytes below 114 that are the same modulo 3.
  static __m512i Halve(__m512i x) {
    return _mm512_min_epu8(x, _mm512_sub_epi8(x, _mm512_set1_epi8(114)));
  }

  template <int kTerms, int kStride>
  [[gnu::always_inline]] static Self Reduce(const Self* parts) {
    static constexpr Avx512ReductionPlan<Modulus> kPlan(kTerms, kStride);
    // A sum leaves its two lowest bits clear, so the other six index a table.
    static_assert(kPlan.widest_sum * 2 < 32);
    __m512i sum[2] = {};
#pragma clang loop unroll(full)
    for (int i = 0; i < kPlan.count; ++i) {
      const auto& [index, source, target, sign] = kPlan.shuffles[i];
      const __m512i term = _mm512_permutex2var_epi8(
          parts[source].half_[0], Table(index), parts[source].half_[1]);
      sum[target] = sign > 0 ? _mm512_add_epi8(sum[target], term)
                             : _mm512_sub_epi8(sum[target], term);
    }
    return Generate([&](int i) {
      return _mm512_permutexvar_epi8(_mm512_srli_epi64(sum[i], 2),
                                     Table(kSignedResidue));
    });
  }

  __m512i half_[2];
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX512_TERNARY_KRONECKER_H_
