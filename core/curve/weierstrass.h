// Curves y^2 + a3 y = x^3 + a4 x + a6, which cover every suite: a3 is 1 in
// characteristic 2, and 0 elsewhere. This is all of a GroupLaw but the sums,
// which chord_tangent.h and complete_law.h add.

#ifndef PAIRINGD_CORE_CURVE_WEIERSTRASS_H_
#define PAIRINGD_CORE_CURVE_WEIERSTRASS_H_

#include <cstddef>
#include <span>

#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/powers.h"
#include "core/base/mask.h"
#include "core/group/group_law.h"

namespace pairingd::core {

// The coordinates of the identity mean nothing.
template <Field F>
struct AffinePoint {
  F x, y;
  Mask identity;
};

// (x / z, y / z). The identity is (0 : y : 0) for any y but zero.
template <Field F>
struct ProjectivePoint {
  // Only where Shuffles<F>.
  template <typename Sources>
  ProjectivePoint Shuffle(const Sources& sources) const {
    return {x.Shuffle(sources), y.Shuffle(sources), z.Shuffle(sources)};
  }

  F x, y, z;
};

// `Equation` has, for its field `Coordinate`:
//
//   static Coordinate TimesA4(const Coordinate&);
//   static Coordinate A6();
//   // A y with y^2 + a3 y = c if there is one, and anything otherwise.
//   static Coordinate SolveForY(const Coordinate& c);
template <typename Equation>
struct Weierstrass : NoFastPaths {
  using Coordinate = typename Equation::Coordinate;
  using Affine = AffinePoint<Coordinate>;
  using Projective = ProjectivePoint<Coordinate>;

  static constexpr bool kHasA3 = Coordinate::kCharacteristic == 2;
  static constexpr int kWords = 2 * Coordinate::kWords;

  static Coordinate RightSide(const Coordinate& x) {
    return Tighten(x.Square() * x + Equation::TimesA4(x) + Equation::A6());
  }

  // A point with this x if there is one; IsOnCurve tells.
  static Affine Lift(const Coordinate& x) {
    return {x, Equation::SolveForY(RightSide(x)), Mask::None()};
  }

  static Mask IsOnCurve(const Affine& p) {
    return p.identity |
           Equal(kHasA3 ? p.y.Square() + p.y : p.y.Square(), RightSide(p.x));
  }

  [[gnu::noinline]] static Projective Identity() {
    return {F::Zero(), F::One(), F::Zero()};
  }

  [[gnu::noinline]] static Projective ToProjective(const Affine& p) {
    return Select(p.identity, Identity(), {p.x, p.y, F::One()});
  }

  // False for the non-point (0 : 0 : 0).
  static Mask IsIdentity(const Projective& p) {
    return p.z.IsZero() & ~p.y.IsZero();
  }

  static Projective Negate(const Projective& p) {
    return {p.x, kHasA3 ? p.y + p.z : -p.y, p.z};
  }
  [[gnu::noinline]] static Affine Negate(const Affine& p, Mask mask) {
    return {p.x, F::Select(mask, kHasA3 ? p.y + F::One() : -p.y, p.y),
            p.identity};
  }

  [[gnu::noinline]] static Projective Select(Mask mask, const Projective& p,
                                             const Projective& q) {
    return {F::Select(mask, p.x, q.x), F::Select(mask, p.y, q.y),
            F::Select(mask, p.z, q.z)};
  }
  static Affine Select(Mask mask, const Affine& p, const Affine& q) {
    return {F::Select(mask, p.x, q.x), F::Select(mask, p.y, q.y),
            (mask & p.identity) | (~mask & q.identity)};
  }

  [[gnu::noinline]] static void NormalizeAll(std::span<const Projective> points,
                                             std::span<Affine> out) {
    const auto [inverses, identity] =
        Inverses<F>(points, [](const Projective& p) -> auto& { return p.z; });
    for (size_t i = 0; i < points.size(); ++i) {
      out[i] = {points[i].x * inverses[i], points[i].y * inverses[i],
                identity[i]};
    }
  }

  static Affine Load(const WordsIn<Coordinate>& in, Mask identity) {
    return {F::Load(in), F::Load(in + F::kWords), identity};
  }
  static void Store(const Affine& p, const WordsOut<Coordinate>& out) {
    p.x.Store(out);
    p.y.Store(out + F::kWords);
  }

 private:
  using F = Coordinate;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_WEIERSTRASS_H_
