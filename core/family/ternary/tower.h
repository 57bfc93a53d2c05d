// The tower of the supersingular curves y^2 = x^3 - x + b over F_q, q = 3^m:
//
//   Fq3 = Fq[rho] / (rho^3 - rho - b), Fq6 = Fq3[sigma] / (sigma^2 + 1)
//
// Its Frobenius maps only shift rho and negate sigma (Granger, Page and Stam,
// section 5.2).

#ifndef PAIRINGD_CORE_FAMILY_TERNARY_TOWER_H_
#define PAIRINGD_CORE_FAMILY_TERNARY_TOWER_H_

#include "core/algebra/cubic.h"
#include "core/algebra/field.h"
#include "core/algebra/quadratic.h"

namespace pairingd::core {

// a + kSign * b, for a sign of 1 or -1.
template <int kSign, Field F>
F AddSigned(const F& a, const F& b) {
  if constexpr (kSign > 0) {
    return a + b;
  } else {
    return a - b;
  }
}

template <Field BaseField, int kCurveB>
struct TernaryTower {
  using Fq = BaseField;

  static constexpr int kM = Fq::kDegree;
  static constexpr int kB = kCurveB;
  static_assert(kM % 2 != 0 && kM % 3 != 0 && kB * kB == 1);

  // rho^q = rho + c.
  static constexpr int kC = kM % 3 == 1 ? kB : -kB;
  // (-1)^((m - 1) / 2).
  static constexpr int kEpsilon = kM % 4 == 1 ? 1 : -1;
  // The curve has q + 1 + mu s points, where s = 3^kLogS.
  static constexpr int kMu = kC * kEpsilon;
  static constexpr int kLogS = (kM + 1) / 2;

  struct Fq3Modulus {
    using Base = Fq;
    static constexpr int kLinear = 1;
    static Fq TimesConstant(const Fq& a) { return Times<kB>(a); }
  };
  using Fq3 = Cubic<Fq3Modulus>;
  using Fq6 = Quadratic<ImaginaryUnit<Fq3>>;

  // a^q.
  static Fq3 Frobenius(const Fq3& a) { return ShiftRho<kC>(a); }
  static Fq6 Frobenius(const Fq6& a) {
    return {Frobenius(a[0]), -Frobenius(a[1])};
  }

  // a^(3^kCount).
  template <int kCount = 1>
  [[gnu::noinline]] static Fq3 Cube(const Fq3& a) {
    const Fq3 cubed =
        kCount == 1 ? CubeCoefficients(a) : CubeCoefficients(a, kCount);
    return ShiftRho<kCount % 3 == 2 ? -kB : kCount % 3 * kB>(cubed);
  }
  template <int kCount = 1>
  static Fq6 Cube(const Fq6& a) {
    return {Cube<kCount>(a[0]),
            Times<kCount % 2 == 0 ? 1 : -1>(Cube<kCount>(a[1]))};
  }

  // The automorphism that cubes Fq and fixes rho and sigma, `count` times over.
  [[gnu::noinline]] static Fq3 CubeCoefficients(Fq3 a, int count) {
    for (int i = 0; i < count; ++i) a = CubeCoefficients(a);
    return a;
  }

 private:
  static Fq3 CubeCoefficients(const Fq3& a) {
    return {a[0].Cube(), a[1].Cube(), a[2].Cube()};
  }

  // a(rho + kShift).
  template <int kShift>
  [[gnu::noinline]] static Fq3 ShiftRho(const Fq3& a) {
    if constexpr (kShift == 0) {
      return a;
    } else {
      return {AddSigned<kShift>(a[0] + a[2], a[1]),
              AddSigned<-kShift>(a[1], a[2]), a[2]};
    }
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TERNARY_TOWER_H_
