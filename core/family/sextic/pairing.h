// What the BN and BLS12 families share, as KernelSuite takes it.

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_PAIRING_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_PAIRING_H_

#include <memory>

#include "core/algebra/field.h"
#include "core/base/big_uint.h"
#include "core/curve/format/point_format.h"
#include "core/family/sextic/cyclotomic.h"
#include "core/family/sextic/optimal_ate.h"
#include "core/family/sextic/spread.h"
#include "core/family/sextic/spread_cyclotomic.h"
#include "core/family/sextic/torus.h"
#include "core/family/sextic/tower.h"

namespace pairingd::core {

// `Curve` is a parameter block, with what its family derives from the seed. It
// suits SexticTower, SexticCurve and OptimalAte, and also has:
//
//   using Format = a PointFormat;
//   // Of the final exponentiation. `C` is Cyclotomic or SpreadCyclotomic.
//   template <typename C> static C HardPart(const C&);
template <typename Curve, Field Fp>
struct SexticPairing : OptimalAte<SexticTower<Fp, Curve>, Curve> {
  using Tower = SexticTower<Fp, Curve>;
  using Fp2 = typename Tower::Fp2;
  using Fp12 = typename Tower::Fp12;

  static_assert(Fp::kModulus == Curve::kPrime);

  static constexpr const BigUint& kOrder = Curve::kOrder;
  static constexpr bool kHasLonePaths = Spreadable<Fp>;

  // A group of points whose coordinates have `kDegree` coefficients.
  template <typename Law, int kDegree>
  struct Points : Law {
    static constexpr bool kHashesInVariableTime = false;

    static std::unique_ptr<PointFormat> Format() {
      return std::make_unique<typename Curve::Format>(
          FieldShape(Fp::kModulus, 1, kDegree));
    }
  };

  template <typename C = Cyclotomic<Tower>>
  static Fp12 FinalExponentiation(const Fp12& f) {
    return SexticTorus<Tower>::FromValue(
        Curve::HardPart(C::FromMillerValue(f)).ToTower());
  }

  static Fp12 LoneFinalExponentiation(const Fp12& f) {
    return FinalExponentiation<SpreadCyclotomic<Tower>>(f);
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_PAIRING_H_
