// RFC 9380's simplified Shallue-van de Woestijne-Ulas map to an isogenous curve
// (section 6.6.3), and from there to y^2 = x^3 + b. It takes constant time.
//
// The RFC lists each isogeny as four polynomials. These are Velu's formulas
// multiplied out, so the kernel, of one point or five, says the same.

#ifndef PAIRINGD_CORE_CURVE_HASH_SSWU_H_
#define PAIRINGD_CORE_CURVE_HASH_SSWU_H_

#include <array>
#include <cstddef>

#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/powers.h"
#include "core/algebra/prime_field.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_to_curve.h"
#include "core/curve/weierstrass.h"

namespace pairingd::core {

// `Isogeny` has its `kDegree`, and these Fp2Constants: the RFC's `kA`, `kB` and
// `kZ`; the array `kKernel`, with the x of each pair of opposite points in the
// kernel; and `kScale`, the s for which Velu's image (x, y) is (s^2 X, s^3 Y)
// on `G`.
template <typename G, Field Fp, typename Isogeny>
class Sswu : public HashToCurve<Sswu<G, Fp, Isogeny>, G, Fp> {
  using F = typename G::Coordinate;
  using Affine = typename G::Affine;

 public:
  static Affine Map(const PointFormat& format, const F& u) {
    static const F kZ = Sswu::Embed(Isogeny::kZ);
    static const F kRatio =
        -Equation::A6() * Sswu::Embed(Isogeny::kA).Inverse();
    static const F kExceptional = -kZ.Inverse();
    static const EitherRoot<F> kRoot(kZ);
    const F scaled = kZ * u.Square();
    const F sum = Carry(scaled.Square() + scaled);
    const F x = kRatio *
                F::Select(sum.IsZero(), kExceptional, F::One() + sum.Inverse());
    // The right side at Z u^2 x is (Z u^3)^2 Z times that at x.
    const auto [root, is_square] = kRoot(Domain::RightSide(x));
    const Affine p = {F::Select(is_square, x, scaled * x),
                      F::Select(is_square, root, root * scaled * u),
                      Mask::None()};
    return Image(G::Negate(p, Sswu::Sign(format, u) ^ Sswu::Sign(format, p.y)));
  }

 private:
  static constexpr size_t kPoles = Isogeny::kKernel.size();

  static_assert(
      Isogeny::kDegree == 2 * kPoles + 1,
      "a point of order 2 in the kernel has another term in Velu's formulas");

  struct Equation {
    using Coordinate = F;
    static F TimesA4(const F& x) {
      static const F kA = Sswu::Embed(Isogeny::kA);
      return kA * x;
    }
    static F A6() {
      static const F kB = Sswu::Embed(Isogeny::kB);
      return kB;
    }
  };
  using Domain = Weierstrass<Equation>;

  // The term simple / (x - at) + twofold / (x - at)^2.
  struct Pole {
    F at, simple, twofold;
  };

  // Velu: x gains a term for each pole, and y is multiplied by the derivative.
  static Affine Image(const Affine& p) {
    static const F kUnscale = Sswu::Embed(Isogeny::kScale).Inverse();
    static const std::array<Pole, kPoles> kTerms = [] {
      std::array<Pole, kPoles> terms;
      for (size_t i = 0; i < kPoles; ++i) {
        const F x = Sswu::Embed(Isogeny::kKernel[i]);
        terms[i] = {
            x,
            Tighten(Times<2>(Times<3>(x.Square()) + Sswu::Embed(Isogeny::kA))),
            Tighten(Times<4>(Domain::RightSide(x)))};
      }
      return terms;
    }();
    std::array<F, kPoles> inverses;
    std::array<Mask, kPoles> at_pole;
    for (size_t i = 0; i < kPoles; ++i) inverses[i] = Carry(p.x - kTerms[i].at);
    InvertAll<F>(inverses, at_pole);
    F x = p.x;
    F derivative = F::One();
    Mask identity;
    for (size_t i = 0; i < kPoles; ++i) {
      const F& t = inverses[i];
      const F twofold = kTerms[i].twofold * t;
      x = x + t * (kTerms[i].simple + twofold);
      derivative =
          derivative - t.Square() * Carry(kTerms[i].simple + twofold + twofold);
      identity |= at_pole[i];
    }
    const F squared = kUnscale.Square();
    return {Tighten(x) * squared,
            p.y * Tighten(derivative) * squared * kUnscale, identity};
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_HASH_SSWU_H_
