// The variety of Cesena's Lemma 3: E_3 over F_p, on y² = x³ + x. The paper
// gives no parameters. This p has 128 bits, which is far too few to be safe.

#ifndef PAIRINGD_CORE_PAPERS_CESENA_PRIME_VARIETY_H_
#define PAIRINGD_CORE_PAPERS_CESENA_PRIME_VARIETY_H_

#include <array>
#include <string_view>

#include "core/algebra/cubic.h"
#include "core/algebra/field.h"
#include "core/algebra/powers.h"
#include "core/algebra/prime_field.h"
#include "core/algebra/quadratic.h"
#include "core/base/big_uint.h"
#include "core/base/naf.h"
#include "core/curve/weierstrass.h"
#include "core/family/tate/miller_loop.h"
#include "core/family/tate/ssp.h"
#include "core/family/tate/supersingular_prime_curve.h"
#include "core/kernel/portable/prime_field.h"
#include "core/papers/barreto/affine.h"

namespace pairingd::core::cesena {

// An OddVariety, as odd_variety.h defines it. φ(x, y) is (-x, iy).
struct PrimeVariety {
  static constexpr BigUint kQ =
      BigUint::FromHex("800000000000000000000000000049a3");
  static constexpr int kR = 3;
  static constexpr int kA = 3;
  static constexpr int kJ = 4;
  static constexpr int kRadix = 2;
  static constexpr bool kCheapFrobenius = true;
  static constexpr BigUint kOrder = kQ * kQ - kQ + 1;
  static constexpr std::string_view kGenerator =
      "0456379b9cbca5058feb973bc6a9e9492168b3f40d0cda6f491a32b36ccac6082f"
      "0c1ca1d8b10e50b5a14131c08afa91863f45dae892e08cf3e2bee8b1b10d97b52c"
      "9790148ab611cb0b6922b1046374370b21637ca945727182e539fb5eff07bf";

  using Fp = PortablePrimeField<kQ>;
  // v³ = 5.
  static constexpr int kNonCube = 5;
  struct Modulus : SmallNonResidue<Fp, kNonCube> {
    static constexpr int kLinear = 0;
  };
  using F = Cubic<Modulus>;
  using Equation = SupersingularPrimeEquation<F, 1>;
  using Law = bkls::AffineLaw<Equation>;
  using Point = AffinePoint<F>;
  using Value = SmallQuadratic<F, -1>;
  using Line = Value;
  using Digits = Naf;

  struct Ray {
    Line At(const Point& r) const {
      return {line.slope * r.x - line.intercept, r.y};
    }

    bkls::Line<F> line;
  };

  static Ray Multiply(Point& v) { return {Law::Double(v)}; }
  static Ray Add(Point& v, const Point& p) { return {Law::Add(v, p)}; }
  static Point Negate(const Point& p) { return Law::Negate(p); }

  static Value TimesLine(const Value& f, const Line& line) { return f * line; }
  static Value Raise(const Value& f) { return f.Square(); }

  // The p-th power multiplies v by a cube root of 1, and negates i.
  [[gnu::noinline]] static F Frobenius(const F& a, int count) {
    static const std::array<Fp, 2> kRoots = [] {
      const Fp root = PublicPower(FromInteger<Fp>(kNonCube), kQ / 3);
      return std::array{root, root.Square()};
    }();
    const int n = count % 3;
    if (n == 0) return a;
    return {a[0], a[1] * kRoots[n - 1], a[2] * kRoots[2 - n]};
  }
  static Value Frobenius(const Value& f, int count) {
    const Value g = {Frobenius(f[0], count), Frobenius(f[1], count)};
    return count % 2 == 0 ? g : g.Conjugate();
  }

  static Point Conjugate(const Point& r, int count) {
    const Value power = Frobenius(Value{r.x, r.y}, count);
    return {power[0], power[1], r.identity};
  }

  // (p⁶ - 1)/l is (p³ - 1)(p + 1).
  static Value FinalExponentiation(const Value& f) {
    return (Frobenius(f, 1) * f).Conjugate();
  }

  // A loop on l in Jacobian coordinates. Its square root of -1 is -i.
  static Value PairByServedLoop(const Point& p, const Point& r) {
    using Loop = TateLoop<Equation, SspDistortion<F>, kOrder>;
    return FinalExponentiation(Loop::MillerLoop({&p, 1}, {&r, 1}).Conjugate());
  }
};

}  // namespace pairingd::core::cesena

#endif  // PAIRINGD_CORE_PAPERS_CESENA_PRIME_VARIETY_H_
