// F_p for eight requests at once, on AVX-512 IFMA. Include between
// PAIRINGD_BEGIN_AVX512 and PAIRINGD_END_AVX512.
//
// An element is a Montgomery residue in signed 52-bit limbs, with R at least
// 2^32 p. That room makes a sum plain vector additions. A product first adds a
// multiple of p to each operand, to make it positive, and carries once. A
// reduced element lies between -p/4 and 5p/4; growth.h checks that no formula
// strays too far from there.
//
// A *narrow* field does without R's last limb, which would hold only a few bits
// of an operand. That saves bn254 11 of a product's 36 pairs of limbs, and
// leaves it room for sums of some 32 terms, so it heeds headroom.h's Tighten.

#ifndef PAIRINGD_CORE_KERNEL_AVX512_PRIME_FIELD_H_
#define PAIRINGD_CORE_KERNEL_AVX512_PRIME_FIELD_H_

#include <immintrin.h>

#include <array>
#include <cstdint>
#include <type_traits>

#include "core/algebra/field.h"
#include "core/algebra/growth.h"
#include "core/algebra/headroom.h"
#include "core/algebra/montgomery.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/kernel/avx512/limbs.h"
#include "core/kernel/avx512/long_products.h"
#include "core/kernel/avx512/short_products.h"

namespace pairingd::core {

template <const BigUint& kPrime, bool kTracked = false>
class Avx512PrimeField {
  using Self = Avx512PrimeField;
  static constexpr int kBits = kPrime.BitLength();
  static constexpr int kRounds = (kBits + 32 + 51) / 52;
  static constexpr bool kShort = kRounds <= 8;
  static constexpr int kNarrowBias = 42;
  static constexpr bool kNarrow =
      kShort && (kPrime * (2 * kNarrowBias)).BitLength() <= 52 * (kRounds - 1);
  static constexpr int kLimbs = kNarrow ? kRounds - 1 : kRounds;
  static constexpr int kBiasMultiple = kNarrow ? kNarrowBias : kWideBias;
  using Limbs = Avx512Limbs<kLimbs, kTracked>;
  using Products = std::conditional_t<
      kShort, Avx512ShortProducts<kPrime, kLimbs, kRounds, kBiasMultiple>,
      Avx512LongProducts<kPrime, kLimbs>>;

 public:
  static constexpr const BigUint& kModulus = kPrime;
  static constexpr int kLanes = 8;
  static constexpr int kCharacteristic = kLargeCharacteristic;
  static constexpr int kBytes = kPrime.ByteLength();
  static constexpr int kWords = kPrime.WordLength();
  static constexpr int kMontgomeryBits = 52 * kRounds;
  static constexpr int kHeadroom = kNarrow ? kAmpleHeadroom : 0;
  static constexpr bool kShuffles = true;
  // Whether there is a ReduceBoth.
  static constexpr bool kReducesPairs = kShort;
  using Wide = Avx512Limbs<2 * kLimbs, kTracked>;

  static Self Zero() { return {Limbs::Broadcast({})}; }
  static Self One() { return {Limbs::Broadcast(kOne)}; }

  Self operator+(const Self& b) const { return {limbs + b.limbs}; }
  Self operator-(const Self& b) const { return {limbs - b.limbs}; }
  Self operator-() const { return {-limbs}; }
  [[gnu::noinline]] Self operator*(const Self& b) const {
    return ReduceInPlace(MulWide(*this, b));
  }
  [[gnu::noinline]] Self Square() const {
    return ReduceInPlace(SquareWide(*this));
  }

  static Self Select(Mask mask, const Self& a, const Self& b) {
    return {Limbs::Select(mask, a.limbs, b.limbs)};
  }

  // Lane i takes the value of lane sources[i].
  Self Shuffle(const std::array<int, kLanes>& sources) const {
    const __m512i index =
        _mm512_setr_epi64(sources[0], sources[1], sources[2], sources[3],
                          sources[4], sources[5], sources[6], sources[7]);
    return {Limbs::Generate(
        [&](int i) { return _mm512_permutexvar_epi64(index, limbs.limb[i]); },
        limbs.growth)};
  }

  static constexpr int kSlices = kLimbs;
  using Slice = typename Limbs::Slice;
  Slice GetSlice(int i) const { return limbs.GetSlice(i); }
  void SetSlice(int i, const Slice& slice) { limbs.SetSlice(i, slice); }

  [[gnu::always_inline]] static Wide MulWide(const Self& a, const Self& b) {
    a.limbs.growth.Union(b.limbs.growth).CheckValue(kBiasMultiple - 1);
    Wide t;
    Products::Multiply(a.limbs.limb, b.limbs.limb, t.limb);
    return t;
  }

  [[gnu::always_inline]] static Wide SquareWide(const Self& a) {
    a.limbs.growth.CheckValue(kBiasMultiple - 1);
    Wide t;
    Products::Square(a.limbs.limb, t.limb);
    return t;
  }

  // Montgomery's reduction, wide / R.
  [[gnu::noinline]] static Self Reduce(const Wide& wide) {
    return ReduceInPlace(Wide(wide));
  }

