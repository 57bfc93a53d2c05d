// Four integers side by side, in limbs whose sums carry nothing. Include
// between PAIRINGD_BEGIN_AVX2 and PAIRINGD_END_AVX2.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_LIMBS_H_
#define PAIRINGD_CORE_KERNEL_AVX2_LIMBS_H_

#include <immintrin.h>

#include <concepts>
#include <cstdint>

#include "core/algebra/growth.h"
#include "core/base/mask.h"
#include "core/kernel/unroll.h"

namespace pairingd::core {

// A limb of an element, as prime_layout.h describes it.
using Avx2Doubles = double __attribute__((vector_size(32)));
// A column of a product: signed integers in two's complement, without weights.
using Avx2Words = uint64_t __attribute__((vector_size(32)));

template <typename Limb, int kCount, bool kTracked>
struct Avx2Limbs {
  // The integer whose limb i is `f(i)`.
  template <typename Function>
  [[gnu::always_inline]] static Avx2Limbs Generate(
      Function f, Magnitude<kTracked> growth = {}) {
    Avx2Limbs result;
    Unroll<kCount>([&](int i) { result.limb[i] = f(i); });
    result.growth = growth;
    return result;
  }

  Avx2Limbs operator+(const Avx2Limbs& b) const {
    return Generate([&](int i) { return limb[i] + b.limb[i]; },
                    growth + b.growth);
  }
  Avx2Limbs operator-(const Avx2Limbs& b) const {
    return Generate([&](int i) { return limb[i] - b.limb[i]; },
                    growth + b.growth);
  }
  Avx2Limbs operator-() const {
    return Generate([&](int i) { return -limb[i]; }, growth);
  }

  // For CrossTerms: the difference, where all terms of `b` are among our own.
  Avx2Limbs Without(const Avx2Limbs& b) const
    requires kTracked && std::same_as<Limb, Avx2Words>
  {
    return Generate([&](int i) { return limb[i] - b.limb[i]; },
                    growth.Without(b.growth));
  }

  static Avx2Limbs Select(Mask mask, const Avx2Limbs& a, const Avx2Limbs& b) {
    const auto signs = reinterpret_cast<Avx2Doubles>(_mm256_sllv_epi64(
        _mm256_set1_epi64x(mask.bits()), _mm256_setr_epi64x(63, 62, 61, 60)));
    return Generate(
        [&](int i) { return _mm256_blendv_pd(b.limb[i], a.limb[i], signs); },
        a.growth.Union(b.growth));
  }

  static constexpr int kSlices = kCount;
  using Slice = Avx2Limbs<Limb, 1, kTracked>;
  Slice GetSlice(int i) const { return {{limb[i]}, growth}; }
  void SetSlice(int i, const Slice& slice) {
    limb[i] = slice.limb[0];
    growth = slice.growth;
  }

  Limb limb[kCount];
  [[no_unique_address]] Magnitude<kTracked> growth;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX2_LIMBS_H_
