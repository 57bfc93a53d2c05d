// The supersingular suites over prime fields, of embedding degree 2, over any
// kernel of their field.

#ifndef PAIRINGD_CORE_FAMILY_TATE_SSP_H_
#define PAIRINGD_CORE_FAMILY_TATE_SSP_H_

#include <string_view>

#include "core/algebra/field.h"
#include "core/algebra/quadratic.h"
#include "core/base/big_uint.h"
#include "core/curve/weierstrass.h"
#include "core/family/tate/circle.h"
#include "core/family/tate/miller_loop.h"
#include "core/family/tate/prime_point_group.h"
#include "core/family/tate/supersingular_prime_curve.h"
#include "core/group/recoder.h"

namespace pairingd::core {

// The distortion map (x, y) -> (-x, i y), where i = -w.
template <Field Fp>
struct SspDistortion {
  using Extension = Quadratic<ImaginaryUnit<Fp>>;
  static AffinePoint<Fp> Embed(const AffinePoint<Fp>& q) {
    return {-q.x, -q.y, q.identity};
  }
};

// `Params` is a block like core/suite/parameters/ssp_512.h, and `Fp` the field
// of its prime. The pairing is symmetric, so either point's lines serve.
template <typename Params, Field Fp>
struct Ssp : TateLoop<SupersingularPrimeEquation<Fp, Params::kA>,
                      SspDistortion<Fp>, Params::kOrder> {
  using Fp2 = Quadratic<ImaginaryUnit<Fp>>;

  static constexpr const BigUint& kOrder = Params::kOrder;
  static constexpr BigUint kCofactor = (Params::kPrime + 1) / kOrder;
  static_assert(kCofactor * kOrder == Fp::kModulus + 1);

  // Neither group has an endomorphism that would split its scalars.
  template <typename Law>
  struct Unsplit : Law {
    static constexpr int kParts = 1;
    static constexpr int kWindowBase = kOrder.BitLength() < 512 ? 16 : 32;
    static constexpr int kTableBase = 32;
    static Split ScalarSplit() { return Split::Whole(kOrder); }
  };

  using Curve = SupersingularPrimeCurve<Fp, Params::kA, kOrder>;
  struct G1 : Unsplit<PrimePointGroup<Curve, Params::kPrime, 1, kCofactor>> {
    static constexpr std::string_view kGenerator = Params::kGenerator;
  };
  using G2 = G1;
  using LinesGroup = G1;
  static constexpr bool kHasLonePaths = false;

  struct Gt : Unsplit<Circle<Fp, kOrder>> {
    static constexpr auto kEncodings = Params::kEncodings;
  };

  // The power (p - 1) (p + 1) / r. A class stands for its power 1 - p, so the
  // first factor is a conjugation (Barreto, Kim, Lynn and Scott, appendix A.2).
  static Fp2 FinalExponentiation(const Fp2& f) {
    return Gt::PublicPowerByCosines(f.Conjugate(), kCofactor);
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TATE_SSP_H_
