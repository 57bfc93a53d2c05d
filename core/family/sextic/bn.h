// The curves of Barreto and Naehrig. All their numbers are polynomials in a
// seed x. psi is a group's `Endomorphism`, as in bls12.h.

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_BN_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_BN_H_

#include <span>
#include <string_view>

#include "core/algebra/field.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_input.h"
#include "core/curve/hash/svdw.h"
#include "core/curve/weierstrass.h"
#include "core/family/sextic/curves.h"
#include "core/family/sextic/pairing.h"
#include "core/family/sextic/torus.h"
#include "core/group/group_law.h"
#include "core/group/recoder.h"

namespace pairingd::core {

// `Params` is a block like core/suite/parameters/bn254.h.
template <typename Params>
struct BnCurve : Params {
  using Params::kX;

  static_assert(!kX.IsNegative(),
                "a negative seed changes the signs of the last two lines");

  static constexpr BigUint kOrder =
      (((36 * kX + 36) * kX + 18) * kX + 6) * kX + 1;
  static_assert(Params::kPrime == kOrder + 6 * kX * kX);

  // With this cube root of unity, G1's endomorphism multiplies by kLambda.
  static constexpr BigUint kOmega = ((18 * kX + 18) * kX + 9) * kX + 1;
  static constexpr BigUint kLambda = ((36 * kX + 18) * kX + 6) * kX + 1;

  static constexpr BigUint kLoop = 6 * kX + 2;
  static constexpr bool kFrobeniusLines = true;

  template <typename C>
  static C HardPart(const C& m) {
    if constexpr (Params::kNeedsExactExponent) {
      return ExactHardPart(m);
    } else {
      return MultipleOfHardPart(m);
    }
  }

 private:
  template <typename C>
  static C ToX(const C& g) {
    return PowerByConstant<kX, /*kWidth=*/4>(g);
  }

  // The whole exponent is (p^12 - 1) / r. Its hard part is
  //
  //   p^3 + (6 x^2 + 1) p^2 - (36 x^3 + 18 x^2 + 12 x - 1) p
  //       - (36 x^3 + 30 x^2 + 18 x + 2).
  template <typename C>
  static C ExactHardPart(const C& m) {
    const C m_x = ToX(m);
    const C m_xx = ToX(m_x);
    const C m_xxx = ToX(m_xx);
    const C m_xxp = m_xx.Frobenius();
    // The exponent of s is (2 x^3 + x^2)(p + 1) + x.
    const C s = (m_xxx * m_xxx.Frobenius()).Square() * m_x * m_xxp * m_xx;
    const C u = s * m_xx * m_x.Frobenius();
    // That of t is a third of all the terms in x.
    const C t =
        (u.Square() * s * m_xxp.Frobenius().Inverse()).Square().Inverse();
    const C m_p = m.Frobenius();
    const C m_pp = m_p.Frobenius();
    return (t * m.Inverse()).Square() * t * m_p * m_pp * m_pp.Frobenius();
  }

  // The whole exponent is 2 x (6 x^2 + 3 x + 1) (p^12 - 1) / r, as in other
  // libraries (Fuentes-Castaneda, Knapp and Rodriguez-Henriquez, 2011). With
  // l = 12 x^3 + 6 x^2 + 4 x, its hard part is
  //
  //   (l + 6 x^2 + 2 x + 1) + l p + (l + 2 x) p^2 + (l - 1) p^3.
  template <typename C>
  static C MultipleOfHardPart(const C& m) {
    // Each name is an exponent: m_6xx is m^(6 x^2).
    const C m_2x = ToX(m).Square();
    const C m_4x = m_2x.Square();
    const C m_6xx = ToX(m_2x * m_4x);
    const C m_l = ToX(m_6xx.Square()) * m_6xx * m_4x;
    const C m_l_2x = m_l * m_2x;
    // Horner's rule in p.
    C g = m_l * m.Inverse();
    for (const C& term : {m_l_2x, m_l, m_l_2x * m_6xx * m}) {
      g = g.Frobenius() * term;
    }
    return g;
  }
};

template <typename Params, Field Fp>
struct Bn : SexticPairing<BnCurve<Params>, Fp> {
  using Curve = BnCurve<Params>;
  using Base = SexticPairing<Curve, Fp>;
  using typename Base::Fp2;
  using typename Base::Tower;

  static constexpr const BigUint& kX = Params::kX;
  static_assert(kX % 13 != 4 && kX % 97 != 92,
                "the test below would accept elements of order 13 or 97");

  // G2 and Gt are the kernel of x + 1 + x psi + x psi^2 - 2 x psi^3, on the
  // twist and in the cyclotomic subgroup (Dai, Lin, Zhao and Zhou, "Fast
  // subgroup membership testings for G1, G2 and GT on pairing-friendly curves",
  // 2022).
  template <typename Law>
  struct FrobeniusGroup : Law {
    static Split ScalarSplit() {
      return Split::FromRelation(Params::kPrime, {kX + 1, kX, kX, -(2 * kX)},
                                 {-1, 0, 1, 0});
    }

    static Mask Contains(const typename Law::Affine& p) {
      const auto times_x =
          PublicMultiple<Law, kX, /*kWidth=*/4>(Law::ToProjective(p));
      auto sum = Law::Negate(Law::Double(times_x));
      for (int i = 0; i < 3; ++i) {
        sum = Law::Add(Law::Endomorphism(sum), times_x);
      }
      return Law::IsIdentity(Law::Add(sum, p));
    }
  };

  struct G1 : Base::template Points<SexticCurve<Tower, Curve>, 1> {
    static constexpr std::string_view kGenerator = Params::kG1;
    static constexpr auto kHashFunctions = Params::kHashFunctions;

    static Split ScalarSplit() {
      return Split::FromRelation(Curve::kLambda,
                                 {2 * kX + 1, -((6 * kX + 2) * kX)}, {-1, -1});
    }

    // The curve has prime order.
    static Mask Contains(const AffinePoint<Fp>& /*p*/) { return Mask::All(); }

    static AffinePoint<Fp> Hash(const PointFormat& format,
                                std::span<const HashInput> inputs) {
      return Normalize<G1>(Svdw<G1, Fp, Params::kG1Z>::Hash(format, inputs));
    }
  };

  struct G2
      : Base::template Points<FrobeniusGroup<SexticTwist<Tower, Curve>>, 2> {
    static constexpr std::string_view kGenerator = Params::kG2;
    static constexpr auto kHashFunctions = Params::kHashFunctions;

    // Clears the cofactor as gnark-crypto does, by x + 3 x psi + x psi^2 +
    // psi^3, from the same paper as the hard part.
    static AffinePoint<Fp2> Hash(const PointFormat& format,
                                 std::span<const HashInput> inputs) {
      auto sum = Svdw<G2, Fp, Params::kG2Z>::Hash(format, inputs);
      const auto times_x = PublicMultiple<G2, kX>(sum);
      for (const auto& term :
           {times_x, G2::Add(G2::Double(times_x), times_x), times_x}) {
        sum = G2::Add(G2::Endomorphism(sum), term);
      }
      return Normalize<G2>(sum);
    }
  };

  using LinesGroup = G2;

  struct Gt : FrobeniusGroup<SexticTorus<Tower>> {
    static constexpr auto kEncodings = Params::kEncodings;
  };
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_BN_H_
