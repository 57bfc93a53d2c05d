// A tower of degree 6 for p = 5 (mod 9), where no v^3 - c is irreducible:
//
//   Fp3 = Fp[v] / (v^3 - 3 v + 1),  Fp6 = Fp3[w] / (w^2 - (v - 2))
//
// v is z + 1/z for a ninth root of unity z, so the p-th power takes only sums.

#ifndef PAIRINGD_CORE_FAMILY_TATE_NINTH_ROOT_TOWER_H_
#define PAIRINGD_CORE_FAMILY_TATE_NINTH_ROOT_TOWER_H_

#include "core/algebra/cubic.h"
#include "core/algebra/field.h"
#include "core/algebra/powers.h"
#include "core/algebra/prime_field.h"
#include "core/algebra/quadratic.h"
#include "core/base/big_uint.h"

namespace pairingd::core {

template <Field PrimeField>
struct NinthRootTower {
  using Fp = PrimeField;
  static_assert(Fp::kModulus % 9 == 5);

  struct Fp3Modulus {
    using Base = Fp;
    static constexpr int kLinear = 3;
    template <typename T>
    static T TimesConstant(const T& a) {
      return -a;
    }
  };
  using Fp3 = Cubic<Fp3Modulus>;

  struct Fp6Modulus {
    using Base = Fp3;
    template <typename T>
    static T TimesConstant(const T& a) {
      return Fp3::TimesGenerator(a) - a - a;
    }
  };
  using Fp6 = Quadratic<Fp6Modulus>;

  // (a w^kShift)^p / w^kShift, for a shift of -1, 0 or 1. v^p is 2 - v - v^2,
  // and w^(p-1) is v^2 + v - 1, whose inverse is v^2 - 2.
  template <int kShift = 0>
  [[gnu::noinline]] static Fp3 Frobenius(const Fp3& a) {
    const Fp3 power = {a[0] + Times<2>(a[1] + a[2]), a[2] - a[1], -a[1]};
    if constexpr (kShift == 0) return power.WeakReduce();
    const Fp3 v = Fp3::TimesGenerator(power);
    const Fp3 vv = Fp3::TimesGenerator(v);
    return (kShift > 0 ? vv + v - power : vv - power - power).WeakReduce();
  }

  // a^p.
  static Fp6 Frobenius(const Fp6& a) {
    return {Frobenius(a[0]), Frobenius<1>(a[1])};
  }

  // A square root of `a` if it has one. b = a^(p (p + 1) / 2) makes a b^2 the
  // norm, which leaves a root in Fp.
  static Fp3 Sqrt(const Fp3& a) {
    static constexpr BigUint kExponent = (Fp::kModulus + 1) >> 1;
    const Fp3 b = Frobenius(PublicPower(a, kExponent));
    const Fp3 ab = a * b;
    return ab.Scale(SquareRoot((ab * b)[0]).Inverse());
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TATE_NINTH_ROOT_TOWER_H_
