// The group law of any Weierstrass curve, in any characteristic.
//
// "Complete" formulas fail on curves of even order, so this selects by mask
// between the chord's slope and the tangent's, and then among the sum and the
// two operands.

#ifndef PAIRINGD_CORE_CURVE_CHORD_TANGENT_H_
#define PAIRINGD_CORE_CURVE_CHORD_TANGENT_H_

#include "core/algebra/field.h"
#include "core/base/mask.h"
#include "core/curve/weierstrass.h"

namespace pairingd::core {

template <Field F>
struct Slope {
  F rise, run;
};

// Minus the third point of the line through p and the point at x / p.z. A
// vertical line gives the identity.
template <Field F>
ProjectivePoint<F> MinusThirdPoint(const ProjectivePoint<F>& p, const F& x,
                                   const Slope<F>& slope) {
  const F run2 = slope.run.Square();
  const F run3 = run2 * slope.run;
  const F own = run2 * p.x;
  const F third = F::Reduce(F::MulWide(slope.rise.Square(), p.z) -
                            F::MulWide(run2, p.x + x));
  const F y =
      F::Reduce(F::MulWide(slope.rise, own - third) - F::MulWide(run3, p.y));
  const F z = run3 * p.z;
  return {slope.run * third, F::kCharacteristic == 2 ? y + z : y, z};
}

template <typename Equation>
struct ChordTangentLaw : Weierstrass<Equation> {
  using Curve = Weierstrass<Equation>;
  using typename Curve::Affine;
  using typename Curve::Projective;

  [[gnu::noinline]] static Projective Add(const Projective& p,
                                          const Projective& q) {
    const Projective sum =
        AddOverSameZ({p.x * q.z, p.y * q.z, p.z * q.z}, q.x * p.z, q.y * p.z);
    return Curve::Select(q.z.IsZero(), p, Curve::Select(p.z.IsZero(), q, sum));
  }

  [[gnu::noinline]] static Projective Add(const Projective& p,
                                          const Affine& q) {
    const Projective sum = AddOverSameZ(p, q.x * p.z, q.y * p.z);
    return Curve::Select(
        q.identity, p,
        Curve::Select(p.z.IsZero(), Curve::ToProjective(q), sum));
  }

  [[gnu::noinline]] static Projective Double(const Projective& p) {
    return Curve::Select(p.z.IsZero(), p, MinusThirdPoint(p, p.x, Tangent(p)));
  }

 private:
  using F = typename Equation::Coordinate;

  static Slope<F> Tangent(const Projective& p) {
    F rise = Equation::TimesA4(p.z.Square());
    if constexpr (F::kCharacteristic != 3) rise = rise + Times<3>(p.x.Square());
    return {rise, Curve::kHasA3 ? p.z.Square() : (p.y + p.y) * p.z};
  }

  // p + (x : y : p.z), where neither is the identity.
  static Projective AddOverSameZ(const Projective& p, const F& x, const F& y) {
    const Slope<F> chord = {y - p.y, x - p.x};
    const Slope<F> tangent = Tangent(p);
    const Mask same = chord.rise.IsZero() & chord.run.IsZero();
    return MinusThirdPoint(p, x,
                           {F::Select(same, tangent.rise, chord.rise),
                            F::Select(same, tangent.run, chord.run)});
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_CHORD_TANGENT_H_
