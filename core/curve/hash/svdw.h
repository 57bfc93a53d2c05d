// RFC 9380's hashing by the Shallue-van de Woestijne map (section 6.6.1), to a
// curve y^2 = x^3 + b. It takes constant time.

#ifndef PAIRINGD_CORE_CURVE_HASH_SVDW_H_
#define PAIRINGD_CORE_CURVE_HASH_SVDW_H_

#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/prime_field.h"
#include "core/base/mask.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_to_curve.h"

namespace pairingd::core {

// `kZ` is the RFC's Z, which its appendix H.1 finds.
template <typename G, Field Fp, int kZ>
class Svdw : public HashToCurve<Svdw<G, Fp, kZ>, G, Fp> {
  using F = typename G::Coordinate;
  using Affine = typename G::Affine;
  using Base = HashToCurve<Svdw, G, Fp>;
  using Base::Embed;
  using Base::Sign;

  struct Constants {
    explicit Constants(const PointFormat& format)
        : z(Tighten(Times<kZ>(F::One()))),
          c1(G::RightSide(z)),
          c2(-z * Embed({2}).Inverse()),
          c3(SquareRoot(Tighten(Times<-3 * kZ * kZ>(c1)))),
          c4(Tighten(Times<-4>(c1)) * Embed({3 * kZ * kZ}).Inverse()) {
      c3 = F::Select(Sign(format, c3), -c3, c3);
    }

    F z, c1, c2, c3, c4;
  };

 public:
  static Affine Map(const PointFormat& format, const F& u) {
    static const Constants kC(format);
    const F scaled = u.Square() * kC.c1;
    const F plus = Carry(F::One() + scaled);
    const F minus = Carry(F::One() - scaled);
    const F inverse = (plus * minus).Inverse();
    const F offset = u * minus * inverse * kC.c3;
    // One of the three is on the curve; the earliest in the RFC's order wins.
    Affine p =
        G::Lift(Tighten((plus.Square() * inverse).Square() * kC.c4 + kC.z));
    for (const F& x : {kC.c2 + offset, kC.c2 - offset}) {
      const Affine candidate = G::Lift(Tighten(x));
      p = G::Select(G::IsOnCurve(candidate), candidate, p);
    }
    return G::Negate(p, Sign(format, u) ^ Sign(format, p.y));
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_HASH_SVDW_H_
