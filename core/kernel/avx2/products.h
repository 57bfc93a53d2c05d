// Products and Montgomery's reduction on fused multiply-adds. Include between
// PAIRINGD_BEGIN_AVX2 and PAIRINGD_END_AVX2.
//
// One FMA rounds a product of limbs to its high half, and a second finds the
// low half exactly (Emmart, Zheng and Weems, "Faster modular exponentiation
// using double precision floating point arithmetic on the GPU", 2018). Here the
// first also adds up the high halves, so a product of limbs takes two FMAs and
// two sums. prime_bounds.h has the limits within which all this is exact.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_PRODUCTS_H_
#define PAIRINGD_CORE_KERNEL_AVX2_PRODUCTS_H_

#include <immintrin.h>

#include <algorithm>
#include <cstdint>

#include "core/base/big_uint.h"
#include "core/kernel/avx2/carries.h"
#include "core/kernel/avx2/limbs.h"
#include "core/kernel/avx2/prime_layout.h"
#include "core/kernel/unroll.h"

namespace pairingd::core {

// An element has kLimbs limbs, and a product twice as many columns.
template <const BigUint& kPrime>
class Avx2Products : Avx2Carries<kPrime> {
  using Layout = Avx2Layout<kPrime>;
  using Carries = Avx2Carries<kPrime>;
  using Carries::BitsOf;
  using Carries::Broadcast;
  using Carries::FromBits;
  using Carries::Rounder;
  using Doubles = Avx2Doubles;
  using Words = Avx2Words;
  static constexpr int kLimbs = Layout::kLimbs;

 public:
  // out = a b.
  [[gnu::noinline]] static void Multiply(const Doubles* a, const Doubles* b,
                                         Words* out) {
    Scan<false>(a, b, [&](int k, Words column) { out[k] = column; });
  }

  // out = a b + c. `out` may be `c`.
  [[gnu::noinline]] static void MultiplyAdd(const Doubles* a, const Doubles* b,
                                            const Words* c, Words* out) {
    Scan<false>(a, b, [&](int k, Words column) { out[k] = column + c[k]; });
  }

  // out = a^2.
  [[gnu::noinline]] static void Square(const Doubles* a, Words* out) {
    Scan<true>(a, a, [&](int k, Words column) { out[k] = column; });
  }

  // out = wide / R modulo p, in short limbs and near the middle of (-p, p).
  //
  // The upper columns are already divided by R. Each lower one is carried, and
  // multiplies its row of Layout::kRows. The last row takes off the multiple of
  // p that a floating-point estimate finds. So unlike Montgomery's own rows,
  // none waits for another.
  [[gnu::noinline]] static void Reduce(const Words* wide, Doubles* out) {
    Doubles factors[kLimbs];
    typename Carries::Digits lower;
    Unroll<kLimbs - 1>([&](int i) { factors[i] = lower.Next(wide[i], 0); });
    factors[kLimbs - 1] = Quotient(factors, wide);

    // The result is small, so whatever lies above its top limb cancels.
    typename Carries::Digits result;
    Chain chains[kLimbs];
    InTurns(factors, [&](int i, Doubles factor, int j) {
      if (i == 0) {
        chains[j].Start(j, factor, kConstants.rows[i][j]);
      } else {
        chains[j].Add(factor, kConstants.rows[i][j]);
      }
      if (i + 1 < kLimbs) return;
      const Words column = Column(chains, j) + wide[kLimbs - 1 + j];
      out[j] = result.Next(j == 0 ? column + lower.carry() : column, j);
    });
  }

 private:
  // A sum of products of limbs whose weight is that of one column, k.
  struct Chain {
    // The first product. One constant does the work of both Rounders.
    [[gnu::always_inline]] void Start(int k, Doubles a, const Doubles& b) {
      asm volatile(
          "vmovapd %[start], %[high]\n"
          "vfnmadd231pd %[b], %[a], %[high]\n"
          "vsubpd %[gap], %[high], %[low]\n"
          "vfmadd231pd %[b], %[a], %[low]"
          : [high] "=&x"(high), [low] "=&x"(low)
          : [a] "x"(a), [b] "m"(b), [start] "m"(kConstants.starts[k]),
            [gap] "m"(kConstants.gaps[k]));
    }

    // next = high - a b, rounded; low += a b + (next - high); high = next. With
    // intrinsics the compiler reorders the chains, and takes a fifth longer.
    [[gnu::always_inline]] void Add(Doubles a, const Doubles& b) {
      Doubles next;
      asm volatile(
          "vmovapd %[high], %[next]\n"
          "vfnmadd231pd %[b], %[a], %[next]\n"
          "vsubpd %[high], %[next], %[high]\n"
          "vfmadd231pd %[b], %[a], %[high]\n"
          "vaddpd %[high], %[low], %[low]"
          : [next] "=&x"(next), [high] "+&x"(high), [low] "+x"(low)
          : [a] "x"(a), [b] "m"(b));
      high = next;
    }

