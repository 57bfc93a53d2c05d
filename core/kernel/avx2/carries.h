// The ways to make limbs short, and to move them from and to 64-bit words.
// Include between PAIRINGD_BEGIN_AVX2 and PAIRINGD_END_AVX2.
//
// A limb has room for its neighbour's carry, so no carry waits for another.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_CARRIES_H_
#define PAIRINGD_CORE_KERNEL_AVX2_CARRIES_H_

#include <immintrin.h>

#include <algorithm>
#include <cstdint>

#include "core/base/big_uint.h"
#include "core/base/lanes.h"
#include "core/kernel/avx2/limbs.h"
#include "core/kernel/avx2/prime_layout.h"
#include "core/kernel/unroll.h"

namespace pairingd::core {

template <const BigUint& kPrime>
class Avx2Carries {
  using Layout = Avx2Layout<kPrime>;
  using Doubles = Avx2Doubles;
  using Words = Avx2Words;
  static constexpr int kLimbs = Layout::kLimbs;
  static constexpr int kRadixBits = Layout::kRadixBits;
  static constexpr int kWords = kPrime.WordLength();
  static constexpr uint64_t kDigitMask = (uint64_t{1} << kRadixBits) - 1;

 public:
  static Doubles Broadcast(double x) { return _mm256_set1_pd(x); }
  static Words BitsOf(Doubles x) { return reinterpret_cast<Words>(x); }
  static Doubles FromBits(Words x) { return reinterpret_cast<Doubles>(x); }
  static Doubles Rounder(int i) { return Broadcast(Layout::Rounder(i)); }

  // Turns the columns of an integer into short limbs, lowest first.
  class Digits {
   public:
    // The next limb, with the weight of limb `i`.
    [[gnu::always_inline]] Doubles Next(Words column, int i) {
      // AVX2 shifts only unsigned words, so the bias makes the column positive.
      // It also rounds the carry to nearest.
      const Words biased = column + (kCarryBias << kRadixBits | kDigitBias);
      // These are the bits of 2^52 + digit + carry, times the weight.
      const double base = 0x1p52 * Layout::Weight(i);
      Words bits = BitsOf(Broadcast(base));
      if constexpr (kRadixBits == 48) {
        // One instruction, which the compiler would turn back into two.
        asm("vpblendw $0x77, %1, %2, %0" : "=x"(bits) : "x"(biased), "x"(bits));
      } else {
        bits |= biased & kDigitMask;
      }
      bits += carry_;
      carry_ = biased >> kRadixBits;
      return FromBits(bits) -
             (base + (kDigitBias + kCarryBias) * Layout::Weight(i));
    }

    // What the columns so far leave for the next.
    Words carry() const { return carry_ - kCarryBias; }

   private:
    static constexpr uint64_t kDigitBias = uint64_t{1} << (kRadixBits - 1);
    static constexpr uint64_t kCarryBias = uint64_t{1} << (63 - kRadixBits);

    Words carry_ = Words{} + kCarryBias;
  };

  // The same integer, with every limb short but the top one.
  [[gnu::always_inline]] static void Carry(const Doubles* a, Doubles* out) {
    CarryEach([&](int i) { return a[i]; }, out);
  }

  // Carry, less the nearest multiple of p.
  [[gnu::always_inline]] static void Tighten(const Doubles* a, Doubles* out) {
    const Doubles quotient =
        _mm256_fmadd_pd(a[kLimbs - 1], Broadcast(Layout::kReciprocal),
                        Rounder(0)) -
        Rounder(0);
    CarryEach(
        [&](int i) {
          return _mm256_fmadd_pd(quotient, Broadcast(Layout::kMinusP[i]), a[i]);
        },
        out);
  }

  // Reads an integer below p from each lane's address, into short limbs.
  [[gnu::always_inline]] static void Load(
      const LanePointers<const uint64_t, 4>& in, Doubles* out) {
    Words words[kWords + 2] = {};
    ForEachPairOfWords([&](int at) {
      const auto halves = [&](int lane) {
        return _mm256_loadu2_m128i(
            reinterpret_cast<const __m128i*>(in[lane + 2] + at),
            reinterpret_cast<const __m128i*>(in[lane] + at));
      };
      words[at] = _mm256_unpacklo_epi64(halves(0), halves(1));
      words[at + 1] = _mm256_unpackhi_epi64(halves(0), halves(1));
    });
    Digits digits;
    Unroll<kLimbs>([&](int i) {
      const int at = i * kRadixBits / 64;
      const int shift = i * kRadixBits % 64;
      Words column = words[at] >> shift;
      if (shift + kRadixBits > 64) column |= words[at + 1] << (64 - shift);
      out[i] = digits.Next(column & kDigitMask, i);
    });
  }

  // Writes the least residue of `a`, which has short limbs and lies between -p
  // and p.
  [[gnu::always_inline]] static void Store(
      const Doubles* a, const LanePointers<uint64_t, 4>& out) {
    // A short limb outweighs all below it, so rounding cannot change the sign.
    Doubles sum = {};
    Unroll<kLimbs>([&](int i) { sum += a[i]; });
    const Words negative = BitsOf(_mm256_cmp_pd(sum, Doubles{}, _CMP_LT_OQ));
    Words words[kWords + 2] = {};
    __m256i carry = {};
    Unroll<kLimbs>([&](int i) {
      const Words column = BitsOf(a[i] + Rounder(i)) - BitsOf(Rounder(i)) +
                           (negative & kP[i]) + carry;
      carry = reinterpret_cast<__m256i>(column) >> kRadixBits;
      const int at = i * kRadixBits / 64;
      const int shift = i * kRadixBits % 64;
      const Words digit = column & kDigitMask;
      words[at] |= digit << shift;
      if (shift + kRadixBits > 64) words[at + 1] |= digit >> (64 - shift);
    });
    ForEachPairOfWords([&](int at) {
      const auto write = [&](int lane, __m256i halves) {
        _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(out[lane + 2] + at),
                             reinterpret_cast<__m128i*>(out[lane] + at),
                             halves);
      };
      write(0, _mm256_unpacklo_epi64(words[at], words[at + 1]));
      write(1, _mm256_unpackhi_epi64(words[at], words[at + 1]));
    });
  }

 private:
  static constexpr auto kP = kPrime.ToLimbs<kLimbs, kRadixBits>();

  template <typename Function>
  [[gnu::always_inline]] static void CarryEach(Function limb, Doubles* out) {
    Doubles carry;
    Unroll<kLimbs>([&](int i) {
      const Doubles x = limb(i);
      const Doubles excess =
          i + 1 < kLimbs ? (x + Rounder(i + 1)) - Rounder(i + 1) : Doubles{};
      out[i] = i == 0 ? x - excess : (x - excess) + carry;
      carry = excess;
    });
  }

  // Calls `f` with the index of each pair. The last may overlap the one before.
  template <typename Function>
  [[gnu::always_inline]] static void ForEachPairOfWords(Function f) {
    Unroll<(kWords + 1) / 2>([&](int pair) {
      [[clang::always_inline]] f(std::min(2 * pair, kWords - 2));
    });
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX2_CARRIES_H_
