// Miller's algorithm on the trace-zero variety, in affine coordinates and
// without denominators (Cesena, sections 3 and 6.1).

#ifndef PAIRINGD_CORE_PAPERS_CESENA_MILLER_H_
#define PAIRINGD_CORE_PAPERS_CESENA_MILLER_H_

#include "core/base/mask.h"
#include "core/base/naf.h"
#include "core/family/binary/curve.h"
#include "core/family/binary/tower.h"

namespace pairingd::core::cesena {

// `Tz` is a Tz2. Here `r` is the point that BinaryEtaT's distortion map takes
// to the paper's Q.
template <typename Tz>
struct Miller {
  using Fq3 = typename Tz::Fq3;
  using Point = typename Tz::Point;
  using EtaT = typename Tz::EtaT;
  using Line = typename EtaT::Line;
  using Value = typename EtaT::Value;

  // A line, by a point and its slope.
  struct Ray {
    Line At(const Point& r) const { return EtaT::LineAt(point, slope, r); }

    Point point;
    Fq3 slope;
  };

  static Point Negate(const Point& p) { return Tz::G1::Negate(p, Mask::All()); }

  // Doubles `v`, and returns the tangent at its old place. Section 6.1 prints
  // the opposite of this double.
  static Ray Double(Point& v) {
    const Fq3 square = v.x.Square();
    const Ray tangent = {v, square + Fq3::One()};
    v = Rotate(Point{square.Square(), v.y.Square().Square(), Mask::None()});
    return tangent;
  }

  // Adds `p`, which is neither v nor -v, to `v`, and returns their chord.
  static Ray Add(Point& v, const Point& p) {
    const Fq3 slope = (v.y + p.y) * (v.x + p.x).Inverse();
    v.x = slope.Square() + v.x + p.x;
    v.y = slope * (v.x + p.x) + p.y + Fq3::One();
    return {p, slope};
  }

  // f_{n,P}(Q). `v` starts as P and ends as [n]P. Where n `kills` P, the last
  // line is vertical and is left out, so `v` ends one addition short.
  [[gnu::noinline]] static Value Function(const Naf& n, Point& v,
                                          const Point& r, bool kills = false) {
    const Point p = v;
    Value f = Value::One();
    for (int i = n.size() - 2; i >= 0; --i) {
      f = EtaT::TimesLine(f.Square(), Double(v).At(r));
      if (n[i] == 0 || (kills && i == 0)) continue;
      f = EtaT::TimesLine(f, Add(v, n[i] > 0 ? p : Negate(p)).At(r));
    }
    return f;
  }

  // The `r` of σ^count(Q). Squaring φ(r) gives φ(ι(r²)).
  static Point Conjugate(const Point& r, int count) {
    return Rotate(
        Point{Frobenius(r.x, count), Frobenius(r.y, count), r.identity},
        count * Tz::kM);
  }
};

}  // namespace pairingd::core::cesena

#endif  // PAIRINGD_CORE_PAPERS_CESENA_MILLER_H_
