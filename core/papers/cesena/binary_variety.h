// The variety of Cesena's Lemma 1 and section 6.1: E_3 over F_2^m.

#ifndef PAIRINGD_CORE_PAPERS_CESENA_BINARY_VARIETY_H_
#define PAIRINGD_CORE_PAPERS_CESENA_BINARY_VARIETY_H_

#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/base/naf.h"
#include "core/family/binary/curve.h"
#include "core/family/binary/tower.h"

namespace pairingd::core::cesena {

// A Variety, as miller.h defines it. `Tz` is a Tz2, and φ is BinaryEtaT's.
template <typename Tz>
struct BinaryVariety {
  using Fq3 = typename Tz::Fq3;
  using Point = typename Tz::Point;
  using EtaT = typename Tz::EtaT;
  using Line = typename EtaT::Line;
  using Value = typename EtaT::Value;
  using Digits = Naf;

  static constexpr const BigUint& kQ = Tz::kQ;
  static constexpr int kR = 3;
  static constexpr int kA = 6;
  static constexpr int kJ = 4;
  static constexpr int kRadix = 2;
  static constexpr bool kCheapFrobenius = true;

  // A line, by a point and its slope.
  struct Ray {
    Line At(const Point& r) const { return EtaT::LineAt(point, slope, r); }

    Point point;
    Fq3 slope;
  };

  // Section 6.1 prints the opposite of this double.
  static Ray Multiply(Point& v) {
    const Fq3 square = v.x.Square();
    const Ray tangent = {v, square + Fq3::One()};
    v = Rotate(Point{square.Square(), v.y.Square().Square(), Mask::None()});
    return tangent;
  }

  static Ray Add(Point& v, const Point& p) {
    const Fq3 slope = (v.y + p.y) * (v.x + p.x).Inverse();
    v.x = slope.Square() + v.x + p.x;
    v.y = slope * (v.x + p.x) + p.y + Fq3::One();
    return {p, slope};
  }

  static Point Negate(const Point& p) { return Tz::G1::Negate(p, Mask::All()); }

  static Value TimesLine(const Value& f, const Line& line) {
    return EtaT::TimesLine(f, line);
  }
  static Value Raise(const Value& f) { return f.Square(); }

  // The power q⁴ fixes α, so a line keeps its sparse form.
  template <typename F>
  static F Frobenius(const F& f, int count) {
    return core::Frobenius(f, count);
  }

  // Squaring φ(r) gives φ(ι(r²)).
  static Point Conjugate(const Point& r, int count) {
    return Rotate(
        Point{Frobenius(r.x, count), Frobenius(r.y, count), r.identity},
        count * Tz::kM);
  }
};

}  // namespace pairingd::core::cesena

#endif  // PAIRINGD_CORE_PAPERS_CESENA_BINARY_VARIETY_H_
