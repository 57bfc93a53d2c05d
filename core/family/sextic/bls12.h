// BLS12-381, over any kernel of its base field.

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_BLS12_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_BLS12_H_

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/mask.h"
#include "core/curve/format/standard_formats.h"
#include "core/curve/hash/sswu.h"
#include "core/family/sextic/curves.h"
#include "core/family/sextic/cyclotomic.h"
#include "core/family/sextic/optimal_ate.h"
#include "core/family/sextic/spread.h"
#include "core/family/sextic/spread_cyclotomic.h"
#include "core/family/sextic/torus.h"
#include "core/family/sextic/tower.h"
#include "core/group/group_law.h"
#include "core/group/recoder.h"
#include "core/suite/parameters/bls12_381.h"

namespace pairingd::core {

struct Bls12381Params {
  static constexpr BigUint kX = -BigUint(0xd201000000010000);
  static constexpr int kXi = 1;
  static constexpr int kB = 4;
  static constexpr bool kMultiplicativeTwist = true;
  // The cube root of unity with which G1's endomorphism multiplies by -x^2.
  static constexpr BigUint kBeta = BigUint::FromHex(
      "5f19672fdf76ce51ba69c6076a0f77eaddb3a93be6f89688de17d813620a0002"
      "2e01fffffffefffe");
  static constexpr BigUint kLoop = kX;
  static constexpr bool kFrobeniusLines = false;
};

template <Field Fp>
struct Bls12381
    : OptimalAte<SexticTower<Fp, Bls12381Params::kXi>, Bls12381Params> {
  using Params = Bls12381Params;
  using Tower = SexticTower<Fp, Params::kXi>;
  using Fp2 = typename Tower::Fp2;
  using Fp12 = typename Tower::Fp12;

  static constexpr BigUint kX = Params::kX;
  static constexpr BigUint kOrder = kX * kX * (kX * kX - 1) + 1;

  // G2 and Gt are what x - psi kills, on the twist and in the cyclotomic group
  // (Scott, "A note on group membership tests for G1, G2 and GT on BLS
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

  // A group of points over `kDegree` coefficients.
  template <typename Law, int kDegree>
  struct ZcashGroup : Law {
    static std::unique_ptr<PointFormat> Format() {
      return std::make_unique<ZcashFormat>(
          FieldShape(Fp::kModulus, 1, kDegree));
    }
  };

  struct G1 : ZcashGroup<SexticCurve<Tower, Params>, 1> {
    static constexpr std::string_view kGenerator =
        "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac58"
        "6c55e83ff97a1aeffb3af00adb22c6bb";

    // G1 is what x^2 + psi kills.
    static Split ScalarSplit() {
      return Split::FromRelation(-(kX * kX), {kX * kX, 1}, {-1, -1});
    }
    static Mask Contains(const AffinePoint<Fp>& p) {
      return G1::IsIdentity(
          G1::Add(PublicMultiple<G1, kX>(PublicMultiple<G1, kX>(p)),
                  G1::Endomorphism(p)));
    }

    // By 1 - x.
    static AffinePoint<Fp> ClearCofactor(const ProjectivePoint<Fp>& p) {
      return Normalize<G1>(G1::Add(p, G1::Negate(PublicMultiple<G1, kX>(p))));
    }
    static AffinePoint<Fp> Hash(const PointFormat& format,
                                std::span<const HashInput> inputs) {
      return ClearCofactor(
          Sswu<G1, Fp, Bls12381G1Isogeny>::Hash(format, inputs));
    }
  };

  struct G2 : ZcashGroup<FrobeniusGroup<SexticTwist<Tower, Params>>, 2> {
    static constexpr std::string_view kGenerator =
        "93e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049"
        "334cf11213945d57e5ac7d055d042b7e024aa2b2f08f0a91260805272dc51051"
        "c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8";

    // By (x - 1)(x + psi) + 2 psi^2 - 1 (Budroni and Pintore, 2017).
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
          Sswu<G2, Fp, Bls12381G2Isogeny>::Hash(format, inputs));
    }
  };
  using LinesGroup = G2;

  struct Gt : FrobeniusGroup<SexticTorus<Tower>> {
    static constexpr std::array kEncodings = {
        Encoding::kT6,    Encoding::kFull, Encoding::kT2,
        Encoding::kGnark, Encoding::kBlst, Encoding::kArkworks};
  };

  // The power 3 (p^12 - 1) / r, as other libraries take it. Its hard part is
  // (x - 1)^2 (x + p) (x^2 + p^2 - 1) + 3 (Hayashida, Hayasaka and Teruya,
  // 2020).
  template <typename C = Cyclotomic<Tower>>
  static Fp12 FinalExponentiation(const Fp12& f) {
    const auto times_x = [](const typename C::Projective& g) {
      return C::template SparsePower<kX>(g);
    };
    const auto m = C::FromMillerValue(f);
    auto g = C::Add(times_x(m), C::Negate(m));
    g = C::Add(times_x(g), C::Negate(g));
    g = C::Add(times_x(g), C::Frobenius(g));
    g = C::Add(times_x(times_x(g)),
               C::Add(C::Frobenius(C::Frobenius(g)), C::Negate(g)));
    return Gt::FromValue(C::ToValue(C::Add(g, C::Add(C::Double(m), m))));
  }

  static Fp12 LoneFinalExponentiation(const Fp12& f)
    requires Spreadable<Fp>
  {
    return FinalExponentiation<SpreadCyclotomic<Tower>>(f);
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_BLS12_H_
