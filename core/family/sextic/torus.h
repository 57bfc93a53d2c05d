// The pairing values of a BLS12 or BN suite, in the quotient group Fp12* / Fp6*
// (Granger, Page and Stam, section 4.3).

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_TORUS_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_TORUS_H_

#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/linear.h"
#include "core/family/sextic/spread.h"
#include "core/family/sextic/spread_torus.h"
#include "core/torus/quotient_group.h"
#include "core/torus/value_codec.h"

namespace pairingd::core {

// `Tower` is a SexticTower.
template <typename Tower>
struct SexticTorus : QuotientGroup<typename Tower::Fp12> {
  using Fp2 = typename Tower::Fp2;
  using Fp12 = typename Tower::Fp12;
  using Quotient = QuotientGroup<Fp12>;
  using typename Quotient::Affine;

  static constexpr int kParts = 4;
  static constexpr int kWindowBase = 16;
  static constexpr int kTableBase = 32;

  // Multiplying by 4 does not change an element's class, so the quotient
  // group's products take the tower's FourfoldProduct where it has one.
  using Quotient::Add;

  [[gnu::noinline]] static Fp12 Add(const Fp12& g, const Fp12& h) {
    if constexpr (Tower::kHasFourfoldProduct) {
      return Fp12::template Karatsuba<Fp12>(
          Tower::FourfoldProduct(g[0], h[0]),
          Tower::FourfoldProduct(g[1], h[1]),
          Tower::FourfoldProduct(g[0] + g[1], h[0] + h[1]));
    } else {
      return Quotient::Add(g, h);
    }
  }

  static Fp12 AddFinite(const Affine& g, const Affine& h) {
    if constexpr (Tower::kHasFourfoldProduct) {
      // 4 (a + w)(b + w) = (4 a b + 4 v) + 4 (a + b) w.
      const auto fourfold_sum = []<typename Out>(const auto& a, const auto& b) {
        return Times<4>(a + b);
      };
      Fp12 product = {Tower::FourfoldProduct(g.a, h.a),
                      Linear<typename Tower::Fp6>(fourfold_sum, g.a, h.a)};
      product[0][1] = product[0][1] + Times<4>(Fp2::One());
      return product;
    } else {
      return Tighten(Quotient::AddFinite(g, h));
    }
  }

  // The p-th power, a root of psi^4 - psi^2 + 1.
  static Fp12 Endomorphism(const Fp12& h) { return Tower::Frobenius(h); }
  // (a + w)^p is a^p + w^p. Dividing by w^(p-1), which is in Fp2, keeps the
  // class and restores the form a + w.
  static Affine Endomorphism(const Affine& g) {
    return {Tower::Frobenius(g.a, -1), g.identity};
  }

  // The product over i of `part(i)`^(p^i), each the same in all lanes.
  static constexpr bool kHasLoneHorner = Spreadable<typename Tower::Fp>;
  template <typename Function>
  static Fp12 LoneHorner(Function part) {
    auto product = Spread<Tower>::FromTower(part(kParts - 1));
    for (int i = kParts - 2; i >= 0; --i) {
      product = product.Frobenius() * Spread<Tower>::FromTower(part(i));
    }
    return product.ToTower();
  }

  static constexpr bool kHasLoneForm = Spreadable<typename Tower::Fp>;
  using LoneForm = SpreadTorus<Tower>;

  // Returns a0 as a fraction. The value of a0 + a1 v + a2 v^2 + w lies in the
  // torus T6 exactly if 3 a0 a1 = 1 + 3 xi a2^2.
  static Fraction<Fp2> TorusEquation(const Fp2& a1, const Fp2& a2) {
    return {Tighten(Fp2::One() + Times<3>(Tower::TimesXi(a2.Square()))),
            Carry(Times<3>(a1))};
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_TORUS_H_
