// F_2^m, on any kernel's limbs, as binary_polynomial.h defines them.
//
//   using Fq = BinaryField<PortableBinaryLimbs, 271, 201>;

#ifndef PAIRINGD_CORE_ALGEBRA_BINARY_FIELD_H_
#define PAIRINGD_CORE_ALGEBRA_BINARY_FIELD_H_

#include <cstdint>

#include "core/algebra/binary_polynomial.h"
#include "core/algebra/field.h"
#include "core/algebra/orbit.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/base/words.h"

namespace pairingd::core {

// F_2[t] modulo the irreducible t^m + t^j + 1. Both exponents are odd, which
// makes the square root and the trace nearly free.
template <typename Limbs, int kM, int kJ>
class BinaryField {
  static_assert(kM % 2 == 1 && kJ % 2 == 1 && kJ < kM);
  using Polynomial = BinaryPolynomial<Limbs, kM>;

 public:
  static constexpr int kLanes = Limbs::kLanes;
  static constexpr int kCharacteristic = 2;
  // The degree over F_2.
  static constexpr int kBits = kM;
  static constexpr int kBytes = (kM + 7) / 8;
  static constexpr int kWords = Polynomial::kWords;
  using Wide = typename Polynomial::DoubleWidth;

  BinaryField() = default;
  static BinaryField Zero() { return BinaryField(Polynomial::Zero()); }
  static BinaryField One() { return BinaryField(Polynomial::One()); }
  static BinaryField FromBit(Mask bit) { return Select(bit, One(), Zero()); }

  BinaryField operator+(const BinaryField& b) const {
    return BinaryField(value_ + b.value_);
  }
  BinaryField operator-(const BinaryField& b) const { return *this + b; }
  BinaryField operator-() const { return *this; }
  [[gnu::noinline]] BinaryField operator*(const BinaryField& b) const {
    return Remainder(value_ * b.value_);
  }
  BinaryField Square() const { return BinaryField(Squared(value_)); }

  // The compiler inlines these only for a field of a limb or two, where a call
  // would cost as much as the work.
  static Wide MulWide(const BinaryField& a, const BinaryField& b) {
    return a.value_ * b.value_;
  }
  static Wide SquareWide(const BinaryField& a) { return a.value_.Square(); }
  static BinaryField Reduce(const Wide& a) { return Remainder(a); }
  BinaryField WeakReduce() const { return *this; }

  // The 2^`count`-th power.
  [[gnu::noinline]] BinaryField SquareTimes(int count) const {
    Polynomial power = value_;
    for (int i = 0; i < count; ++i) power = Squared(power);
    return BinaryField(power);
  }

  // With a = even(t²) + t·odd(t²), the root is even(t) + √t·odd(t), and
  // √t = t^((m + 1)/2) + t^((j + 1)/2).
  [[gnu::noinline]] BinaryField Sqrt() const {
    const auto even = value_.template EveryOther<0>();
    const auto odd = value_.template EveryOther<1>();
    return BinaryField(even.template Slice<0, kM>() +
                       odd.template Slice<-(kM + 1) / 2, kM>() +
                       odd.template Slice<-(kJ + 1) / 2, kM>());
  }

  // Itoh and Tsujii's chain for the power 2^m - 2.
  [[gnu::noinline]] BinaryField Inverse() const {
    return FoldOrbit(
        Square(), kM - 1,
        [](const BinaryField& a, int count) { return a.SquareTimes(count); },
        [](const BinaryField& a, const BinaryField& b) { return a * b; });
  }

  // The trace to F_2. By Newton's identities it is the constant coefficient.
  Mask Trace() const { return ~value_.template Slice<0, 1>().IsZero(); }

  // An h with h² + h = a + Trace(a).
  [[gnu::noinline]] BinaryField HalfTrace() const {
    BinaryField sum = *this;
    for (int i = 0; i < kM / 2; ++i) sum = sum.SquareTimes(2) + *this;
    return sum;
  }

  Mask IsZero() const { return value_.IsZero(); }
  static BinaryField Select(Mask mask, const BinaryField& a,
                            const BinaryField& b) {
    return BinaryField(Polynomial::Select(mask, a.value_, b.value_));
  }

  [[gnu::noinline]] static Mask FromBytes(BytesIn<BinaryField> in,
                                          BinaryField* out) {
    uint64_t words[kLanes * kWords];
    Mask canonical;
    for (int lane = 0; lane < kLanes; ++lane) {
      WordsFromBytes(in[lane], kBytes, kWords, &words[lane * kWords]);
      uint64_t& top = words[(lane + 1) * kWords - 1];
      canonical |= Mask::InLane(lane, ZeroMask(top >> (kM % 64)));
      top &= (uint64_t{1} << (kM % 64)) - 1;
    }
    *out = Load(WordsIn<BinaryField>::Strided(words, kWords));
    Wipe(words, sizeof(words));
    return canonical;
  }

  [[gnu::noinline]] void ToBytes(BytesOut<BinaryField> out) const {
    uint64_t words[kLanes * kWords];
    Store(WordsOut<BinaryField>::Strided(words, kWords));
    for (int lane = 0; lane < kLanes; ++lane) {
      WordsToBytes(&words[lane * kWords], kBytes, out[lane]);
    }
    Wipe(words, sizeof(words));
  }

  static BinaryField Load(WordsIn<BinaryField> in) {
    return BinaryField(Polynomial::Load(in));
  }
  void Store(WordsOut<BinaryField> out) const { value_.Store(out); }

 private:
  explicit BinaryField(const Polynomial& value) : value_(value) {}

  // Divides by 1 + t^-kGap, as the product of 1 + t^-(2^i·kGap) over all i,
  // dropping negative powers.
  template <int kGap, int kCount>
  [[gnu::always_inline]] static BinaryPolynomial<Limbs, kCount> Quotient(
      const BinaryPolynomial<Limbs, kCount>& high) {
    if constexpr (kGap >= kCount) {
      return high;
    } else {
      return Quotient<2 * kGap>(high + high.template Slice<kGap>());
    }
  }

  [[gnu::always_inline]] static BinaryField Remainder(const Wide& a) {
    const Polynomial quotient = Quotient<kM - kJ>(a.template Slice<kM, kM>());
    return BinaryField(a.template Slice<0, kM>() + quotient +
                       quotient.template Slice<-kJ>());
  }

  // The quotient of a² by the modulus has only odd terms. Call it t·q(t²): then
  // the remainder is (a + t^((j + 1)/2)·q)(t²) + t·q(t²), below t^m. So a
  // square is reduced at half its length, before its bits are spread out.
  [[gnu::always_inline]] static Polynomial Squared(const Polynomial& a) {
    constexpr int kHalf = (kM + 1) / 2;
    const auto q = Quotient<(kM - kJ) / 2>(a.template Slice<kHalf, kM / 2>());
    return Polynomial::Interleave(
        a.template Slice<0, kHalf>() + q.template Slice<-(kJ + 1) / 2, kHalf>(),
        q);
  }

  Polynomial value_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_BINARY_FIELD_H_
