// BN254, Ethereum's alt_bn128, over any kernel of its base field.

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_BN_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_BN_H_

#include <array>
#include <memory>
#include <span>
#include <string_view>

#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/mask.h"
#include "core/curve/format/standard_formats.h"
#include "core/curve/hash/svdw.h"
#include "core/family/sextic/curves.h"
#include "core/family/sextic/cyclotomic.h"
#include "core/family/sextic/optimal_ate.h"
#include "core/family/sextic/spread.h"
#include "core/family/sextic/spread_cyclotomic.h"
#include "core/family/sextic/torus.h"
#include "core/family/sextic/tower.h"
#include "core/group/group_law.h"
#include "core/group/recoder.h"

namespace pairingd::core {

struct Bn254Params {
  static constexpr BigUint kX = 0x44e992b44a6909f1;
  static constexpr BigUint kOrder =
      (((36 * kX + 36) * kX + 18) * kX + 6) * kX + 1;
  static constexpr BigUint kPrime = kOrder + 6 * kX * kX;
  static constexpr int kXi = 9;
  static constexpr int kB = 3;
  static constexpr bool kMultiplicativeTwist = false;
  // With this cube root of unity, G1's endomorphism multiplies by kLambda.
  static constexpr BigUint kBeta = ((18 * kX + 18) * kX + 9) * kX + 1;
  static constexpr BigUint kLambda = ((36 * kX + 18) * kX + 6) * kX + 1;
  static constexpr BigUint kLoop = 6 * kX + 2;
  static constexpr bool kFrobeniusLines = true;
};

template <Field Fp>
struct Bn254 : OptimalAte<SexticTower<Fp, Bn254Params::kXi>, Bn254Params> {
  using Params = Bn254Params;
  using Tower = SexticTower<Fp, Params::kXi>;
  using Fp12 = typename Tower::Fp12;

  static constexpr BigUint kX = Params::kX;
  static constexpr BigUint kOrder = Params::kOrder;

  // G2 and Gt are what x + 1 + x psi + x psi^2 - 2 x psi^3 kills, on the twist
  // and in the cyclotomic group (El Housni, Guillevic and Piellard, 2022).
  template <typename Law>
  struct FrobeniusGroup : Law {
    static Split ScalarSplit() {
      return Split::FromRelation(Params::kPrime, {kX + 1, kX, kX, -(2 * kX)},
                                 {-1, 0, 1, 0});
    }
    static Mask Contains(const typename Law::Affine& p) {
      const auto times_x = PublicMultiple<Law, kX>(p);
      auto sum = Law::Negate(Law::Double(times_x));
      for (int i = 0; i < 3; ++i) {
        sum = Law::Add(Law::Endomorphism(sum), times_x);
      }
      return Law::IsIdentity(Law::Add(sum, p));
    }
  };

  struct G1 : SexticCurve<Tower, Params> {
    static constexpr std::string_view kGenerator =
        "0000000000000000000000000000000000000000000000000000000000000001"
        "0000000000000000000000000000000000000000000000000000000000000002";

    static Split ScalarSplit() {
      return Split::FromRelation(Params::kLambda,
                                 {2 * kX + 1, -((6 * kX + 2) * kX)}, {-1, -1});
    }
    // The curve has prime order.
    static Mask Contains(const AffinePoint<Fp>& /*p*/) { return Mask::All(); }

    static std::unique_ptr<PointFormat> Format() {
      return std::make_unique<Eip197Format>(FieldShape(Fp::kModulus, 1));
    }
    static AffinePoint<Fp> Hash(const PointFormat& format,
                                std::span<const HashInput> inputs) {
      return Normalize<G1>(Svdw<G1, Fp>::Hash(format, inputs));
    }
  };

  struct G2 : FrobeniusGroup<SexticTwist<Tower, Params>> {
    static constexpr std::string_view kGenerator =
        "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2"
        "1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed"
        "090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b"
        "12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa";

    static std::unique_ptr<PointFormat> Format() {
      return std::make_unique<Eip197Format>(FieldShape(Fp::kModulus, 1, 2));
    }
    // Clears the cofactor as gnark-crypto does, by x + 3 x psi + x psi^2 +
    // psi^3 (Fuentes-Castaneda, Knapp and Rodriguez-Henriquez, 2011).
    static AffinePoint<typename Tower::Fp2> Hash(
        const PointFormat& format, std::span<const HashInput> inputs) {
      auto sum = Svdw<G2, Fp>::Hash(format, inputs);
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
    static constexpr std::array kEncodings = {Encoding::kT6, Encoding::kFull,
                                              Encoding::kT2, Encoding::kGnark,
                                              Encoding::kArkworks};
  };

  // The power 2 x (6 x^2 + 3 x + 1) (p^12 - 1) / r, as other libraries take it.
  // With l = 12 x^3 + 6 x^2 + 4 x, its hard part is, by the same authors,
  //
  //   (l + 6 x^2 + 2 x + 1) + l p + (l + 2 x) p^2 + (l - 1) p^3.
  template <typename C = Cyclotomic<Tower>>
  static Fp12 FinalExponentiation(const Fp12& f) {
    const auto times_x = [](const typename C::Projective& g) {
      return PublicMultiple<C, kX, /*kWidth=*/4>(g);
    };
    const auto m = C::FromMillerValue(f);
    // Each name is its exponent of m.
    const auto x2 = C::Double(times_x(m));
    const auto x4 = C::Double(x2);
    const auto xx6 = times_x(C::Add(x2, x4));
    const auto l = C::Add(C::Add(times_x(C::Double(xx6)), xx6), x4);
    const auto l_x2 = C::Add(l, x2);
    auto g = C::Add(l, C::Negate(m));
    for (const auto& term : {l_x2, l, C::Add(C::Add(l_x2, xx6), m)}) {
      g = C::Add(C::Frobenius(g), term);
    }
    return Gt::FromValue(C::ToValue(g));
  }

  static Fp12 LoneFinalExponentiation(const Fp12& f)
    requires Spreadable<Fp>
  {
    return FinalExponentiation<SpreadCyclotomic<Tower>>(f);
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_BN_H_
