// The curve y^2 = x^3 + b of a BLS12 or BN suite, and its sextic twist, each
// with the endomorphism that splits its scalars.

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_CURVES_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_CURVES_H_

#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/prime_field.h"
#include "core/curve/complete_law.h"

namespace pairingd::core {

// Here and below, `Tower` is a SexticTower. `Params` has the small integer
// `kB`, `kMTypeTwist`, and `kOmega`, a cube root of unity in Fp.
template <typename Tower, typename Params>
struct SexticCurveEquation {
  using Coordinate = typename Tower::Fp;
  using F = Coordinate;

  static F TimesA4(const F& /*x*/) { return F::Zero(); }
  static F A6() { return Times<Params::kB>(F::One()); }
  static F Times3B(const F& a) { return Tighten(Times<3 * Params::kB>(a)); }
  static F SolveForY(const F& c) { return SquareRoot(c); }
};

// An M-type twist is y^2 = x^3 + b xi, and a D-type twist is y^2 = x^3 + b /
// xi.
template <typename Tower, typename Params>
struct SexticTwistEquation {
  using Coordinate = typename Tower::Fp2;
  using F = Coordinate;

  static F TimesA4(const F& /*x*/) { return F::Zero(); }
  static F A6() {
    static const F kA6 = [] {
      const F xi = Tighten(Tower::TimesXi(F::One()));
      return Times<Params::kB>(Params::kMTypeTwist ? xi : xi.Inverse());
    }();
    return kA6;
  }
  static F Times3B(const F& a) {
    if constexpr (Params::kMTypeTwist) {
      return Tighten(Times<3 * Params::kB>(Tower::TimesXi(a)));
    } else if constexpr (Tower::kXi == 0) {
      // (a0 + a1 u) / u = a1 + (a0 / beta) u.
      static const auto k3BOverBeta = Tighten(Times<3>(A6()[1]));
      return {Tighten(Times<3 * Params::kB>(a[1])), k3BOverBeta * a[0]};
    } else {
      static const F k3B = Tighten(Times<3>(A6()));
      return k3B * a;
    }
  }
  static F SolveForY(const F& c) { return SquareRoot(c); }
};

template <typename Tower, typename Params>
struct SexticCurve : CompleteLaw<SexticCurveEquation<Tower, Params>> {
  static constexpr int kParts = 2;
  static constexpr int kWindowBase = 16;
  static constexpr int kTableBase = 32;

  // The GLV endomorphism (x, y) -> (omega x, y). It satisfies psi^2 + psi + 1 =
  // 0.
  template <typename Point>
  static Point Endomorphism(Point p) {
    static const auto kOmega = FromInteger<typename Tower::Fp>(Params::kOmega);
    p.x = p.x * kOmega;
    return p;
  }
};

template <typename Tower, typename Params>
struct SexticTwist : CompleteLaw<SexticTwistEquation<Tower, Params>> {
  static constexpr int kParts = 4;
  static constexpr int kWindowBase = 16;
  static constexpr int kTableBase = 32;

  // The untwist-Frobenius-twist endomorphism. On G2 it multiplies by p, and
  // satisfies psi^4 - psi^2 + 1 = 0.
  template <typename Point>
  static Point Endomorphism(Point p) {
    constexpr int kSign = Params::kMTypeTwist ? -1 : 1;
    p.x = p.x.Conjugate() * Tower::Gamma(2 * kSign);
    p.y = p.y.Conjugate() * Tower::Gamma(3 * kSign);
    if constexpr (requires { p.z; }) p.z = p.z.Conjugate();
    return p;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_CURVES_H_
