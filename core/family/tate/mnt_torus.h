// The pairing values of an MNT suite of embedding degree 6, in the quotient
// group Fp6* / Fp3* (Granger, Page and Stam, section 4.3).

#ifndef PAIRINGD_CORE_FAMILY_TATE_MNT_TORUS_H_
#define PAIRINGD_CORE_FAMILY_TATE_MNT_TORUS_H_

#include "core/algebra/field.h"
#include "core/torus/quotient_group.h"
#include "core/torus/value_codec.h"

namespace pairingd::core {

// `Tower` is a NinthRootTower.
template <typename Tower>
struct MntTorus : QuotientGroup<typename Tower::Fp6> {
  using Fp = typename Tower::Fp;
  using Fp6 = typename Tower::Fp6;
  using typename QuotientGroup<Fp6>::Affine;

  // The p-th power. On the torus T6 it is a root of psi^2 - psi + 1.
  static Fp6 Endomorphism(const Fp6& h) { return Tower::Frobenius(h); }
  // (a + w)^p is a^p + w^p, and w^(p-1) is a free factor.
  static Affine Endomorphism(const Affine& g) {
    return {Tower::template Frobenius<-1>(g.a), g.identity};
  }

  // Says that the norm to Fp2 is 1 too.
  static Fraction<Fp> TorusEquation(const Fp& a1, const Fp& a2) {
    return {Fp::One() + Times<3>(Times<2>(a2.Square()) - a1.Square()),
            Times<3>(a1 - a2)};
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TATE_MNT_TORUS_H_
