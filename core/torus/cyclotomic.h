// The subgroup of order p^4 - p^2 + 1 of Fp12, where the hard part of a final
// power is computed. Its squares are cheaper even than the quotient group's.

#ifndef PAIRINGD_CORE_TORUS_CYCLOTOMIC_H_
#define PAIRINGD_CORE_TORUS_CYCLOTOMIC_H_

#include "core/field/field.h"

namespace pairingd::core {

// Has what PublicMultiple needs, and so is written additively. `Tower` is a
// SexticTower.
template <typename Tower>
struct Cyclotomic {
  using Fp2 = typename Tower::Fp2;
  using Fp12 = typename Tower::Fp12;

  struct Projective {
    Fp12 g;
    // Squarings since the last product. Each doubles g's unreduced size.
    int loose = 0;
  };

  // f^((p^6 - 1)(p^2 + 1)), the easy part of a final power.
  static Projective FromMillerValue(const Fp12& f) {
    const Projective unitary = {
        f.Conjugate().Square().Scale(f.Norm().Inverse())};
    return Add(Frobenius(Frobenius(unitary)), unitary);
  }

  static Projective Add(const Projective& a, const Projective& b) {
    return {a.g * b.g};
  }
  static Projective Negate(const Projective& a) {
    return {a.g.Conjugate(), a.loose};
  }
  static Projective Frobenius(const Projective& a) {
    return {Tower::Frobenius(a.g), a.loose};
  }

  // Granger and Scott, "Faster squaring in the cyclotomic subgroup of sixth
  // degree extensions" (2010): over Fp4 = Fp2(w^3), g = A + B w + C w^2 squares
  // to (3 A^2 - 2 conj A) + (3 C^2 w^3 + 2 conj B) w + (3 B^2 - 2 conj C) w^2.
  [[gnu::noinline]] static Projective Double(const Projective& in) {
    const Fp12& g = in.g;
    const Fp4 a = Square(g[0][0], g[1][1]);
    const Fp4 b = Square(g[1][0], g[0][2]);
    const Fp4 c = Square(g[0][1], g[1][2]);
    const bool tighten = in.loose == kMaxLoose;
    const auto mix = [&](const Fp2& square, const Fp2& old) {
      Fp2 sum = Times<2>(square + old) + square;
      if (tighten) sum = sum.Tighten();
      return sum;
    };
    return {{typename Tower::Fp6{mix(a.low, -g[0][0]), mix(b.low, -g[0][1]),
                                 mix(c.low, -g[0][2])},
             typename Tower::Fp6{mix(Tower::TimesXi(c.high), g[1][0]),
                                 mix(a.high, g[1][1]), mix(b.high, g[1][2])}},
            tighten ? 0 : in.loose + 1};
  }

 private:
  static constexpr int kMaxLoose = Tower::kXi == 1 ? 3 : 0;

  // low + high w^3.
  struct Fp4 {
    Fp2 low, high;
  };

  [[gnu::noinline]] static Fp4 Square(const Fp2& low, const Fp2& high) {
    const auto low2 = Fp2::SquareWide(low);
    const auto high2 = Fp2::SquareWide(high);
    return {Fp2::Reduce(low2 + Tower::TimesXi(high2)),
            Fp2::Reduce(Fp2::SquareWide(low + high) - low2 - high2)};
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_TORUS_CYCLOTOMIC_H_
