// F_p for four requests at once, in doubles with FMA. Include between
// PAIRINGD_BEGIN_AVX2 and PAIRINGD_END_AVX2.
//
// An element is a Montgomery residue in the signed limbs of prime_layout.h. A
// reduced one has short limbs, and lies between -p and p. Sums carry nothing,
// and neither does a product, so formulas call Carry and Tighten (headroom.h)
// where an operand would be too large. prime_bounds.h checks that they do.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_PRIME_FIELD_H_
#define PAIRINGD_CORE_KERNEL_AVX2_PRIME_FIELD_H_

#include <immintrin.h>

#include <array>
#include <cstdint>

#include "core/algebra/field.h"
#include "core/algebra/growth.h"
#include "core/algebra/montgomery.h"
#include "core/base/big_uint.h"
#include "core/base/lanes.h"
#include "core/base/mask.h"
#include "core/kernel/avx2/carries.h"
#include "core/kernel/avx2/float_state.h"
#include "core/kernel/avx2/limbs.h"
#include "core/kernel/avx2/prime_bounds.h"
#include "core/kernel/avx2/prime_layout.h"
#include "core/kernel/avx2/products.h"

namespace pairingd::core {

template <const BigUint& kPrime, bool kTracked = false>
class Avx2PrimeField {
  using Self = Avx2PrimeField;
  using Layout = Avx2Layout<kPrime>;
  using Carries = Avx2Carries<kPrime>;
  using Products = Avx2Products<kPrime>;
  using Bounds = Avx2Bounds<kPrime>;
  static constexpr int kLimbs = Layout::kLimbs;
  using Limbs = Avx2Limbs<Avx2Doubles, kLimbs, kTracked>;

 public:
  static constexpr const BigUint& kModulus = kPrime;
  static constexpr int kLanes = 4;
  static constexpr int kCharacteristic = kLargeCharacteristic;
  static constexpr int kBytes = kPrime.ByteLength();
  static constexpr int kWords = kPrime.WordLength();
  static constexpr int kMontgomeryBits = Layout::kMontgomeryBits;
  static constexpr bool kShuffles = true;
  // A chain holds 2^(51 + B), and has up to kLimbs products of 2^(2 B - 2).
  static constexpr int kHeadroom = (1 << (53 - Layout::kRadixBits)) / kLimbs;
  using Scope = Avx2FloatState;
  using Wide = Avx2Limbs<Avx2Words, 2 * kLimbs, kTracked>;

  static Self Zero() { return Constant({}); }
  static Self One() { return Constant(Layout::kOne); }

  Self operator+(const Self& b) const { return {limbs + b.limbs}; }
  Self operator-(const Self& b) const { return {limbs - b.limbs}; }
  Self operator-() const { return {-limbs}; }
  Self operator*(const Self& b) const { return Reduce(MulWide(*this, b)); }
  Self Square() const { return Reduce(SquareWide(*this)); }

  static Self Select(Mask mask, const Self& a, const Self& b) {
    return {Limbs::Select(mask, a.limbs, b.limbs)};
  }

  // Lane i takes the value of lane sources[i].
  Self Shuffle(const std::array<int, kLanes>& sources) const {
    const __m256i lanes =
        _mm256_setr_epi64x(sources[0], sources[1], sources[2], sources[3]);
    // Lane s is the floats 2 s and 2 s + 1.
    const __m256i floats = (lanes << 1) | (((lanes << 1) + 1) << 32);
    return {Limbs::Generate(
        [&](int i) {
          return _mm256_castps_pd(_mm256_permutevar8x32_ps(
              _mm256_castpd_ps(limbs.limb[i]), floats));
        },
        limbs.growth)};
  }

  static constexpr int kSlices = kLimbs;
  using Slice = typename Limbs::Slice;
  Slice GetSlice(int i) const { return limbs.GetSlice(i); }
  void SetSlice(int i, const Slice& slice) { limbs.SetSlice(i, slice); }

  static Wide MulWide(const Self& a, const Self& b) {
    Wide t;
    if constexpr (kTracked) t.growth = Bounds::Multiply(a.limbs, b.limbs);
    Products::Multiply(a.limbs.limb, b.limbs.limb, t.limb);
    return t;
  }

