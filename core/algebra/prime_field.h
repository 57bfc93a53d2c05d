// Constants and square roots in any prime field. Such a field has its prime as
// `static constexpr const BigUint& kModulus`.

#ifndef PAIRINGD_CORE_ALGEBRA_PRIME_FIELD_H_
#define PAIRINGD_CORE_ALGEBRA_PRIME_FIELD_H_

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/powers.h"
#include "core/algebra/quadratic.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"

namespace pairingd::core {

// The public integer `value`, which may be negative, in every lane. Slow: keep
// the result in a static.
template <Field F>
F FromInteger(const BigUint& value) {
  const std::string bytes = value.SignedMod(F::kModulus).ToBytes(F::kBytes);
  F result;
  F::FromBytes(
      BytesIn<F>::Broadcast(reinterpret_cast<const uint8_t*>(bytes.data())),
      &result);
  return result;
}

// Atkin's square root of `a` in a field of q = 5 (mod 8) elements, given
// t = (2 a)^((q - 5) / 8). As 2 is not a square, i = 2 a t^2 has the square -1,
// and (i - 1)^2 = -2 i.
template <Field F>
F AtkinRoot(const F& a, const F& t) {
  const F at = a * t;
  return at * ((at + at) * t - F::One());
}

// The elements of F_p whose order is a power of 2. With p - 1 = 2^s q and q
// odd, they are the powers of a primitive 2^s-th root of unity, zeta, which is
// no square. For p = 3 (mod 4) it is -1.
template <Field F>
class RootsOfUnity {
 public:
  static constexpr int kS = [] {
    int s = 1;
    while (!F::kModulus.Bit(s)) ++s;
    return s;
  }();
  // In each lane, an integer's bits, lowest first.
  using Bits = std::span<Mask>;

  // zeta^(2^i), for i below s.
  static const F& Zeta(int i = 0) {
    static const std::array<F, kS> kPowers = [] {
      std::array<F, kS> powers;
      powers[0] = kS == 1 ? -F::One()
                          : PublicPower(FromInteger<F>(NonResidue()),
                                        F::kModulus >> kS);
      for (int j = 1; j < kS; ++j) powers[j] = powers[j - 1].Square();
      return powers;
    }();
    return kPowers[i];
  }

  // a zeta^(2^shift e).
  static F TimesPower(F a, Bits e, int shift) {
    for (const Mask bit : e) a = F::Select(bit, a * Zeta(shift++), a);
    return a;
  }

  // Finds the e of n bits with t zeta^(2^(s - n) e) = 1, where t^(2^n) = 1.
  // Halving the problem takes n log n products, and bit by bit n^2 / 2.
  static void Cancel(const F& t, Bits e) {
    const int n = e.size();
    if (n == 1) {
      e[0] = ~Equal(t, F::One());
      return;
    }
    const Bits low = e.first(n / 2);
    F power = t;
    for (int i = n / 2; i < n; ++i) power = power.Square();
    Cancel(power, low);
    Cancel(TimesPower(t, low, kS - n), e.subspan(n / 2));
  }

 private:
  // For p = 1 (mod 4). The least odd c modulo which p is no square is a prime,
  // and so by reciprocity is no square modulo p.
  static uint64_t NonResidue() {
    for (uint64_t c = 3;; c += 2) {
      const uint64_t residue = (F::kModulus % c).word(0);
      bool is_square = false;
      for (uint64_t i = 0; i < c; ++i) is_square |= i * i % c == residue;
      if (!is_square) return c;
    }
  }
};

// 1 / sqrt(a), or 1 / sqrt(zeta a) if `a` is no square. This is the method of
// Tonelli and Shanks, in constant time.
template <Field F>
struct ReciprocalRoot {
  explicit ReciprocalRoot(const F& a) {
    using Unity = RootsOfUnity<F>;
    // (q - 1) / 2.
    static constexpr BigUint kExponent = F::kModulus >> (Unity::kS + 1);
    value = PublicPower(a, kExponent);
    if constexpr (Unity::kS > 1) {
      std::array<Mask, Unity::kS> e;
      Unity::Cancel(value.Square() * a, e);
      value = Unity::TimesPower(value, std::span(e).subspan(1), 0);
    }
    exists = Equal(value.Square() * a, F::One());
  }

