// The subgroup of prime order r, among the points or the pairing values of a
// supersingular curve in characteristic 3: its split and its membership test.

#ifndef PAIRINGD_CORE_FAMILY_TERNARY_SUBGROUP_H_
#define PAIRINGD_CORE_FAMILY_TERNARY_SUBGROUP_H_

#include <array>

#include "core/algebra/orbit.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/group/group_law.h"
#include "core/group/recoder.h"

namespace pairingd::core {

// `Law` is a TernaryCurve or TernaryTorus over `Tower`. On both, the
// endomorphism psi multiplies by q, and psi^2 = psi - 1.
//
// `Params::kCofactor` is the curve's order over r. Unless it is 1 or 7, there
// is also a `Params::kRelation` (u0, u1), both positive, with u0 + u1 q = 0
// modulo r and u0^2 + u0 u1 + u1^2 = r.
template <typename Law, typename Tower, typename Params>
struct TernarySubgroup : Law {
  using typename Law::Affine;
  using typename Law::Projective;

  static constexpr BigUint kQ = BigUint::Power(3, Tower::kM);
  static constexpr BigUint kS = BigUint::Power(3, Tower::kLogS);
  static constexpr BigUint kMu = Tower::kMu > 0 ? BigUint(1) : -BigUint(1);
  static constexpr BigUint kOrder = (kQ + 1 + kMu * kS) / Params::kCofactor;
  static constexpr bool kHasRelation = requires { Params::kRelation; };

  static Split ScalarSplit() {
    if constexpr (kHasRelation) {
      return Split::FromRelation(
          kQ, {Params::kRelation[0], Params::kRelation[1]}, {-1, 1});
    } else {
      return Split::FromRelation(kQ, {kS + kMu, kMu}, {-1, 1});
    }
  }

  // Whether the order of `p`, a point of the curve or a value of the torus T6,
  // divides r.
  static Mask Contains(const Affine& p) {
    if constexpr (kHasRelation) {
      // The relation's norm is r, so it kills nothing else.
      return Law::IsIdentity(ApplyRelation(p));
    } else {
      static_assert(Params::kCofactor == 1 || Params::kCofactor == 7);
      Mask contained = Mask::All();
      if constexpr (requires { Law::OrderDividesCurveOrder(p); }) {
        contained = Law::OrderDividesCurveOrder(p);
      }
      // The part of order 7 is defined over F_3, and 7 does not divide m.
      if constexpr (Params::kCofactor == 7) {
        contained &= Law::IsIdentity(Trace(p));
      }
      return contained;
    }
  }

 private:
  // The sum of the m conjugates over F_3.
  static Projective Trace(const Affine& p) {
    return FoldOrbit(
        Law::ToProjective(p), Tower::kM,
        [](const Projective& a, int count) {
          return Law::CubeCoefficients(a, count);
        },
        [](const Projective& a, const Projective& b) {
          return Law::Add(a, b);
        });
  }

  // Digit i is 3 d1 + d0, for the balanced ternary digits i of u0 and u1.
  struct JointDigits {
    std::array<int, Tower::kLogS + 1> digits;
    int size;
  };
  static JointDigits RelationDigits() {
    JointDigits joint = {};
    for (std::array<BigUint, 2> rest = Params::kRelation;
         rest[0] != 0 || rest[1] != 0; ++joint.size) {
      for (int part = 0; part < 2; ++part) {
        const auto [third, digit] = BigUint::Divide(rest[part] + 1, 3);
        joint.digits[joint.size] +=
            (part == 0 ? 1 : 3) * (static_cast<int>(digit.word(0)) - 1);
        rest[part] = third;
      }
    }
    return joint;
  }

  // u0 p + u1 psi(p).
  static Projective ApplyRelation(const Affine& p) {
    static const JointDigits kJoint = RelationDigits();
    const Affine image = Law::Endomorphism(p);
    // What the digits 1 to 4 stand for.
    const Affine terms[] = {
        p, Law::Endomorphism(image), image,
        Normalize<Law>(Law::Add(Law::ToProjective(p), image))};
    Projective sum = Law::Identity();
    for (int i = kJoint.size - 1; i >= 0; --i) {
      sum = Law::Triple(sum);
      const int digit = kJoint.digits[i];
      if (digit > 0) sum = Law::Add(sum, terms[digit - 1]);
      if (digit < 0) {
        sum = Law::Add(sum, Law::Negate(terms[-digit - 1], Mask::All()));
      }
    }
    return sum;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TERNARY_SUBGROUP_H_
