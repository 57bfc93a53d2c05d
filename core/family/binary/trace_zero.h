// Cesena's trace-zero variety: the points of y² + y = x³ + x + 1 over F_q³ with
// P + σ(P) + σ²(P) = O, where σ is the q-th power map ("Pairing with
// supersingular trace zero varieties revisited").
//
// The three conjugates of such a point lie on a line y = μx + c over F_q. With
// x = x0 + x1·T + x2·T², the paper's equations (15) give μ² = x0 and
//
//   μ⁴ + μ = x1² + x1·x2 + x2² + 1        c² + c = Norm(x) + 1

#ifndef PAIRINGD_CORE_FAMILY_BINARY_TRACE_ZERO_H_
#define PAIRINGD_CORE_FAMILY_BINARY_TRACE_ZERO_H_

#include "core/algebra/field.h"
#include "core/base/mask.h"
#include "core/curve/weierstrass.h"
#include "core/family/binary/curve.h"
#include "core/family/binary/tower.h"

namespace pairingd::core {

template <Field Fq>
struct TraceZeroVariety : BinaryCurve<BinaryCubic<Fq>, 1> {
  using Fq3 = BinaryCubic<Fq>;
  using WholeCurve = BinaryCurve<Fq3, 1>;

  // σ.
  static AffinePoint<Fq3> Endomorphism(const AffinePoint<Fq3>& p) {
    return {Frobenius(p.x), Frobenius(p.y), p.identity};
  }
  static ProjectivePoint<Fq3> Endomorphism(const ProjectivePoint<Fq3>& p) {
    return {Frobenius(p.x), Frobenius(p.y), Frobenius(p.z)};
  }

  // Of a finite point on the curve.
  static Mask HasTraceZero(const AffinePoint<Fq3>& p) {
    const Fq slope = p.x[0].Sqrt();
    return ~(p.x[1].IsZero() & p.x[2].IsZero()) &
           Equal(p.y[1], slope * p.x[1]) & Equal(p.y[2], slope * p.x[2]);
  }

  // Section 6.3's decompression, with no inversion: a point of trace zero that
  // has this x1 and x2 and the same constant bit in x0. If there is none, the
  // result is off the curve.
  [[gnu::noinline]] static AffinePoint<Fq3> Lift(const Fq3& x) {
    const Fq cross = x[1] * x[2];
    const Fq d = (x[1] + x[2]).Square() + cross;
    const Fq root = (d + Fq::One()).HalfTrace().HalfTrace();
    // The constant bit is the trace, which squaring keeps.
    const Fq slope = root + Fq::FromBit(root.Trace() ^ x[0].Trace());
    const Fq x0 = slope.Square();
    const Fq norm = x0.Square() * x0 + (x0 + x[1] + x[2]) * d + cross * x[2];
    return {Fq3{x0, x[1], x[2]},
            Fq3{slope * x0 + (norm + Fq::One()).HalfTrace(), slope * x[1],
                slope * x[2]},
            Mask::None()};
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_BINARY_TRACE_ZERO_H_