  F value;
  // Whether `a` is a square other than zero.
  Mask exists;
};

// A square root of `a` if it has one. The caller squares the result to find
// out.
template <Field F>
F SquareRoot(const F& a) {
  if constexpr (F::kModulus.Bits(0, 2) == 3) {
    static constexpr BigUint kExponent = (F::kModulus + 1) >> 2;
    return PublicPower(a, kExponent);
  } else if constexpr (F::kModulus.Bits(0, 3) == 5) {
    static constexpr BigUint kExponent = F::kModulus >> 3;
    return AtkinRoot(a, PublicPower(a + a, kExponent));
  } else {
    return a * ReciprocalRoot<F>(a).value;
  }
}

// F_p(u), where u^2 = kBeta.
template <Field F, int kBeta>
using SmallQuadratic = Quadratic<SmallNonResidue<F, kBeta>>;

// A square root of `a`, given a square root s of its norm, with one power in
// F_p. If (y0 + y1 u)^2 = a, then y0^2 and beta y1^2 are (a0 + s) / 2 and
// (a0 - s) / 2, in either order, and 2 y0 y1 = a1.
template <Field F, int kBeta>
SmallQuadratic<F, kBeta> RootFromNorm(const SmallQuadratic<F, kBeta>& a,
                                      const F& s) {
  static const F kHalf = FromInteger<F>((F::kModulus + 1) >> 1);
  static const F kBetaInF = Tighten(Times<kBeta>(F::One()));
  // These two turn roots of t / zeta and 1 / (zeta t) into those of t / beta
  // and beta / t.
  static const F kToY1 =
      SquareRoot(RootsOfUnity<F>::Zeta() * kBetaInF.Inverse());
  static const F kToY0 = kToY1 * kBetaInF;
  F t = (a[0] + s) * kHalf;
  t = F::Select(t.IsZero(), a[0], t);
  const ReciprocalRoot<F> reciprocal(t);
  const F root = reciprocal.value * t;
  const F other = a[1] * reciprocal.value * kHalf;
  return {F::Select(reciprocal.exists, root, other * kToY0),
          F::Select(reciprocal.exists, other, root * kToY1)};
}

template <Field F, int kBeta>
SmallQuadratic<F, kBeta> SquareRoot(const SmallQuadratic<F, kBeta>& a) {
  return RootFromNorm(a, SquareRoot(a.Norm()));
}

// For a fixed z that is no square, finds a square root of whichever of a and z
// a has one, at the cost of one SquareRoot. This is RFC 9380's sqrt_ratio
// (appendix F.2.1).
template <Field F>
class EitherRoot {
 public:
  explicit EitherRoot(const F& z)
      : root_of_zeta_z_(SquareRoot(RootsOfUnity<F>::Zeta() * z)) {}

  // The root, and whether it is that of `a`.
  std::pair<F, Mask> operator()(const F& a) const {
    // Its square is a or a / zeta.
    const F root = a * ReciprocalRoot<F>(a).value;
    const Mask is_square = Equal(root.Square(), a);
    return {F::Select(is_square, root, root * root_of_zeta_z_), is_square};
  }

 private:
  F root_of_zeta_z_;
};

// An element of F_p(u) is a square exactly if its norm is.
template <Field F, int kBeta>
class EitherRoot<SmallQuadratic<F, kBeta>> {
  using Fp2 = SmallQuadratic<F, kBeta>;

 public:
  explicit EitherRoot(const Fp2& z) : z_(z), of_norm_(z.Norm()) {}

  std::pair<Fp2, Mask> operator()(const Fp2& a) const {
    const auto [s, is_square] = of_norm_(a.Norm());
    return {RootFromNorm(Fp2::Select(is_square, a, z_ * a), s), is_square};
  }

 private:
  Fp2 z_;
  EitherRoot<F> of_norm_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_PRIME_FIELD_H_
