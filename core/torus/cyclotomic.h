// The subgroup of order p^4 - p^2 + 1 of Fp12, where the hard part of a final
// power is computed. Its squares are cheaper even than the quotient group's.

#ifndef PAIRINGD_CORE_TORUS_CYCLOTOMIC_H_
#define PAIRINGD_CORE_TORUS_CYCLOTOMIC_H_

#include <type_traits>

#include "core/field/extension.h"
#include "core/field/field.h"
#include "core/field/linear.h"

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

  static const Fp12& ToValue(const Projective& a) { return a.g; }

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
    Projective out = {
        Linear<Fp12>(
            []<typename Out>(const auto& old, const auto& a, const auto& b,
                             const auto& c) -> Out {
              const auto mix = [](const auto& square, const auto& term) {
                return Times<2>(square + term) + square;
              };
              using Half = std::remove_cvref_t<decltype(old[0])>;
              return {Half{mix(a[0], -old[0][0]), mix(b[0], -old[0][1]),
                           mix(c[0], -old[0][2])},
                      Half{mix(Tower::TimesXi(c[1]), old[1][0]),
                           mix(a[1], old[1][1]), mix(b[1], old[1][2])}};
            },
            g, Square(g[0][0], g[1][1]), Square(g[1][0], g[0][2]),
            Square(g[0][1], g[1][2])),
        in.loose + 1};
    if (out.loose > kMaxLoose) out = {out.g.Tighten()};
    return out;
  }

 private:
  static constexpr int kMaxLoose = Tower::kXi == 1 ? 3 : 0;

  // The coefficients of 1 and w^3.
  using Fp4 = PlainVector<Fp2, 2>;

  [[gnu::noinline]] static Fp4 Square(const Fp2& low, const Fp2& high) {
    const auto wide = Linear<PlainVector<typename Fp2::Wide, 2>>(
        []<typename Out>(const auto& low2, const auto& high2,
                         const auto& sum2) -> Out {
          return {low2 + Tower::TimesXi(high2), sum2 - low2 - high2};
        },
        Fp2::SquareWide(low), Fp2::SquareWide(high),
        Fp2::SquareWide(low + high));
    return {Fp2::Reduce(wide[0]), Fp2::Reduce(wide[1])};
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_TORUS_CYCLOTOMIC_H_
