// The group law of y^2 = x^3 + b, by the formulas of Renes, Costello and
// Batina, "Complete addition formulas for prime order elliptic curves" (2016).
// They have no special cases in a group of odd order.
//
// On a curve of even order, two points that differ by one of order 2 add up to
// (0 : 0 : 0). So does every sum or double of that, and IsIdentity is false for
// it. A membership test therefore refuses such a point, as it should, provided
// that it makes nothing affine on the way.

#ifndef PAIRINGD_CORE_CURVE_COMPLETE_LAW_H_
#define PAIRINGD_CORE_CURVE_COMPLETE_LAW_H_

#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/base/double_buffer.h"
#include "core/curve/weierstrass.h"

namespace pairingd::core {

// `Equation` also has `Times3B`, which multiplies by 3 a6 and tightens.
template <typename Equation>
struct CompleteLaw : Weierstrass<Equation> {
  using Curve = Weierstrass<Equation>;
  using F = typename Curve::Coordinate;
  using typename Curve::Affine;
  using typename Curve::Projective;

  [[gnu::noinline]] static Projective Add(const Projective& p,
                                          const Projective& q) {
    const F xx = p.x * q.x;
    const F yy = p.y * q.y;
    const F zz = p.z * q.z;
    return Combine(xx, yy, zz, Carry(p.x + p.y) * (q.x + q.y) - xx - yy,
                   Carry(p.y + p.z) * (q.y + q.z) - yy - zz,
                   Carry(p.x + p.z) * (q.x + q.z) - xx - zz);
  }

  [[gnu::noinline]] static Projective Add(const Projective& p,
                                          const Affine& q) {
    const F xx = p.x * q.x;
    const F yy = p.y * q.y;
    return Curve::Select(
        q.identity, p,
        Combine(xx, yy, p.z, Carry(p.x + p.y) * (q.x + q.y) - xx - yy,
                q.y * p.z + p.y, q.x * p.z + p.x));
  }

  // What a doubling shares with the tangent, for Miller loops.
  struct Doubling {
    [[gnu::noinline]] explicit Doubling(const Projective& p)
        : yy(p.y.Square()),
          zz3b(Equation::Times3B(p.z.Square())),
          yz2((p.y + p.y) * p.z) {}

    [[gnu::noinline]] Projective Finish(const Projective& p) const {
      const F zz9b = Times<3>(zz3b);
      const F zz6b = zz3b + zz3b;
      return {((p.x + p.x) * p.y) * Carry(yy - zz9b),
              F::Reduce(F::SquareWide(Carry(yy + zz9b)) -
                        Times<3>(F::SquareWide(Carry(zz6b)))),
              Carry(Times<4>(yy)) * yz2};
    }

    F yy;    // y^2
    F zz3b;  // 3 b z^2
    F yz2;   // 2 y z
  };

  static Projective Double(const Projective& p) {
    return Doubling(p).Finish(p);
  }

  // 2^count p. In Jacobian coordinates, (x / z^2, y / z^3), a doubling takes
  // one product and one reduction fewer. Only an operand with z = 0 needs
  // care.
  static constexpr bool kHasDoublingRuns = true;
  [[gnu::noinline]] static Projective DoubleRepeatedly(const Projective& p,
                                                       int count) {
    DoubleBuffer<Projective> q({p.x * p.z, p.y * p.z.Square(), p.z});
    for (int i = 0; i < count; ++i) {
      q.Update([&] { return DoubleJacobian(*q); });
    }
    return Curve::Select(p.z.IsZero(), p,
                         {q->x * q->z, q->y, q->z.Square() * q->z});
  }

 private:
  [[gnu::noinline]] static Projective DoubleJacobian(const Projective& p) {
    const F xx3 = Carry(Times<3>(p.x.Square()));
    const F yy2 = Carry(Times<2>(p.y.Square()));
    const F xyy4 = (p.x + p.x) * yy2;
    const F x = Tighten(xx3.Square() - xyy4 - xyy4);
    return {x,
            F::Reduce(F::MulWide(xx3, xyy4 - x) - Times<2>(F::SquareWide(yy2))),
            (p.y + p.y) * p.z};
  }

  // The sum, from the products x1 x2, y1 y2, z1 z2 and x1 y2 + x2 y1, and so
  // on.
  static Projective Combine(const F& xx, const F& yy, const F& zz, const F& xy,
                            const F& yz, const F& xz) {
    const F zz3b = Equation::Times3B(zz);
    const F xz3b = Equation::Times3B(Tighten(xz));
    const F xx3 = Carry(Times<3>(xx));
    const F plus = Carry(yy + zz3b);
    const F minus = yy - zz3b;
    const F& short_xy = Carry(xy);
    const F& short_yz = Carry(yz);
    return {F::Reduce(F::MulWide(short_xy, minus) - F::MulWide(short_yz, xz3b)),
            F::Reduce(F::MulWide(plus, minus) + F::MulWide(xx3, xz3b)),
            F::Reduce(F::MulWide(short_yz, plus) + F::MulWide(xx3, short_xy))};
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_COMPLETE_LAW_H_
