// The supersingular curve y^2 = x^3 + a x over F_p, for p = 3 (mod 4). It has
// p + 1 points.

#ifndef PAIRINGD_CORE_FAMILY_TATE_SUPERSINGULAR_PRIME_CURVE_H_
#define PAIRINGD_CORE_FAMILY_TATE_SUPERSINGULAR_PRIME_CURVE_H_

#include "absl/log/absl_check.h"
#include "core/algebra/field.h"
#include "core/algebra/prime_field.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/curve/chord_tangent.h"
#include "core/curve/weierstrass.h"
#include "core/group/group_law.h"

namespace pairingd::core {

template <Field Fp, int kA>
struct SupersingularPrimeEquation {
  using Coordinate = Fp;

  static Fp TimesA4(const Fp& x) { return Times<kA>(x); }
  static Fp A6() { return Fp::Zero(); }
  static Fp SolveForY(const Fp& c) { return SquareRoot(c); }
};

// With its subgroup of odd prime order `kR`.
template <Field Fp, int kA, const BigUint& kR>
struct SupersingularPrimeCurve
    : ChordTangentLaw<SupersingularPrimeEquation<Fp, kA>> {
  using Curve = SupersingularPrimeCurve;
  using Affine = AffinePoint<Fp>;
  using Projective = ProjectivePoint<Fp>;

  // With d = x^2 - a and s = x^2 + a, the double is
  // (d^2 / (2 y)^2, d (2 s^2 - d^2) / (2 y)^3): four products and five squares.
  [[gnu::noinline]] static Projective Double(const Projective& p) {
    const Fp xx = p.x.Square();
    const Fp azz = Times<kA>(p.z.Square());
    const Fp d = xx - azz;
    const Fp dd = d.Square();
    const Fp run = (p.y + p.y) * p.z;
    const Fp y = d * (Times<2>((xx + azz).Square()) - dd);
    return {dd * run, Fp::Select(p.z.IsZero(), p.y, y), run.Square() * run};
  }

  // Whether the order of `p`, a finite point of the curve, divides r.
  static Mask Contains(const Affine& p) {
    if constexpr (Fp::kModulus + 1 == kR * 4) {
      return IsMultipleOfFour(p);
    } else {
      return Curve::IsIdentity(PublicMultiple<Curve, kR>(p));
    }
  }

 private:
  // Two 2-descents, where a is a square and so the group is cyclic: p is a
  // double if x is a square, and then the second test is that of its halves.
  static Mask IsMultipleOfFour(const Affine& p) {
    // The root of a that is not a square itself.
    static const Fp kRoot = [] {
      const Fp a = Times<kA>(Fp::One());
      const Fp root = -SquareRoot(a);
      ABSL_CHECK(Equal(root.Square(), a).Declassify());
      return root;
    }();
    const ReciprocalRoot<Fp> first(p.x);
    const ReciprocalRoot<Fp> second(Times<2>(p.x + kRoot + p.y * first.value));
    return first.exists & second.exists;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TATE_SUPERSINGULAR_PRIME_CURVE_H_
