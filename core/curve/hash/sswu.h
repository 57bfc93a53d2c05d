// RFC 9380's simplified Shallue-van de Woestijne-Ulas map to an isogenous curve
// (section 6.6.3), and from there to y^2 = x^3 + b. It takes constant time.
//
// The RFC lists each isogeny as four polynomials. These are Velu's formulas
// multiplied out, so the kernel's polynomial alone says the same.

#ifndef PAIRINGD_CORE_CURVE_HASH_SSWU_H_
#define PAIRINGD_CORE_CURVE_HASH_SSWU_H_

#include <algorithm>
#include <array>

#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/prime_field.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_to_curve.h"
#include "core/curve/weierstrass.h"

namespace pairingd::core {

// `Isogeny` has its `kDegree`, and these Fp2Constants: the RFC's `kA`, `kB` and
// `kZ`; the array `kKernel`, the monic polynomial whose roots are the
// distinct x of the kernel's points, from its constant term and without its
// leading 1; and `kScale`, the s for which Velu's image (x, y) is (s^2 X, s^3
// Y) on `G`.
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
  static constexpr int kPoles = Isogeny::kKernel.size();
  // How many of the kernel's points have each x.
  static constexpr int kPointsPerPole = Isogeny::kDegree == 2 ? 1 : 2;
  static_assert(Isogeny::kDegree == kPointsPerPole * kPoles + 1,
                "the degree must be 2 or odd");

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

  // Velu's formulas in Kohel's form, which needs no root of the polynomial, as
  // those may lie in an extension. With y^2 = f(x), each point of the kernel
  // adds d - f' / d + 2 f / d^2 to x, where d is x less the point's own. y is
  // multiplied by the derivative.
  static Affine Image(const Affine& p) {
    static const F kA = Sswu::Embed(Isogeny::kA);
    static const F kUnscale = Sswu::Embed(Isogeny::kScale).Inverse();
    static const std::array<F, kPoles> kKernel = [] {
      std::array<F, kPoles> kernel;
      std::ranges::transform(Isogeny::kKernel, kernel.begin(), Sswu::Embed);
      return kernel;
    }();
    // The polynomial's first Taylor coefficients at x, by Horner's rule.
    std::array<F, 4> taylor = {F::One(), F::Zero(), F::Zero(), F::Zero()};
    for (int i = kPoles - 1; i >= 0; --i) {
      for (int j = std::min(3, kPoles - i); j >= 0; --j) {
        taylor[j] =
            Tighten(taylor[j] * p.x + (j > 0 ? taylor[j - 1] : kKernel[i]));
      }
    }
    // Over the first, they are the elementary symmetric functions of the 1 / d.
    // Newton's identities give the sums of the powers of those.
    const F inverse = taylor[0].Inverse();
    const F s1 = taylor[1] * inverse;
    const F e2 = taylor[2] * inverse;
    const F s2 = Tighten(s1.Square() - e2 - e2);
    const F s3 = Tighten(s1 * (s2 - e2) + Times<3>(taylor[3] * inverse));
    const F f = p.y.Square();
    const F slope = Tighten(Times<3>(p.x.Square()) + kA);
    const F terms =
        Times<kPoles>(p.x) + kKernel.back() - slope * s1 + Times<2>(f * s2);
    const F derivatives = Tighten(Times<kPoles>(F::One()) - Times<6>(p.x * s1) +
                                  Times<3>(slope * s2) - Times<4>(f * s3));
    const F x = Tighten(p.x + Times<kPointsPerPole>(terms));
    const F derivative = Tighten(F::One() + Times<kPointsPerPole>(derivatives));
    const F squared = kUnscale.Square();
    return {x * squared, p.y * derivative * squared * kUnscale,
            taylor[0].IsZero()};
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_HASH_SSWU_H_
