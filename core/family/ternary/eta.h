// The reduced Tate pairing on y^2 = x^3 - x + b, with the distortion map
// (x, y) -> (rho - x, sigma y), by way of the eta_T pairing without cube roots.
//
// These are Algorithms 3 and 4 of Yoshitomi et al., extended to either sign of
// b and every m. They also leave out the paper's last cubing, and so give the
// Tate pairing itself and not a power of it.

#ifndef PAIRINGD_CORE_FAMILY_TERNARY_ETA_H_
#define PAIRINGD_CORE_FAMILY_TERNARY_ETA_H_

#include <cstddef>
#include <span>

#include "core/algebra/field.h"
#include "core/base/secret.h"
#include "core/curve/weierstrass.h"
#include "core/family/ternary/tower.h"

namespace pairingd::core {

// `Tower` is a TernaryTower.
template <typename Tower>
class TernaryEta {
  using Fq = typename Tower::Fq;
  using Fq3 = typename Tower::Fq3;
  using Fq6 = typename Tower::Fq6;
  using Point = AffinePoint<Fq>;

 public:
  // The product over i of the Miller values of p[i] and q[i], up to a factor in
  // Fq3. There is at least one pair, and no point is the identity. A step costs
  // six cubings, and for each pair four more and thirteen products.
  static Fq6 MillerLoop(std::span<const Point> p, std::span<const Point> q) {
    SecretVector<Walk> walks;
    walks.reserve(p.size());
    Fq6 f;
    for (size_t i = 0; i < p.size(); ++i) {
      walks.push_back({p[i].x, Times<Tower::kEpsilon>(p[i].y), q[i].x, q[i].y});
      const Fq6 first = TimesLine(Chord(walks[i]), walks[i]);
      f = i == 0 ? first : f * first;
    }
    for (int step = 1; step < Tower::kLogS; ++step) {
      for (Walk& walk : walks) Advance(walk);
      f = Tower::Cube(f);
      for (const Walk& walk : walks) f = TimesLine(f, walk);
    }
    return f;
  }

  // h = f^((q + 1) (q + 1 - mu s)), up to a factor in Fq3. The pairing is
  // conj(h) / h, which is what h stands for in a TernaryTorus; so the only
  // inversion is the one that normalises it.
  static Fq6 FinalExponentiation(const Fq6& f) {
    const Fq6 g = f * Tower::Frobenius(f);
    const Fq6 g_s = Tower::template Cube<Tower::kLogS>(g);
    return g * Tower::Frobenius(g) * (Tower::kMu > 0 ? g_s.Conjugate() : g_s);
  }

 private:
  // P, with y times epsilon, and the multiple of Q that the loop has reached.
  struct Walk {
    Fq p_x, p_y, q_x, q_y;
  };

  static void Advance(Walk& walk) {
    const Fq x = walk.q_x.Cube();
    const Fq y = walk.q_y.Cube();
    walk.q_x = AddSigned<-Tower::kB>(x.Cube(), Fq::One());
    walk.q_y = -y.Cube();
  }

  // The line of the loop's one addition.
  static Fq6 Chord(const Walk& walk) {
    return {Fq3{walk.p_y * (walk.p_x + walk.q_x), -walk.p_y, Fq::Zero()},
            Fq3::FromBase(walk.q_y)};
  }

  // f times the tripling line (u^2 + u rho + rho^2) + v sigma, by Karatsuba.
  [[gnu::noinline]] static Fq6 TimesLine(const Fq6& f, const Walk& walk) {
    const Fq u = walk.p_x + walk.q_x;
    const Fq u2 = u.Square();
    const Fq v = walk.p_y * walk.q_y;
    const Fq3 low = TimesMonic(f[0], u2, u);
    const Fq3 high = f[1].Scale(v);
    return {low - high, TimesMonic(f[0] + f[1], u2 + v, u) - low - high};
  }

  // a (b0 + b1 rho + rho^2), in four products: a (b0 + b1 rho) is interpolated
  // from its values at 0, 1, -1 and infinity. Halving is negation.
  [[gnu::noinline]] static Fq3 TimesMonic(const Fq3& a, const Fq& b0,
                                          const Fq& b1) {
    const Fq even = a[0] + a[2];
    const Fq at_one = (even + a[1]) * (b0 + b1);
    const Fq at_minus_one = (even - a[1]) * (b0 - b1);
    const Fq at_zero = a[0] * b0;
    // The coefficient of rho^3 = rho + b; that of rho^4 is a[2].
    const Fq cubic = a[2] * b1 + a[1];
    return {AddSigned<Tower::kB>(at_zero, cubic),
            AddSigned<Tower::kB>(at_minus_one - at_one + a[1], a[2]),
            even - at_one - at_minus_one - at_zero};
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TERNARY_ETA_H_
