// The affine group law of every curve of Barreto, Kim, Lynn and Scott, with the
// lines that it moves along (their sections 3 and 5).

#ifndef PAIRINGD_CORE_PAPERS_BARRETO_AFFINE_H_
#define PAIRINGD_CORE_PAPERS_BARRETO_AFFINE_H_

#include "core/algebra/field.h"
#include "core/base/mask.h"
#include "core/curve/weierstrass.h"

namespace pairingd::core::bkls {

// y = slope x + intercept.
template <Field F>
struct Line {
  F slope, intercept;
};

// No operand or result is the identity.
template <typename Equation>
struct AffineLaw {
  using F = typename Equation::Coordinate;
  using Point = AffinePoint<F>;

  // Doubles `v`, and returns the tangent at its old place. Only characteristic
  // 2 needs no inversion.
  [[gnu::noinline]] static Line<F> Double(Point& v) {
    F slope = Equation::TimesA4(F::One());
    if constexpr (F::kCharacteristic != 3) {
      slope = slope + Times<3>(v.x.Square());
    }
    if constexpr (F::kCharacteristic != 2) {
      slope = slope * (v.y + v.y).Inverse();
    }
    return Move(v, v.x, slope);
  }

  // Adds `p`, which is neither v nor -v, to `v`, and returns their chord.
  [[gnu::noinline]] static Line<F> Add(Point& v, const Point& p) {
    return Move(v, p.x, (p.y - v.y) * (p.x - v.x).Inverse());
  }

  static Point Negate(const Point& p) {
    return Weierstrass<Equation>::Negate(p, Mask::All());
  }

 private:
  // Along the line through `v` that meets the curve again at `other_x`.
  static Line<F> Move(Point& v, const F& other_x, const F& slope) {
    const Line<F> line = {slope, (v.y - slope * v.x).WeakReduce()};
    const F x = (slope.Square() - v.x - other_x).WeakReduce();
    v = Negate({x, slope * x + line.intercept, Mask::None()});
    return line;
  }
};

}  // namespace pairingd::core::bkls

#endif  // PAIRINGD_CORE_PAPERS_BARRETO_AFFINE_H_
