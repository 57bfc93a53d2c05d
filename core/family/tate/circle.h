// Pairing values of embedding degree 2: the circle of norm 1 in F_p(i), for
// p = 3 (mod 4), as the quotient group F_p(i)* / F_p*.

#ifndef PAIRINGD_CORE_FAMILY_TATE_CIRCLE_H_
#define PAIRINGD_CORE_FAMILY_TATE_CIRCLE_H_

#include "core/algebra/field.h"
#include "core/algebra/prime_field.h"
#include "core/algebra/quadratic.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/group/group_law.h"
#include "core/torus/quotient_group.h"

namespace pairingd::core {

// With its subgroup of odd prime order `kR`. The generator w is -i.
template <Field Fp, const BigUint& kR>
struct Circle : QuotientGroup<Quadratic<ImaginaryUnit<Fp>>> {
  using Fp2 = Quadratic<ImaginaryUnit<Fp>>;
  using typename QuotientGroup<Fp2>::Affine;

  // FULL is in the basis 1, i.
  static Mask FullFromBytes(const BytesIn<Fp>& in, Fp2* g) {
    const Mask canonical = Fp2::FromBytes(in, g);
    *g = g->Conjugate();
    return canonical;
  }
  static void FullToBytes(const Fp2& g, const BytesOut<Fp>& out) {
    g.Conjugate().ToBytes(out);
  }

  // Whether the order of `g`, which is not the identity, divides r.
  static Mask Contains(const Affine& g) {
    if constexpr (Fp::kModulus + 1 == kR * 4) {
      // Halve the angle twice. The cosine of the first half is
      // a / sqrt(a^2 + 1), and an angle has a half if 2 (1 + cos) is a square.
      const ReciprocalRoot<Fp> first(g.a.Square() + Fp::One());
      const ReciprocalRoot<Fp> second(Times<2>(g.a * first.value + Fp::One()));
      return first.exists & second.exists;
    } else {
      return Circle::IsIdentity(PublicMultiple<Circle, kR>(g));
    }
  }

  // The class of h^n, for a public n that is even and leaves an odd order. A
  // ladder on the cosines of the multiples takes a product and a square for
  // each bit (Scott and Barreto, "Compressed pairings", 2004).
  static Fp2 PublicPowerByCosines(const Fp2& h, const BigUint& n) {
    const Fp2 g = Circle::ToValue(h);
    // Of k and k + 1 times g's angle, where k is the bits read so far.
    Fp cosine[2] = {Fp::One(), g[0]};
    for (int i = n.BitLength() - 1; i >= 0; --i) {
      const int bit = n.Bit(i);
      cosine[1 - bit] = Times<2>(cosine[0] * cosine[1]) - g[0];
      cosine[bit] = Times<2>(cosine[bit].Square()) - Fp::One();
    }
    // 1 + g^n, times g's sine.
    return Fp2::Select(
        g[1].IsZero(), Circle::Identity(),
        {g[1] * (cosine[0] + Fp::One()), g[0] * cosine[0] - cosine[1]});
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TATE_CIRCLE_H_
