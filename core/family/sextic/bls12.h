// The curves of Barreto, Lynn and Scott with embedding degree 12. All their
// numbers are polynomials in a seed x.
//
// Here and in bn.h, psi is a group's `Endomorphism`: the GLV map on G1,
// untwist-Frobenius-twist on G2, and the p-th power on Gt.

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_BLS12_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_BLS12_H_

#include <span>
#include <string_view>

#include "core/algebra/field.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_input.h"
#include "core/curve/hash/sswu.h"
#include "core/curve/weierstrass.h"
#include "core/family/sextic/curves.h"
#include "core/family/sextic/pairing.h"
#include "core/family/sextic/torus.h"
#include "core/group/group_law.h"
#include "core/group/recoder.h"

namespace pairingd::core {

// `Params` is a block like core/suite/parameters/bls12_381.h.
template <typename Params>
struct Bls12Curve : Params {
  using Params::kX;

  static constexpr BigUint kOrder = kX * kX * (kX * kX - 1) + 1;
  static_assert(Params::kPrime == (kX - 1) * (kX - 1) / 3 * kOrder + kX);

  // With this cube root of unity, G1's endomorphism multiplies by -x^2.
  static constexpr BigUint kOmega =
      (((3 - kX) * kX - 3) * kX * kX + 1) * kX - 2;

  static constexpr BigUint kLoop = kX;
  static constexpr bool kFrobeniusLines = false;

  // The whole exponent is 3 (p^12 - 1) / r, as in other libraries. Its hard
  // part is (x - 1)^2 (x + p) (x^2 + p^2 - 1) + 3 (Hayashida, Hayasaka and
  // Teruya, 2020).
  template <typename C>
  static C HardPart(const C& m) {
    const auto to_x = [](const C& g) { return g.template SparsePower<kX>(); };
    C g = to_x(m) * m.Inverse();
    g = to_x(g) * g.Inverse();
    g = to_x(g) * g.Frobenius();
    g = to_x(to_x(g)) * (g.Frobenius().Frobenius() * g.Inverse());
    return g * (m.Square() * m);
  }
};

template <typename Params, Field Fp>
struct Bls12 : SexticPairing<Bls12Curve<Params>, Fp> {
  using Curve = Bls12Curve<Params>;
  using Base = SexticPairing<Curve, Fp>;
  using typename Base::Fp2;
  using typename Base::Tower;

  static constexpr const BigUint& kX = Params::kX;

  // G2 and Gt are the kernel of x - psi, on the twist and in the cyclotomic
  // subgroup (Scott, "A note on group membership tests for G1, G2 and GT on BLS
  // pairing-friendly curves", 2021).
  template <typename Law>
  struct FrobeniusGroup : Law {
    static Split ScalarSplit() {
      return Split::FromRelation(kX, {kX, -BigUint(1), 0, 0}, {-1, 0, 1, 0});
    }

    static Mask Contains(const typename Law::Affine& p) {
      return Law::IsIdentity(Law::Add(Law::Negate(PublicMultiple<Law, kX>(p)),
                                      Law::Endomorphism(p)));
    }
  };

  struct G1 : Base::template Points<SexticCurve<Tower, Curve>, 1> {
    static constexpr std::string_view kGenerator = Params::kG1;

    // G1 is the kernel of x^2 + psi.
    static Split ScalarSplit() {
      return Split::FromRelation(-(kX * kX), {kX * kX, 1}, {-1, -1});
    }

    // The curve's order is even if x is odd. complete_law.h says why this is
    // still right.
    static Mask Contains(const AffinePoint<Fp>& p) {
      return G1::IsIdentity(
          G1::Add(PublicMultiple<G1, kX>(PublicMultiple<G1, kX>(p)),
                  G1::Endomorphism(p)));
    }

    // Multiplies by 1 - x.
    static AffinePoint<Fp> ClearCofactor(const ProjectivePoint<Fp>& p) {
      return Normalize<G1>(G1::Add(p, G1::Negate(PublicMultiple<G1, kX>(p))));
    }

    static AffinePoint<Fp> Hash(const PointFormat& format,
                                std::span<const HashInput> inputs) {
      return ClearCofactor(
          Sswu<G1, Fp, typename Params::G1Isogeny>::Hash(format, inputs));
    }
  };

  struct G2
      : Base::template Points<FrobeniusGroup<SexticTwist<Tower, Curve>>, 2> {
    static constexpr std::string_view kGenerator = Params::kG2;

    // Applies (x - 1)(x + psi) + 2 psi^2 - 1 (Budroni and Pintore, 2017).
    static AffinePoint<Fp2> ClearCofactor(const ProjectivePoint<Fp2>& p) {
      const auto psi = G2::Endomorphism(p);
      const auto t = G2::Add(PublicMultiple<G2, kX>(p), psi);
      return Normalize<G2>(
          G2::Add(G2::Add(PublicMultiple<G2, kX>(t), G2::Negate(G2::Add(t, p))),
                  G2::Double(G2::Endomorphism(psi))));
    }

    static AffinePoint<Fp2> Hash(const PointFormat& format,
                                 std::span<const HashInput> inputs) {
      return ClearCofactor(
          Sswu<G2, Fp, typename Params::G2Isogeny>::Hash(format, inputs));
    }
  };

  using LinesGroup = G2;

  struct Gt : FrobeniusGroup<SexticTorus<Tower>> {
    static constexpr auto kEncodings = Params::kEncodings;
  };
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_BLS12_H_
