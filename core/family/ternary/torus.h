// The pairing values of a suite in characteristic 3, in the quotient group
// Fq6* / Fq3* (Granger, Page and Stam, section 3).
//
// The wire format's w is -sigma. So the second coefficient of an Fq6 is here
// that of w, and only FULL, whose basis has sigma, needs a change of sign.

#ifndef PAIRINGD_CORE_FAMILY_TERNARY_TORUS_H_
#define PAIRINGD_CORE_FAMILY_TERNARY_TORUS_H_

#include "core/algebra/field.h"
#include "core/base/mask.h"
#include "core/family/ternary/tower.h"
#include "core/torus/quotient_group.h"
#include "core/torus/value_codec.h"

namespace pairingd::core {

// `Tower` is a TernaryTower.
template <typename Tower>
struct TernaryTorus : QuotientGroup<typename Tower::Fq6> {
  using Fq = typename Tower::Fq;
  using Fq3 = typename Tower::Fq3;
  using Fq6 = typename Tower::Fq6;
  using typename QuotientGroup<Fq6>::Affine;

  static constexpr int kParts = 2;
  static constexpr int kWindowBase = 27;
  static constexpr int kTableBase = 81;

  static Fq6 Triple(const Fq6& h) { return Tower::Cube(h); }

  // The q-th power. (a + w)^q is a^q - w, and -1 is a free factor.
  static Fq6 Endomorphism(const Fq6& h) { return Tower::Frobenius(h); }
  static Affine Endomorphism(const Affine& g) {
    return {-Tower::Frobenius(g.a), g.identity};
  }

  static Fq6 CubeCoefficients(const Fq6& h, int count) {
    return {Tower::CubeCoefficients(h[0], count),
            Tower::CubeCoefficients(h[1], count)};
  }

  // a0 a2 = 1 + a1^2 - a2^2 says that the norm to Fq2 is 1 too.
  static Fraction<Fq> TorusEquation(const Fq& a1, const Fq& a2) {
    return {Fq::One() + (a1 + a2) * (a1 - a2), a2};
  }

  // Whether g^(q + 1 + mu s) = 1, for a g other than the identity.
  static Mask OrderDividesCurveOrder(const Affine& g) {
    const Fq3 a_q = Tower::Frobenius(g.a);
    const Fq3 a_s = Tower::template Cube<Tower::kLogS>(g.a);
    return AddSigned<Tower::kC>(g.a * a_q + Fq3::One(), a_s * (g.a - a_q))
        .IsZero();
  }

  static Mask FullFromBytes(const BytesIn<Fq3>& in, Fq6* g) {
    const Mask canonical = Fq6::FromBytes(in, g);
    *g = g->Conjugate();
    return canonical;
  }
  static void FullToBytes(const Fq6& g, const BytesOut<Fq3>& out) {
    g.Conjugate().ToBytes(out);
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TERNARY_TORUS_H_