  // The quadratic extension `Pair` reduces its two coefficients together.
  // `slices(i)` gives slice i of both.
  template <typename Pair, typename Slices>
  [[gnu::always_inline]] static Pair ReduceBoth(Slices slices)
    requires kShort
  {
    Pair pair;
    Products::ReduceBoth(
        [&](int i, __m512i& s, __m512i& t) {
          typename Pair::Slice both;
          [[clang::always_inline]] both = slices(i);
          CheckReducible(both[0].growth.Union(both[1].growth));
          s = both[0].limb[0];
          t = both[1].limb[0];
        },
        pair[0].limbs.limb, pair[1].limbs.limb);
    return pair;
  }

  // Subtracts a multiple of p that the leading bits show, which leaves less
  // than 5p/4 and nothing negative.
  [[gnu::noinline]] Self WeakReduce() const {
    constexpr int kShift = kBits - 24;
    constexpr uint64_t kReciprocal =
        ((BigUint(1) << (kShift + 52)) / kPrime).word(0);
    const Limbs x = Biased();
    // At most x / 2^kShift: the limbs that are left out add up to less than 1.
    __m512i leading = _mm512_set1_epi64(-1);
#pragma unroll
    for (int i = 0; i < kLimbs; ++i) {
      const int shift = 52 * i - kShift;
      if (shift <= -64) continue;
      leading = _mm512_add_epi64(
          leading, shift >= 0 ? _mm512_slli_epi64(x.limb[i], shift)
                              : _mm512_srai_epi64(x.limb[i], -shift));
    }
    const __m512i quotient = _mm512_madd52hi_epu64(
        __m512i{}, leading, _mm512_set1_epi64(kReciprocal));
    __m512i high = {};
    const Limbs multiple = Limbs::Generate([&](int i) {
      const __m512i p = _mm512_set1_epi64(kP[i]);
      __m512i limb = _mm512_madd52lo_epu64(high, quotient, p);
      high = _mm512_madd52hi_epu64(__m512i{}, quotient, p);
      if (kNarrow && i + 1 == kLimbs) limb += _mm512_slli_epi64(high, 52);
      return limb;
    });
    return {(x - multiple).Carry()};
  }

  [[gnu::noinline]] Mask IsZero() const {
    __m512i any = {};
    for (const __m512i limb : Canonical().limb) any |= limb;
    return Mask(_mm512_testn_epi64_mask(any, any));
  }

  [[gnu::noinline]] Self Inverse() const {
    return Montgomery<Self>::Inverse(*this);
  }

  [[gnu::noinline]] static Mask FromBytes(
      const LanePointers<const uint8_t, kLanes>& in, Self* out) {
    return Montgomery<Self>::FromBytes(in, out);
  }
  [[gnu::noinline]] void ToBytes(
      const LanePointers<uint8_t, kLanes>& out) const {
    Montgomery<Self>::ToBytes(*this, out);
  }

  [[gnu::noinline]] static Self Load(
      const LanePointers<const uint64_t, kLanes>& in) {
    return {Limbs::template Load<kWords>(in)};
  }
  [[gnu::noinline]] void Store(
      const LanePointers<uint64_t, kLanes>& out) const {
    Canonical().template Store<kWords>(out);
  }

  // Public only so that results are built in place, as aggregates.
  Limbs limbs;

 private:
  // The last takes all that is left.
  static constexpr typename Limbs::Digits Digits(const BigUint& value) {
    auto digits = value.ToLimbs<kLimbs, 52>();
    digits.back() = (value >> (52 * (kLimbs - 1))).word(0);
    return digits;
  }

  static constexpr auto kP = Digits(kPrime);
  static constexpr auto kOne = Digits((BigUint(1) << kMontgomeryBits) % kPrime);
  static constexpr auto kBias = Digits(kPrime * kWideBias);

  // A column holds 2^11 terms, and a product or the reduction brings it up to
  // 2 kLimbs. A product is below (2^11 p)^2, and t / R must be below p / 4.
  static void CheckReducible(Growth<kTracked> growth) {
    growth.CheckEachSide(2047 / (2 * kLimbs) - 1);
    growth.CheckTotal(int64_t{1} << (kMontgomeryBits - kBits - 24));
  }

  [[gnu::always_inline]] static Self ReduceInPlace(Wide&& t) {
    CheckReducible(t.growth);
    Self result;
    Products::Reduce(t.limb, result.limbs.limb);
    return result;
  }

  // The same residue, between p and 2^11 p.
  [[gnu::always_inline]] Limbs Biased() const {
    limbs.growth.CheckValue(kWideBias - 1);
    return limbs + Limbs::Broadcast(kBias);
  }

  // The least residue, carried.
  Limbs Canonical() const {
    const Limbs x = WeakReduce().limbs;
    const Limbs less = (x - Limbs::Broadcast(kP)).Carry();
    return Limbs::Select(Mask(_mm512_movepi64_mask(less.limb[kLimbs - 1])), x,
                         less);
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX512_PRIME_FIELD_H_