  static Wide SquareWide(const Self& a) {
    Wide t;
    if constexpr (kTracked) t.growth = Bounds::Multiply(a.limbs, a.limbs);
    Products::Square(a.limbs.limb, t.limb);
    return t;
  }

  // For Quadratic. In Gauss's form each of the three products has only one sum
  // for an operand, and two of them are added to the third as they are made.
  static constexpr bool kHasComplexProduct = true;
  template <typename Pair>
  [[gnu::always_inline]] static typename Pair::Wide ComplexProduct(
      const Pair& a, const Pair& b) {
    const Limbs &a0 = a[0].limbs, &a1 = a[1].limbs;
    const Limbs &b0 = b[0].limbs, &b1 = b[1].limbs;
    const Limbs x = a0 - a1, y = b0 - b1, z = b0 + b1;
    typename Pair::Wide t;
    if constexpr (kTracked) {
      const auto shared = Bounds::Multiply(x, b1);
      const auto term = [](const Limbs& left, const Limbs& right) {
        return left.growth.value * right.growth.value;
      };
      t[0].growth = {(shared + Bounds::Multiply(a0, y)).limb,
                     term(a0, b0) + term(a1, b1)};
      t[1].growth = {(shared + Bounds::Multiply(a1, z)).limb,
                     term(a0, b1) + term(a1, b0)};
    }
    Products::Multiply(x.limb, b1.limb, t[1].limb);
    Products::MultiplyAdd(a0.limb, y.limb, t[1].limb, t[0].limb);
    Products::MultiplyAdd(a1.limb, z.limb, t[1].limb, t[1].limb);
    return t;
  }

  static Self Reduce(const Wide& wide) {
    Self result;
    if constexpr (kTracked) result.limbs.growth = Bounds::Reduce(wide);
    Products::Reduce(wide.limb, result.limbs.limb);
    return result;
  }

  // The same integer in short limbs.
  Self Carried() const {
    Self result;
    if constexpr (kTracked) result.limbs.growth = Bounds::Carry(limbs);
    Carries::Carry(limbs.limb, result.limbs.limb);
    return result;
  }

  // The residue that is nearest to zero, or nearly so, in short limbs.
  [[gnu::noinline]] Self WeakReduce() const {
    Self result;
    if constexpr (kTracked) result.limbs.growth = Bounds::Tighten(limbs);
    Carries::Tighten(limbs.limb, result.limbs.limb);
    return result;
  }

  // Short limbs add up to zero only if each is zero, of either sign.
  [[gnu::noinline]] Mask IsZero() const {
    Avx2Words any = {};
    for (const Avx2Doubles limb : WeakReduce().limbs.limb) {
      any |= Carries::BitsOf(limb);
    }
    return Mask(_mm256_movemask_pd(
        Carries::FromBits(_mm256_cmpeq_epi64(any << 1, __m256i{}))));
  }

  [[gnu::noinline]] Self Inverse() const {
    return Montgomery<Self>::Inverse(WeakReduce());
  }

  [[gnu::noinline]] static Mask FromBytes(
      const LanePointers<const uint8_t, kLanes>& in, Self* out) {
    return Montgomery<Self>::FromBytes(in, out);
  }
  [[gnu::noinline]] void ToBytes(
      const LanePointers<uint8_t, kLanes>& out) const {
    Montgomery<Self>::ToBytes(WeakReduce(), out);
  }

  [[gnu::noinline]] static Self Load(
      const LanePointers<const uint64_t, kLanes>& in) {
    Self result;
    if constexpr (kTracked) result.limbs.growth = Bounds::kReduced;
    Carries::Load(in, result.limbs.limb);
    return result;
  }
  [[gnu::noinline]] void Store(
      const LanePointers<uint64_t, kLanes>& out) const {
    Carries::Store(WeakReduce().limbs.limb, out);
  }

  // Public only so that results are built in place, as aggregates.
  Limbs limbs;

 private:
  static Self Constant(const typename Layout::Limbs& constant) {
    Self result = {Limbs::Generate(
        [&](int i) { return Carries::Broadcast(constant[i]); })};
    if constexpr (kTracked) result.limbs.growth = Bounds::kReduced;
    return result;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX2_PRIME_FIELD_H_
