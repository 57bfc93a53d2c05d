// F_3^m on AVX2: bit planes of 256-bit registers.
//
// Include this between PAIRINGD_BEGIN_AVX2 and PAIRINGD_END_AVX2.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_TERNARY_FIELD_H_
#define PAIRINGD_CORE_KERNEL_AVX2_TERNARY_FIELD_H_

#include <immintrin.h>

#include <cstdint>
#include <cstring>
#include <utility>

#include "core/algebra/ternary_field.h"
#include "core/algebra/ternary_planes.h"
#include "core/kernel/avx2/ternary_kronecker.h"

namespace pairingd::core {

// A Plane, as ternary_planes.h defines it, for polynomials of `kM` trits.
template <int kM>
class Avx2Plane {
 public:
  template <typename Function>
  [[gnu::always_inline]] static Avx2Plane Bitwise(Function f,
                                                  const Avx2Plane& a,
                                                  const Avx2Plane& b,
                                                  const Avx2Plane& c) {
    return Generate(
        [&]<int kI> { return f(a.bits_[kI], b.bits_[kI], c.bits_[kI]); });
  }

  template <int kShift>
  [[gnu::always_inline]] Avx2Plane Up() const {
    return From<-kShift>(*this);
  }
  template <int kShift>
  [[gnu::always_inline]] Avx2Plane Down() const {
    return From<kShift>(*this);
  }

  Avx2Plane Truncate() const {
    const Avx2Plane ones =
        Broadcast(~uint64_t{0}).template Down<256 * kRegisters - kM>();
    return Generate([&]<int kI> { return bits_[kI] & ones.bits_[kI]; });
  }

  template <int kFirst>
  [[gnu::always_inline]] Avx2Plane Spread() const {
    return From<kFirst>(Avx2Plane<3 * kM>::Generate([&]<int kI> {
      return SpreadThird<kI % 3>(bits_[kI / 3],
                                 std::make_integer_sequence<int, 32>());
    }));
  }

  static Avx2Plane Broadcast(uint64_t word) {
    return Generate(
        [&]<int> { return _mm256_set1_epi64x(static_cast<int64_t>(word)); });
  }
  static Avx2Plane Load(const uint64_t* words) {
    return Generate([&]<int kI> {
      const auto at = [&](int i) {
        return 4 * kI + i < kWords ? static_cast<int64_t>(words[4 * kI + i])
                                   : 0;
      };
      return _mm256_setr_epi64x(at(0), at(1), at(2), at(3));
    });
  }
  void Store(uint64_t* words) const {
    std::memcpy(words, bits_, kWords * sizeof(uint64_t));
  }

  [[gnu::always_inline]] static TritProduct<Avx2Plane> Multiply(
      const Trits<Avx2Plane>& a, const Trits<Avx2Plane>& b) {
    using Kronecker = Avx2TernaryKronecker<kM>;
    using Factor = typename Kronecker::template Words<kM>;
    const auto [nonzero, sign] =
        __builtin_bit_cast(Trits<Avx2Plane<2 * kM>>,
                           Kronecker::Multiply(__builtin_bit_cast(Factor, a),
                                               __builtin_bit_cast(Factor, b)));
    return {{From<0>(nonzero), From<0>(sign)},
            {From<kM>(nonzero), From<kM>(sign)}};
  }

 private:
  template <int>
  friend class Avx2Plane;

  static constexpr int kRegisters = (kM + 255) / 256;
  static constexpr int kWords = (kM + 63) / 64;

  // The plane whose register i is `at<i>()`.
  template <typename Function, int kI = 0>
  [[gnu::always_inline]] static Avx2Plane Generate(Function at) {
    Avx2Plane plane;
    if constexpr (kI + 1 < kRegisters) plane = Generate<Function, kI + 1>(at);
    [[clang::always_inline]] plane.bits_[kI] = at.template operator()<kI>();
    return plane;
  }

  // The bits of `source` from `kFirst` up. There are zeros beyond both ends.
  template <int kFirst, typename Source>
  [[gnu::always_inline]] static Avx2Plane From(const Source& source) {
    return Generate([&]<int kI> {
      constexpr int kWord = (kFirst >> 6) + 4 * kI;
      constexpr int kShift = kFirst & 63;
      const __m256i low = source.template FourWords<kWord>();
      const __m256i high = source.template FourWords<kWord + 1>();
      return _mm256_srli_epi64(low, kShift) |
             _mm256_slli_epi64(high, 64 - kShift);
    });
  }

  template <int kFirst>
  [[gnu::always_inline]] __m256i FourWords() const {
    const auto at = [this](int i) {
      return 0 <= i && i < kRegisters ? bits_[i] : _mm256_setzero_si256();
    };
    constexpr int kSkip = kFirst & 3;
    return __builtin_shufflevector(at(kFirst >> 2), at((kFirst >> 2) + 1),
                                   kSkip, kSkip + 1, kSkip + 2, kSkip + 3);
  }

  // One of the three registers that have bit i of `bits` at 3i. A byte makes
  // three bytes. Each keeps its share of the bits, and moves bit i to 3i mod 8.
  template <int kThird, int... kByte>
  [[gnu::always_inline]] static __m256i SpreadThird(
      __m256i bits, std::integer_sequence<int, kByte...> /*bytes*/) {
    using Bytes = uint8_t __attribute__((vector_size(32)));
    constexpr uint8_t kShares[] = {0x07, 0x38, 0xc0};
    const auto bytes = reinterpret_cast<Bytes>(bits);
    const auto shares = reinterpret_cast<__m256i>(
        __builtin_shufflevector(bytes, bytes, (32 * kThird + kByte) / 3 ...) &
        Bytes{kShares[(32 * kThird + kByte) % 3]...});
    const auto move = [](__m256i nibbles, Bytes table) {
      return _mm256_shuffle_epi8(reinterpret_cast<__m256i>(table),
                                 nibbles & _mm256_set1_epi8(15));
    };
    return move(shares, Bytes{MoveBits(kByte % 16)...}) |
           move(_mm256_srli_epi64(shares, 4),
                Bytes{MoveBits(kByte % 16 << 4)...});
  }

  static consteval uint8_t MoveBits(int byte) {
    int moved = 0;
    for (int i = 0; i < 8; ++i) moved |= ((byte >> i) & 1) << (3 * i % 8);
    return moved;
  }

  __m256i bits_[kRegisters];
};

template <typename Modulus>
using Avx2TernaryField =
    TernaryField<TernaryPlanes<Modulus, Avx2Plane<Modulus::kDegree>>>;

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX2_TERNARY_FIELD_H_
