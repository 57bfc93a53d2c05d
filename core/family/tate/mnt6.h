// The suites on ordinary curves of embedding degree 6, after Miyaji,
// Nakabayashi and Takano, over any kernel of their field.

#ifndef PAIRINGD_CORE_FAMILY_TATE_MNT6_H_
#define PAIRINGD_CORE_FAMILY_TATE_MNT6_H_

#include <array>
#include <string_view>

#include "core/algebra/field.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/mask.h"
#include "core/curve/chord_tangent.h"
#include "core/family/tate/miller_loop.h"
#include "core/family/tate/mnt_curves.h"
#include "core/family/tate/mnt_torus.h"
#include "core/family/tate/ninth_root_tower.h"
#include "core/family/tate/prime_point_group.h"
#include "core/group/group_law.h"
#include "core/group/recoder.h"

namespace pairingd::core {

// `Params` is a block like core/suite/parameters/mnt6_159.h, and `Fp` the field
// of its prime.
template <typename Params, Field Fp>
struct Mnt6 : TateLoop<MntCurveEquation<NinthRootTower<Fp>, Params>,
                       MntTwist<NinthRootTower<Fp>, Params>, Params::kOrder> {
  using Tower = NinthRootTower<Fp>;
  using Fp6 = typename Tower::Fp6;

  static constexpr const BigUint& kOrder = Params::kOrder;
  static constexpr const BigUint& kP = Params::kPrime;
  static constexpr const BigUint& kU = Params::kU;
  static constexpr BigUint kTrace = -(3 * kU);
  static constexpr BigUint kCofactor = (kP + 1 - kTrace) / kOrder;
  static constexpr BigUint kTwistCofactor =
      (kP * kP * kP + 1 + kTrace * (kTrace * kTrace - 3 * kP)) / kOrder;
  // p is minus this, modulo r.
  static constexpr BigUint kMinusP = 3 * kU + 1;

  using Curve = ChordTangentLaw<MntCurveEquation<Tower, Params>>;
  struct G1 : PrimePointGroup<Curve, kP, 1, kCofactor> {
    static constexpr std::string_view kGenerator = Params::kG1;
    static constexpr int kParts = 1;
    static constexpr int kWindowBase = 16;
    static constexpr int kTableBase = 32;

    static Split ScalarSplit() { return Split::Whole(kOrder); }
    static Mask Contains(const typename Curve::Affine& p) {
      return Curve::IsIdentity(PublicMultiple<Curve, kOrder>(p));
    }
  };
  using LinesGroup = G1;
  static constexpr bool kHasLonePaths = false;

  // G2 and Gt are the kernel of 2 u + 1 + u omega, where omega = kSign psi is a
  // cube root of unity. The usual test of psi's eigenvalue would let the order
  // 3 r through.
  template <typename Law, int kSign>
  struct FrobeniusGroup : Law {
    static constexpr int kParts = 2;
    static constexpr int kWindowBase = 16;
    static constexpr int kTableBase = 32;

    static Split ScalarSplit() {
      return Split::FromRelation(kSign > 0 ? kMinusP : -kMinusP,
                                 {2 * kU + 1, kSign > 0 ? kU : -kU},
                                 {-1, -kSign});
    }
    // Given that omega^2 + omega + 1 kills `p`.
    static Mask Contains(const typename Law::Affine& p) {
      const typename Law::Projective sum =
          Law::Add(Law::Double(Law::ToProjective(p)),
                   Law::Negate(Law::Endomorphism(p),
                               kSign > 0 ? Mask::None() : Mask::All()));
      return Law::IsIdentity(Law::Add(PublicMultiple<Law, kU>(sum), p));
    }
  };

  using Twist = FrobeniusGroup<MntTwist<Tower, Params>, 1>;
  struct G2 : PrimePointGroup<Twist, kP, 3, kTwistCofactor> {
    static constexpr std::string_view kGenerator = Params::kG2;

    static Mask Contains(const typename Twist::Affine& q) {
      const typename Twist::Affine image = Twist::Endomorphism(q);
      const typename Twist::Projective trace =
          Twist::Add(Twist::Add(Twist::ToProjective(q), image),
                     Twist::Endomorphism(image));
      return Twist::IsIdentity(trace) & Twist::Contains(q);
    }
  };

  struct Gt : FrobeniusGroup<MntTorus<Tower>, -1> {
    static constexpr std::array kEncodings = {Encoding::kT6, Encoding::kFull,
                                              Encoding::kT2};
  };

  // The power (p^3 - 1) (p + 1) 3 (p - 3 u - 1), all in the quotient group,
  // where a class stands for its power 1 - p^3.
  static Fp6 FinalExponentiation(const Fp6& f) {
    const Fp6 g = Gt::Add(Gt::Endomorphism(f), f);
    const Fp6 h = Gt::Add(PublicMultiple<Gt, kMinusP>(g),
                          Gt::Negate(Gt::Endomorphism(g)));
    return Gt::Add(Gt::Double(h), h);
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TATE_MNT6_H_
