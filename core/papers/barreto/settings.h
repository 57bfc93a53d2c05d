// The curves of Barreto, Kim, Lynn and Scott's Table 2 and section 5.5, as
// Miller's algorithm sees them. A setting extends a suite, and has:
//
//   Equation, Value    the curve, and the field of the pairing's values
//   Image, Distort(q)  what the next two need of phi(Q)
//   LineAt(line, q)    y - slope x - intercept at phi(Q)
//   VerticalAt(c, q)   x - c at phi(Q)
//   kLoop              the multiple n of r that the loop runs on
//   FinalExponentiation(f)      f^((q^k - 1) / n) by its structure (appendix
//   A.2) PlainPower(f)      the same by windows
//
// Both powers are in the basis that the suite's Gt encodes.

#ifndef PAIRINGD_CORE_PAPERS_BARRETO_SETTINGS_H_
#define PAIRINGD_CORE_PAPERS_BARRETO_SETTINGS_H_

#include "core/algebra/powers.h"
#include "core/base/big_uint.h"
#include "core/curve/weierstrass.h"
#include "core/family/binary/curve.h"
#include "core/family/binary/ss2.h"
#include "core/family/tate/mnt6.h"
#include "core/family/tate/ssp.h"
#include "core/family/ternary/curve.h"
#include "core/family/ternary/ss3.h"
#include "core/papers/barreto/affine.h"

namespace pairingd::core::bkls {

// phi(x, y) = (rho - x, sigma y). The loop runs on the curve's order.
template <typename Params, template <typename> typename FieldOf>
struct TernarySetting : Ss3<Params, FieldOf> {
  using Served = Ss3<Params, FieldOf>;
  using Tower = typename Served::Tower;
  using Fq = typename Tower::Fq;
  using Fq3 = typename Tower::Fq3;
  using Equation = TernaryCurveEquation<Tower>;
  using Value = typename Tower::Fq6;
  using Image = AffinePoint<Fq>;

  static constexpr BigUint kLoop = Served::kOrder * Params::kCofactor;

  static Image Distort(const Image& q) { return q; }
  static Value LineAt(const Line<Fq>& line, const Image& q) {
    return {Fq3{line.slope * q.x - line.intercept, -line.slope, Fq::Zero()},
            Fq3::FromBase(q.y)};
  }
  static Value VerticalAt(const Fq& c, const Image& q) {
    return Value::FromBase({-q.x - c, Fq::One(), Fq::Zero()});
  }

  // The served power is case 3.
  static Value FinalExponentiation(const Value& f) {
    return Served::Gt::ToValue(Served::FinalExponentiation(f));
  }
  static Value PlainPower(const Value& f) {
    static const BigUint kExponent =
        (BigUint::Power(3, 6 * Tower::kM) - 1) / kLoop;
    return PublicPower(f, kExponent).Conjugate();
  }
};

// phi(x, y) = (x + s + 1, y + s x + w). The loop runs on the curve's order.
template <typename Limbs, typename Params>
struct BinarySetting : Ss2<Params, Limbs> {
  using Served = Ss2<Params, Limbs>;
  using Fq = typename Served::Fq;
  using Equation = BinaryEquation<Fq, 0>;
  using Value = typename Served::Fq4;
  using Fq2 = typename Value::Base;
  using Image = AffinePoint<Fq>;

  static constexpr BigUint kLoop = Served::kOrder * Params::kCofactor;

  static Image Distort(const Image& q) { return q; }
  static Value LineAt(const Line<Fq>& line, const Image& q) {
    return {Fq2{line.slope * (q.x + Fq::One()) + line.intercept + q.y,
                line.slope + q.x},
            Fq2::One()};
  }
  static Value VerticalAt(const Fq& c, const Image& q) {
    return Value::FromBase({q.x + Fq::One() + c, Fq::One()});
  }

  // The served power is case 2.
  static Value FinalExponentiation(const Value& f) {
    return Served::Gt::ToValue(Served::FinalExponentiation(f));
  }
  static Value PlainPower(const Value& f) {
    static_assert(4 * Params::kM < 64 * BigUint::kWords);
    static const BigUint kExponent =
        ((BigUint(1) << (4 * Params::kM)) - 1) / kLoop;
    return PublicPower(f, kExponent);
  }
};

// What large characteristic shares: phi(Q) is (x, y w), as in TateLoop, the
// embedding degree is `kDegree`, and the loop runs on r.
template <typename Served, typename Embedding, int kDegree>
struct PrimeSetting : Served {
  using Fp = typename Served::G1::Coordinate;
  using Value = typename Embedding::Extension;
  using K = typename Value::Base;
  using Image = AffinePoint<K>;

  static constexpr const BigUint& kLoop = Served::kOrder;

  static Image Distort(const Image& q) { return Embedding::Embed(q); }
  static Value LineAt(const Line<Fp>& line, const Image& q) {
    if constexpr (kDegree == 2) {
      return {-(q.x * line.slope + line.intercept), q.y};
    } else {
      return {-(q.x.Scale(line.slope) + K::FromBase(line.intercept)), q.y};
    }
  }
  static Value VerticalAt(const Fp& c, const Image& q) {
    return Value::FromBase(LineAt({-Fp::One(), c}, q)[0]);
  }

  static Value PlainPower(const Value& f) {
    static const BigUint kExponent =
        (BigUint::Power(Fp::kModulus, kDegree) - 1) / kLoop;
    return PublicPower(f, kExponent);
  }
};

// phi(x, y) = (-x, i y).
template <typename Params, Field Fp>
struct SupersingularPrimeSetting
    : PrimeSetting<Ssp<Params, Fp>, SspDistortion<Fp>, 2> {
  using Equation = SupersingularPrimeEquation<Fp, Params::kA>;
  using Value = typename Ssp<Params, Fp>::Fp2;

  // Case 1: the power (p + 1) / r, and then its conjugate over itself.
  static Value FinalExponentiation(const Value& f) {
    const Value t = PublicPower(f, Ssp<Params, Fp>::kCofactor);
    return t.Conjugate().Square().Scale(t.Norm().Inverse());
  }
};

// Q comes from the twist, which puts its x in the subfield of index 2.
template <typename Params, Field Fp>
struct MntSetting
    : PrimeSetting<Mnt6<Params, Fp>, MntTwist<NinthRootTower<Fp>, Params>, 6> {
  using Served = Mnt6<Params, Fp>;
  using Equation = MntCurveEquation<typename Served::Tower, Params>;
  using Value = typename Served::Fp6;

  // The paper gives no case for these curves.
  static Value FinalExponentiation(const Value& f) {
    return Served::Gt::ToValue(Served::FinalExponentiation(f));
  }
};

}  // namespace pairingd::core::bkls

#endif  // PAIRINGD_CORE_PAPERS_BARRETO_SETTINGS_H_
