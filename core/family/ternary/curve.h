// The supersingular curve y^2 = x^3 - x + b over F_3^m, on which tripling takes
// no products.

#ifndef PAIRINGD_CORE_FAMILY_TERNARY_CURVE_H_
#define PAIRINGD_CORE_FAMILY_TERNARY_CURVE_H_

#include "core/algebra/field.h"
#include "core/curve/chord_tangent.h"
#include "core/curve/weierstrass.h"
#include "core/family/ternary/tower.h"

namespace pairingd::core {

// Here and below, `Tower` is a TernaryTower.
template <typename Tower>
struct TernaryCurveEquation {
  using Coordinate = typename Tower::Fq;
  using F = Coordinate;

  static F TimesA4(const F& x) { return -x; }
  static F A6() { return Times<Tower::kB>(F::One()); }
  static F SolveForY(const F& c) {
    F y;
    c.Sqrt(&y);
    return y;
  }
};

template <typename Tower>
struct TernaryCurve : ChordTangentLaw<TernaryCurveEquation<Tower>> {
  using Fq = typename Tower::Fq;
  using Affine = AffinePoint<Fq>;
  using Projective = ProjectivePoint<Fq>;

  static constexpr int kParts = 2;
  static constexpr int kWindowBase = 27;
  static constexpr int kTableBase = 27;

  // (x, y) -> (x^9 - b, -y^9): Barreto, Kim, Lynn and Scott, section 3.1.
  [[gnu::noinline]] static Projective Triple(const Projective& p) {
    const Projective ninth = CubeCoefficients(p, 2);
    return {AddSigned<-Tower::kB>(ninth.x, ninth.z), -ninth.y, ninth.z};
  }

  // Multiplication by q, which is (x, y) -> (x - c, -y).
  static Affine Endomorphism(const Affine& p) {
    return {AddSigned<-Tower::kC>(p.x, Fq::One()), -p.y, p.identity};
  }
  static Projective Endomorphism(const Projective& p) {
    return {AddSigned<-Tower::kC>(p.x, p.z), -p.y, p.z};
  }

  // (x, y) -> (x^3, y^3), `count` times over.
  [[gnu::noinline]] static Projective CubeCoefficients(const Projective& p,
                                                       int count) {
    Projective power = p;
    for (int i = 0; i < count; ++i) {
      power = {power.x.Cube(), power.y.Cube(), power.z.Cube()};
    }
    return power;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TERNARY_CURVE_H_