    // Rounder(k + 1) less the high halves, and Rounder(k) plus the low ones.
    Doubles high, low;
  };

  // The chains' constants, in all lanes.
  struct Constants {
    Doubles starts[2 * kLimbs - 1], gaps[2 * kLimbs - 1];
    Doubles rows[kLimbs][kLimbs];
  };
  static constexpr Constants kConstants = [] {
    Constants constants;
    for (int k = 0; k < 2 * kLimbs - 1; ++k) {
      constants.starts[k] = Doubles{} + Layout::Rounder(k + 1);
      constants.gaps[k] = constants.starts[k] - Layout::Rounder(k);
    }
    for (int i = 0; i < kLimbs; ++i) {
      for (int j = 0; j < kLimbs; ++j) {
        constants.rows[i][j] = Doubles{} + Layout::kRows[i].limbs[j];
      }
    }
    return constants;
  }();

  // The low halves of chain k and the high halves of the one below. Both
  // started at the same Rounder, which cancels.
  [[gnu::always_inline]] static Words Column(const Chain* chains, int k) {
    return BitsOf(k + 1 < 2 * kLimbs ? chains[k].low : Rounder(k)) -
           BitsOf(k > 0 ? chains[k - 1].high : Rounder(0));
  }

  // Calls step(i, a[i], j) for all i and j below kLimbs, with i rising for each
  // j. As many j take turns as have room for their chains in the sixteen
  // registers.
  template <typename Step>
  [[gnu::always_inline]] static void InTurns(const volatile Doubles* a,
                                             Step step) {
    constexpr int kAbreast = kLimbs <= 6 ? kLimbs : 4;
    Unroll<(kLimbs + kAbreast - 1) / kAbreast>([&](int group) {
      Unroll<kLimbs>([&](int i) {
        // Volatile, since a second load is cheaper than a register kept for it.
        const Doubles factor = a[i];
        Unroll<kAbreast>([&](int turn) {
          const int j = group * kAbreast + turn;
          if (j >= kLimbs) return;
          [[clang::always_inline]] step(i, factor, j);
        });
      });
    });
  }

  // Calls write(k, column k of a b) as soon as each column is whole. Chains k
  // and k + kLimbs have kLimbs products between them, so they share a turn.
  template <bool kSquare, typename Write>
  [[gnu::always_inline]] static void Scan(const Doubles* a, const Doubles* b,
                                          Write write) {
    Chain chains[2 * kLimbs - 1];
    // Bit k + 1 is set once chain k has ended, or if there is no such chain.
    uint32_t ended = 1 | 1 << (2 * kLimbs);
    InTurns(a, [&](int i, Doubles limb, int turn) {
      const int j = (turn + kLimbs - i) % kLimbs;
      const int k = i + j;
      if (kSquare && i > j) return;
      const Doubles factor = kSquare && i < j ? limb + limb : limb;
      if (i == 0 || j == kLimbs - 1) {
        chains[k].Start(k, factor, b[j]);
      } else {
        chains[k].Add(factor, b[j]);
      }
      if (i != (kSquare ? k / 2 : std::min(k, kLimbs - 1))) return;
      ended |= 2 << k;
      if (ended & (1 << k)) write(k, Column(chains, k));
      if (ended & (4 << k)) write(k + 1, Column(chains, k + 1));
    });
  }

  // An integer near what the other rows and the upper columns add up to, over
  // p. Only the top two of those columns matter.
  [[gnu::always_inline]] static Doubles Quotient(const Doubles* factors,
                                                 const Words* wide) {
    const auto exactly = [](Words bits) { return FromBits(bits) - Rounder(0); };
    // Each bias makes the word's bits those of Rounder(0) plus its value.
    constexpr uint64_t kSign = uint64_t{1} << 63;
    const Doubles next =
        exactly(((wide[2 * kLimbs - 2] ^ kSign) >> Layout::kDroppedBits) |
                BitsOf(Broadcast(0x1p52)));
    const Doubles top = exactly(wide[2 * kLimbs - 1] + BitsOf(Rounder(0)));
    // Two sums halve the wait. The largest term comes last, to round it once.
    Doubles sums[2] = {{}, next * Layout::kNextRatio};
    Unroll<kLimbs - 1>([&](int i) {
      sums[i % 2] = _mm256_fmadd_pd(
          factors[i], Broadcast(Layout::kRows[i].ratio), sums[i % 2]);
    });
    const Doubles estimate =
        _mm256_fmadd_pd(top, Broadcast(Layout::kTopRatio), sums[0] + sums[1]);
    return (estimate + Rounder(0)) - Rounder(0);
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX2_PRODUCTS_H_
