// Yoshitomi et al.'s two pairings without cube roots, and their final
// exponentiations.
//
// The paper assumes b = 1 and, in places, m = 1 modulo 12. These hold on every
// curve, and return the reduced Tate pairing in the basis of FULL. They take
// constant time. docs/papers/yoshitomi.md lists what differs from the print.

#ifndef PAIRINGD_CORE_PAPERS_YOSHITOMI_PAIRINGS_H_
#define PAIRINGD_CORE_PAPERS_YOSHITOMI_PAIRINGS_H_

#include "core/algebra/field.h"
#include "core/curve/weierstrass.h"
#include "core/family/ternary/eta.h"
#include "core/family/ternary/tower.h"
#include "core/papers/granger_page_stam/line.h"

namespace pairingd::core::yoshitomi {

// `Tower` is a TernaryTower.
template <typename Tower>
class Pairings {
  using Fq = typename Tower::Fq;
  using Fq3 = typename Tower::Fq3;
  using Fq6 = typename Tower::Fq6;
  using Point = AffinePoint<Fq>;

 public:
  // Algorithm 1, Kwon's form of the Duursma-Lee algorithm, with the sparse
  // product of section 3.3. A step costs ten cubings and fifteen products.
  static Fq6 DuursmaLee(const Point& p, const Point& q) {
    Fq p_x = p.x;
    Fq p_y = p.y;
    // The paper's x + d, and its y.
    Fq q_x = AddSigned<Tower::kC>(q.x.Cube(), Fq::One());
    Fq q_y = q.y.Cube();
    Fq6 t = Fq6::One();
    for (int i = 0; i < Tower::kM; ++i) {
      p_x = p_x.Cube(2);
      p_y = p_y.Cube(2);
      t = gps::Line<Tower>(p_x + q_x, p_y * q_y) * Tower::Cube(t);
      q_x = AddSigned<-Tower::kB>(q_x, Fq::One());
      q_y = -q_y;
    }
    return Fq6::Select(p.identity | q.identity, Fq6::One(), IntoTorus(t));
  }

  // Algorithm 3, whose loop is the one that the server runs.
  static Fq6 EtaT(const Point& p, const Point& q) {
    const Fq6 t = TernaryEta<Tower>::MillerLoop({&p, 1}, {&q, 1});
    return Fq6::Select(p.identity | q.identity, Fq6::One(),
                       EtaFinalExponentiation(t));
  }

  // Algorithm 2: t^(q^3 - 1), which has norm 1.
  static Fq6 IntoTorus(const Fq6& t) { return t.Conjugate() * t.Inverse(); }

  // Algorithm 4: the power (q^3 - 1) (q + 1) (q + 1 - mu s).
  static Fq6 EtaFinalExponentiation(const Fq6& t) {
    const Fq6 g = Lambda(IntoTorus(t));
    const Fq6 g_s = Tower::template Cube<Tower::kLogS>(g);
    return Lambda(g) * (Tower::kMu > 0 ? g_s.Conjugate() : g_s);
  }

  // Algorithm 6: k^(q + 1) in nine products, for a k of norm 1.
  [[gnu::noinline]] static Fq6 Lambda(const Fq6& k) {
    constexpr int kB = Tower::kB;
    constexpr int kC = Tower::kC;
    const Fq3& low = k[0];
    const Fq3& high = k[1];
    const Fq v0 = low[0] * low[2];
    const Fq v1 = high[0] * high[2];
    const Fq v2 = low[1] * low[2];
    const Fq v3 = high[1] * high[2];
    const Fq v4 = (low[0] + high[0]) * (low[2] - high[2]);
    const Fq v5 = high[0] * low[1];
    const Fq v6 = low[0] * high[1];
    const Fq v7 = (low[0] + high[0]) * (low[1] + high[1]);
    const Fq v8 = (low[1] + high[1]) * (low[2] - high[2]);

    const Fq v23 = v2 + v3;
    const Fq v756 = v7 - v5 - v6;
    const Fq v140 = v1 + v4 - v0;
    const Fq v382 = v3 + v8 - v2;
    return {Fq3{AddSigned<-kC>(Fq::One() + v0 + v1, v23),
                kC == kB ? v756 - v23 : -v756, Times<kB>(v23 + v756)},
            Fq3{AddSigned<kC>(v140, v5 - v6), AddSigned<-kC>(v382, v140),
                Times<kC>(v382)}};
  }
};

}  // namespace pairingd::core::yoshitomi

#endif  // PAIRINGD_CORE_PAPERS_YOSHITOMI_PAIRINGS_H_
