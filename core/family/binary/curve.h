// The supersingular curves y² + y = x³ + x + b, with b in F_2, over F_q or its
// BinaryCubic.

#ifndef PAIRINGD_CORE_FAMILY_BINARY_CURVE_H_
#define PAIRINGD_CORE_FAMILY_BINARY_CURVE_H_

#include "core/algebra/field.h"
#include "core/curve/chord_tangent.h"
#include "core/curve/weierstrass.h"
#include "core/family/binary/tower.h"

namespace pairingd::core {

// ι^count(p), where ι(x, y) = (x + 1, y + x). This automorphism has ι² = -1,
// and [2](x, y) = ι(x⁴, y⁴). So on the points over F_2^d, ι^d is [2^d].
template <Field F>
AffinePoint<F> Rotate(AffinePoint<F> p, int count = 1) {
  for (int i = 0; i < (count & 3); ++i) {
    p.y = p.y + p.x;
    p.x = p.x + F::One();
  }
  return p;
}
template <Field F>
ProjectivePoint<F> Rotate(ProjectivePoint<F> p, int count = 1) {
  for (int i = 0; i < (count & 3); ++i) {
    p.y = p.y + p.x;
    p.x = p.x + p.z;
  }
  return p;
}

// Raises each coordinate to the power 2^count.
template <Field F>
ProjectivePoint<F> SquareCoordinates(const ProjectivePoint<F>& p, int count) {
  return {SquareTimes(p.x, count), SquareTimes(p.y, count),
          SquareTimes(p.z, count)};
}

template <Field F, int kB>
struct BinaryEquation {
  using Coordinate = F;
  static F TimesA4(const F& a) { return a; }
  static F A6() { return kB == 0 ? F::Zero() : F::One(); }
  static F SolveForY(const F& c) { return SolveQuadratic(c); }
};

template <Field F, int kB>
struct BinaryCurve : ChordTangentLaw<BinaryEquation<F, kB>> {
  [[gnu::noinline]] static ProjectivePoint<F> Double(
      const ProjectivePoint<F>& p) {
    return Rotate(SquareCoordinates(p, 2));
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_BINARY_CURVE_H_
