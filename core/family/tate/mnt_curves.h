// The curve y^2 = x^3 + a x + b of an MNT suite, and its quadratic twist over
// Fp3 by -3.

#ifndef PAIRINGD_CORE_FAMILY_TATE_MNT_CURVES_H_
#define PAIRINGD_CORE_FAMILY_TATE_MNT_CURVES_H_

#include "core/algebra/field.h"
#include "core/algebra/prime_field.h"
#include "core/curve/chord_tangent.h"
#include "core/curve/weierstrass.h"

namespace pairingd::core {

// Here and below, `Tower` is a NinthRootTower, and `Params` has the integers
// `kA` and `kB`.
template <typename Tower, typename Params>
struct MntCurveEquation {
  using Coordinate = typename Tower::Fp;
  using F = Coordinate;

  static F TimesA4(const F& x) {
    static const F kA4 = FromInteger<F>(Params::kA);
    return x * kA4;
  }
  static F A6() {
    static const F kA6 = FromInteger<F>(Params::kB);
    return kA6;
  }
  static F SolveForY(const F& c) { return SquareRoot(c); }
};

// y^2 = x^3 + 9 a x - 27 b.
template <typename Tower, typename Params>
struct MntTwistEquation {
  using Coordinate = typename Tower::Fp3;
  using F = Coordinate;
  using Fp = typename Tower::Fp;

  static F TimesA4(const F& x) {
    static const Fp kA4 = FromInteger<Fp>(Params::kA * 9);
    return x.Scale(kA4);
  }
  static F A6() {
    static const Fp kA6 = FromInteger<Fp>(-(Params::kB * 27));
    return F::FromBase(kA6);
  }
  static F SolveForY(const F& c) { return Tower::Sqrt(c); }
};

template <typename Tower, typename Params>
struct MntTwist : ChordTangentLaw<MntTwistEquation<Tower, Params>> {
  using Fp = typename Tower::Fp;
  using Fp3 = typename Tower::Fp3;
  using Extension = typename Tower::Fp6;

  // The p-th power of each coordinate. On the points of trace zero it is a root
  // of psi^2 + psi + 1.
  template <typename Point>
  static Point Endomorphism(Point p) {
    p.x = Tower::Frobenius(p.x);
    p.y = Tower::Frobenius(p.y);
    if constexpr (requires { p.z; }) p.z = Tower::Frobenius(p.z);
    return p;
  }

  // The x and y for which (x, y w) is the image of `q` on the curve. That is
  // (-x / 3, y (v + 1) w / 9), since (v + 1) w is a root of -3.
  static AffinePoint<Fp3> Embed(const AffinePoint<Fp3>& q) {
    static const Fp kNinth = Times<9>(Fp::One()).Inverse();
    return {q.x.Scale(Times<-3>(kNinth)),
            (Fp3::TimesGenerator(q.y) + q.y).Scale(kNinth), q.identity};
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TATE_MNT_CURVES_H_
