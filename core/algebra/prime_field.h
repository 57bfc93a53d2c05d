// Constants and square roots in any prime field. Such a field has its prime as
// `static constexpr const BigUint& kModulus`.

#ifndef PAIRINGD_CORE_ALGEBRA_PRIME_FIELD_H_
#define PAIRINGD_CORE_ALGEBRA_PRIME_FIELD_H_

#include <cstdint>
#include <string>
#include <utility>

#include "core/algebra/field.h"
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

// A square root of `a` if it has one, for p = 3 (mod 4) or p = 5 (mod 8). The
// caller squares the result to find out.
template <Field F>
F SquareRoot(const F& a) {
  if constexpr (F::kModulus.Bits(0, 2) == 3) {
    static constexpr BigUint kExponent = (F::kModulus + 1) >> 2;
    return PublicPower(a, kExponent);
  } else {
    static_assert(F::kModulus.Bits(0, 3) == 5,
                  "p = 1 (mod 8) needs the method of Tonelli and Shanks");
    static constexpr BigUint kExponent = F::kModulus >> 3;
    return AtkinRoot(a, PublicPower(a + a, kExponent));
  }
}

// 1 / sqrt(a), for p = 3 (mod 4).
template <Field F>
struct ReciprocalRoot {
  explicit ReciprocalRoot(const F& a) {
    static_assert(F::kModulus.Bits(0, 2) == 3);
    static constexpr BigUint kExponent = F::kModulus >> 2;
    value = PublicPower(a, kExponent);
    exists = Equal(value.Square() * a, F::One());
  }

  F value;
  // Whether `a` is a square other than zero.
  Mask exists;
};

// F_p(i), for p = 3 (mod 4).
template <Field F>
using Complex = Quadratic<ImaginaryUnit<F>>;

// A square root of `a`, given a square root s of its norm, with one power in
// F_p. If (u + v i)^2 = a, then u^2 and -v^2 are (a0 + s) / 2 and (a0 - s) / 2.
template <Field F>
Complex<F> RootFromNorm(const Complex<F>& a, const F& s) {
  static constexpr BigUint kExponent = F::kModulus >> 2;
  static const F kHalf = FromInteger<F>((F::kModulus + 1) >> 1);
  F t = (a[0] + s) * kHalf;
  t = F::Select(t.IsZero(), a[0], t);
  // root^2 is t or -t, and `reciprocal` is 1 / root or -1 / root to match.
  const F reciprocal = PublicPower(t, kExponent);
  const F root = reciprocal * t;
  const F other = a[1] * reciprocal * kHalf;
  const Mask is_square = Equal(root.Square(), t);
  return {F::Select(is_square, root, -other),
          F::Select(is_square, other, root)};
}

template <Field F>
Complex<F> SquareRoot(const Complex<F>& a) {
  return RootFromNorm(a, SquareRoot(a.Norm()));
}

// For a fixed z that is no square, finds a square root of whichever of a and z
// a has one, at the cost of one SquareRoot. This is RFC 9380's sqrt_ratio
// (appendix F.2.1), for p = 3 (mod 4).
template <Field F>
class EitherRoot {
 public:
  explicit EitherRoot(const F& z) : root_of_minus_z_(SquareRoot(-z)) {
    static_assert(F::kModulus.Bits(0, 2) == 3);
  }

  // The root, and whether it is that of `a`.
  std::pair<F, Mask> operator()(const F& a) const {
    // Its square is a or -a.
    const F root = SquareRoot(a);
    const Mask is_square = Equal(root.Square(), a);
    return {F::Select(is_square, root, root * root_of_minus_z_), is_square};
  }

 private:
  F root_of_minus_z_;
};

// An element of F_p(i) is a square exactly if its norm is.
template <Field F>
class EitherRoot<Complex<F>> {
 public:
  explicit EitherRoot(const Complex<F>& z) : z_(z), of_norm_(z.Norm()) {}

  std::pair<Complex<F>, Mask> operator()(const Complex<F>& a) const {
    const auto [s, is_square] = of_norm_(a.Norm());
    return {RootFromNorm(Complex<F>::Select(is_square, a, z_ * a), s),
            is_square};
  }

 private:
  Complex<F> z_;
  EitherRoot<F> of_norm_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_PRIME_FIELD_H_
