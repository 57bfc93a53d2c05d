// The sparse factors of a Duursma-Lee loop, and their products at the costs of
// Granger, Page and Stam's section 6.1.

#ifndef PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_LINE_H_
#define PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_LINE_H_

#include "core/algebra/field.h"
#include "core/family/ternary/tower.h"

namespace pairingd::core::gps {

// (u^2 + u rho + rho^2) + v sigma. This is minus the paper's g, for u = mu and
// v = y1 y2; the quotient group ignores the sign. `Tower` is a TernaryTower.
template <typename Tower>
class Line {
  using Fq = typename Tower::Fq;
  using Fq3 = typename Tower::Fq3;
  using Fq6 = typename Tower::Fq6;

 public:
  // One squaring.
  Line(const Fq& u, const Fq& v) : u_(u), u2_(u.Square()), v_(v) {}

  // Thirteen products, where a general one takes eighteen.
  [[gnu::noinline]] Fq6 operator*(const Fq6& f) const {
    const Fq3 low = TimesMonic(f[0], u2_);
    const Fq3 high = f[1].Scale(v_);
    return {low - high, TimesMonic(f[0] + f[1], u2_ + v_) - low - high};
  }

  // Six products: Karatsuba's, on the three coefficients that vary.
  [[gnu::noinline]] Fq6 operator*(const Line& g) const {
    const Fq uu = u_ * g.u_;
    const Fq u2u2 = u2_ * g.u2_;
    const Fq vv = v_ * g.v_;
    const Fq u2u = (u2_ + u_) * (g.u2_ + g.u_) - u2u2 - uu;
    const Fq u2v = (u2_ + v_) * (g.u2_ + g.v_) - u2u2 - vv;
    const Fq uv = (u_ + v_) * (g.u_ + g.v_) - uu - vv;
    // The coefficient of rho^3 = rho + b; that of rho^4 is 1.
    const Fq cubic = u_ + g.u_;
    return {Fq3{AddSigned<Tower::kB>(u2u2 - vv, cubic),
                AddSigned<Tower::kB>(u2u + cubic, Fq::One()),
                uu + u2_ + g.u2_ + Fq::One()},
            Fq3{u2v, uv, v_ + g.v_}};
  }

 private:
  // a (constant + u rho + rho^2), in five products.
  [[gnu::noinline]] Fq3 TimesMonic(const Fq3& a, const Fq& constant) const {
    return Fq3::MulWideByLinear(a, constant, u_) +
           Fq3::TimesGenerator(Fq3::TimesGenerator(a));
  }

  Fq u_, u2_, v_;
};

}  // namespace pairingd::core::gps

#endif  // PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_LINE_H_
