// Cyclotomic's interface for a request that runs alone, with each element
// spread over the lanes.

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_SPREAD_CYCLOTOMIC_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_SPREAD_CYCLOTOMIC_H_

#include <array>

#include "core/algebra/field.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/family/sextic/cyclotomic.h"
#include "core/family/sextic/spread.h"
#include "core/group/group_law.h"

namespace pairingd::core {

// Each Fp12, in and out, is the same in all lanes.
template <typename Tower>
struct SpreadCyclotomic {
  using Fp2 = typename Tower::Fp2;
  using Fp12 = typename Tower::Fp12;
  using Projective = Spread<Tower>;

  static Projective FromMillerValue(const Fp12& f) {
    return Projective::FromTower(Cyclotomic<Tower>::FromMillerValue(f).g);
  }
  static Fp12 ToValue(const Projective& a) { return a.ToTower(); }

  static Projective Add(const Projective& a, const Projective& b) {
    return a * b;
  }
  static Projective Negate(const Projective& a) { return a.Conjugate(); }
  static Projective Frobenius(const Projective& a) { return a.Frobenius(); }

  template <const BigUint& kN>
  static Projective SparsePower(const Projective& g) {
    return PublicMultiple<SpreadCyclotomic, kN>(g);
  }

  // Granger and Scott's squaring in one product of lanes. Lanes i and i + 3
  // hold one element l + h w^3 of Fp4, and make (l + h)(l + xi h) and l h.
  [[gnu::noinline]] static Projective Double(const Projective& g) {
    constexpr Mask kLow(0b000111);
    const Fp2 l = g.Shuffle([](int i) { return i % 3; });
    const Fp2 h = g.Shuffle([](int i) { return i % 3 + 3; });
    const Projective products = {Fp2::Select(kLow, l + h, l) *
                                 Fp2::Select(kLow, l + Tower::TimesXi(h), h)};
    // The even powers take the low halves of the squares, and the odd powers
    // the high halves; that of the third square passes w^6.
    constexpr std::array kSquare = {0, 2, 1, 0, 2, 1};
    const Fp2 sums = products.Shuffle([&](int i) { return kSquare[i]; });
    const Fp2 cross = products.Shuffle([&](int i) { return kSquare[i] + 3; });
    const Fp2 xi_cross = Tower::TimesXi(cross);
    const Fp2 half =
        Fp2::Select(Projective::kOddPowers,
                    Times<2>(Fp2::Select(Mask::InLane(1, 1), xi_cross, cross)),
                    sums - cross - xi_cross);
    return {(Times<2>(half - g.Conjugate().lanes) + half).WeakReduce()};
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_SPREAD_CYCLOTOMIC_H_
