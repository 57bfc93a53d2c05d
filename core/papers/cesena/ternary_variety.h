// The variety of Cesena's Lemma 2: E_5 over F_q, q = 3^19, on y² = x³ - x - 1.
// The paper gives no parameters. These are far too small to be safe.

#ifndef PAIRINGD_CORE_PAPERS_CESENA_TERNARY_VARIETY_H_
#define PAIRINGD_CORE_PAPERS_CESENA_TERNARY_VARIETY_H_

#include <optional>
#include <string_view>

#include "core/algebra/field.h"
#include "core/algebra/ternary_modulus.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/base/naf.h"
#include "core/curve/weierstrass.h"
#include "core/family/ternary/curve.h"
#include "core/family/ternary/eta.h"
#include "core/family/ternary/tower.h"
#include "core/group/group_law.h"
#include "core/kernel/portable/ternary_field.h"
#include "core/papers/barreto/affine.h"
#include "core/torus/quotient_group.h"

namespace pairingd::core::cesena {

// An OddVariety, as odd_variety.h defines it. φ(x, y) is (ρ - x, iy), where i
// is the tower's square root of -1.
struct TernaryVariety {
  static constexpr int kM = 19;
  static constexpr int kB = -1;
  static constexpr BigUint kQ = BigUint::Power(3, kM);
  static constexpr int kR = 5;
  static constexpr int kA = 15;
  static constexpr int kJ = 18;
  static constexpr int kRadix = 3;
  // F_q⁵ has a polynomial basis over F_3, so a q-th power is m cubings.
  static constexpr bool kCheapFrobenius = false;
  static constexpr BigUint kOrder =
      BigUint::FromHex("14bf96b421107f594fc695df4ede1");
  static constexpr std::string_view kGenerator =
      "040752ee075f20cd65ba43ada9c22ed1b6a541dc7cae513ce688ae541281c0caac"
      "8eee2a6ba9eb";

  using F = PortableTernaryField<TernaryTrinomial<kR * kM, 48>>;
  using Tower = TernaryTower<F, kB>;
  using Equation = TernaryCurveEquation<Tower>;
  using Law = bkls::AffineLaw<Equation>;
  using Point = AffinePoint<F>;
  using Half = Tower::Fq3;
  using Value = Tower::Fq6;

  // Balanced ternary, which is the form of width 1.
  struct Digits : NafDigits {
    explicit Digits(const BigUint& n) : NafDigits(n, 3, 1) {}
  };

  // c0 + c1 ρ + ci i, plus ρ² if it is `quadratic`.
  struct Line {
    F c0, c1, ci;
    bool quadratic;
  };

  // A chord through (x, y). With no slope it is Duursma and Lee's parabola
  // (x - X + b)² - yY, which triples the point whose cube is (x, y).
  struct Ray {
    Line At(const Point& r) const {
      if (slope) return {*slope * (x + r.x) - y, -*slope, r.y, false};
      const F u = AddSigned<kB>(x + r.x, F::One());
      return {u.Square(), u, -(y * r.y), true};
    }

    F x, y;
    std::optional<F> slope;
  };

  static Ray Multiply(Point& v) {
    const Ray parabola = {v.x.Cube(), v.y.Cube(), std::nullopt};
    v = {AddSigned<-kB>(parabola.x.Cube(), F::One()), -parabola.y.Cube(),
         Mask::None()};
    return parabola;
  }
  static Ray Add(Point& v, const Point& p) {
    return {p.x, p.y, Law::Add(v, p).slope};
  }
  static Point Negate(const Point& p) { return Law::Negate(p); }

  // Karatsuba's method, in thirteen products.
  [[gnu::noinline]] static Value TimesLine(const Value& f, const Line& line) {
    const auto times = [&](const Half& a, const F& c0) {
      const Half product = Half::MulWideByLinear(a, c0, line.c1);
      if (!line.quadratic) return product;
      return product + Half::TimesGenerator(Half::TimesGenerator(a));
    };
    return Value::Karatsuba<Value>(times(f[0], line.c0), f[1].Scale(line.ci),
                                   times(f[0] + f[1], line.c0 + line.ci));
  }
  static Value Raise(const Value& f) { return Tower::Cube(f); }

  // The tower's own Frobenius map is the power q⁵.
  static Value Frobenius(Value f, int count) {
    for (int i = 0; i < count / kR; ++i) f = Tower::Frobenius(f);
    for (int i = 0; i < count % kR; ++i) f = Tower::Cube<kM>(f);
    return f;
  }

  // Each cubing adds b to ρ, and negates i.
  static Point Conjugate(const Point& r, int count) {
    F x = r.x.Cube(count % kR * kM);
    const F y = r.y.Cube(count % kR * kM);
    for (int i = 0; i < count * kM % 3; ++i) x = AddSigned<-kB>(x, F::One());
    return {x, count % 2 == 0 ? y : -y, r.identity};
  }

  // The served power divides by the number of points over F_q⁵.
  static Value FinalExponentiation(const Value& f) {
    static const Naf kCofactor(
        (BigUint::Power(kQ, kR) + 1 - BigUint::Power(3, Tower::kLogS)) /
        kOrder);
    static_assert(Tower::kMu == -1);
    return PublicMultiple<QuotientGroup<Value>>(
        TernaryEta<Tower>::FinalExponentiation(f).Conjugate(), kCofactor);
  }

  // η_T.
  static Value PairByServedLoop(const Point& p, const Point& r) {
    using Eta = TernaryEta<Tower>;
    return Eta::FinalExponentiation(Eta::MillerLoop({&p, 1}, {&r, 1}))
        .Conjugate();
  }
};

}  // namespace pairingd::core::cesena

#endif  // PAIRINGD_CORE_PAPERS_CESENA_TERNARY_VARIETY_H_
