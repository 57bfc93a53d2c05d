// Constants and square roots in any prime field. Such a field has its prime as
// `static constexpr const BigUint& kModulus`.

#ifndef PAIRINGD_CORE_ALGEBRA_PRIME_FIELD_H_
#define PAIRINGD_CORE_ALGEBRA_PRIME_FIELD_H_

#include <cstdint>
#include <string>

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

// A square root in F_p(i), for p = 3 (mod 4), with two powers in F_p. If (u + v
// i)^2 = a, then u^2 and -v^2 are (a0 + s) / 2 for the two roots s of a's norm.
template <Field F>
Quadratic<ImaginaryUnit<F>> SquareRoot(const Quadratic<ImaginaryUnit<F>>& a) {
  static constexpr BigUint kExponent = F::kModulus >> 2;
  static const F kHalf = FromInteger<F>((F::kModulus + 1) >> 1);
  F t = (a[0] + SquareRoot(a.Norm())) * kHalf;
  t = F::Select(t.IsZero(), a[0], t);
  // root^2 is t or -t, and `reciprocal` is 1 / root or -1 / root to match.
  const F reciprocal = PublicPower(t, kExponent);
  const F root = reciprocal * t;
  const F other = a[1] * reciprocal * kHalf;
  const Mask is_square = Equal(root.Square(), t);
  return {F::Select(is_square, root, -other),
          F::Select(is_square, other, root)};
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_PRIME_FIELD_H_
