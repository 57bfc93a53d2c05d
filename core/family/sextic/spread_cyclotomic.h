// Cyclotomic's interface for a lone request, with the element spread over the
// lanes.

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_SPREAD_CYCLOTOMIC_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_SPREAD_CYCLOTOMIC_H_

#include "core/algebra/field.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/family/sextic/cyclotomic.h"
#include "core/family/sextic/granger_scott.h"
#include "core/family/sextic/spread.h"
#include "core/group/group_law.h"

namespace pairingd::core {

// Each Fp12, in and out, is the same in all lanes.
template <typename Tower>
struct SpreadCyclotomic {
  using Fp2 = typename Tower::Fp2;
  using Fp12 = typename Tower::Fp12;

  static SpreadCyclotomic FromMillerValue(const Fp12& f) {
    return {Spread<Tower>::FromTower(Cyclotomic<Tower>::FromMillerValue(f).g)};
  }

  Fp12 ToTower() const { return g.ToTower(); }

  SpreadCyclotomic operator*(const SpreadCyclotomic& b) const {
    return {g * b.g};
  }
  SpreadCyclotomic Inverse() const { return {g.Conjugate()}; }
  SpreadCyclotomic Frobenius() const { return {g.Frobenius()}; }

  // One vector multiplication in Fp2 squares A, B and C. Lanes i and i + 3 hold
  // one of them, l + h w^3, and compute (l + h)(l + xi h) and l h.
  [[gnu::noinline]] SpreadCyclotomic Square() const {
    constexpr Mask kLow(0b000111);
    const Fp2 l = g.Shuffle([](int i) { return i % 3; });
    const Fp2 h = g.Shuffle([](int i) { return i % 3 + 3; });
    const Spread<Tower> products = {
        Fp2::Select(kLow, l + h, l) *
        Fp2::Select(kLow, l + Tower::TimesXi(h), h)};
    const Fp2 sums =
        products.Shuffle([](int k) { return GrangerScott::kSource[k]; });
    const Fp2 cross =
        products.Shuffle([](int k) { return GrangerScott::kSource[k] + 3; });
    const Fp2 xi_cross = Tower::TimesXi(cross);
    const Fp2 s =
        Fp2::Select(Spread<Tower>::kOddPowers,
                    Times<2>(Fp2::Select(Mask::InLane(1, 1), xi_cross, cross)),
                    sums - cross - xi_cross);
    return {{GrangerScott::Combine(s, g.Conjugate().lanes).WeakReduce()}};
  }

  // A square already takes only one vector multiplication in Fp2, so
  // compression cannot help.
  template <const BigUint& kN>
  SpreadCyclotomic SparsePower() const {
    return PowerByConstant<kN>(*this);
  }

  Spread<Tower> g;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_SPREAD_CYCLOTOMIC_H_
