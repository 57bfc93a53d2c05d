// The suites on y² + y = x³ + x over F_q, q = 2^m, with embedding degree 4.

#ifndef PAIRINGD_CORE_FAMILY_BINARY_SS2_H_
#define PAIRINGD_CORE_FAMILY_BINARY_SS2_H_

#include <array>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "core/algebra/binary_field.h"
#include "core/algebra/orbit.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/mask.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_input.h"
#include "core/curve/hash/try_and_increment.h"
#include "core/family/binary/curve.h"
#include "core/family/binary/eta_t.h"
#include "core/family/binary/tower.h"
#include "core/group/group_law.h"
#include "core/group/recoder.h"
#include "core/torus/quotient_group.h"

namespace pairingd::core {

// `Params` is a block like core/suite/parameters/ss2_271.h.
template <typename Params, typename Limbs>
struct Ss2 {
  static constexpr int kM = Params::kM;
  static_assert(kM % 8 == 7, "or the curve has another number of points");

  using Fq = BinaryField<Limbs, kM, Params::kJ>;
  using Fq4 = BinaryQuartic<Fq>;
  using EtaT = BinaryEtaT<Fq>;

  static constexpr BigUint kQ = BigUint(1) << kM;
  static constexpr BigUint kOrder =
      (kQ + (BigUint(1) << EtaT::kSteps) + 1) / Params::kCofactor;

  // A group whose `Endomorphism` multiplies by q, a square root of -1 modulo r.
  template <typename Law>
  struct SplitGroup : Law {
    static constexpr int kParts = 2;
    static constexpr int kWindowBase = kM < 512 ? 16 : 32;
    static constexpr int kTableBase = 32;

    // Cornacchia's algorithm writes r as a² + b², and then a = ±bq modulo r.
    static Split ScalarSplit() {
      BigUint a = kOrder;
      BigUint b = kQ % kOrder;
      while (a * a > kOrder) a = std::exchange(b, a % b);
      if ((a + b * kQ) % kOrder != 0) b = -b;
      return Split::FromRelation(kQ, {a, b}, {-1, 0});
    }
  };

  struct G1 : SplitGroup<BinaryCurve<Fq, 0>> {
    using Affine = AffinePoint<Fq>;
    using Projective = ProjectivePoint<Fq>;

    static constexpr std::string_view kGenerator = Params::kGenerator;
    static constexpr bool kHashesInVariableTime = true;
    static std::unique_ptr<PointFormat> Format() {
      return std::make_unique<PrefixFormat>(FieldShape(2, kM));
    }

    template <typename Point>
    static Point Endomorphism(const Point& p) {
      return Rotate(p, kM);
    }

    // The trace to the five points over F_2 kills just the multiples of 5.
    static Mask Contains(const Affine& p) {
      if constexpr (Params::kCofactor == 5) {
        return G1::IsIdentity(
            SumOrbit<G1>(G1::ToProjective(p), SquareCoordinates<Fq>));
      } else {
        return G1::IsIdentity(PublicMultiple<G1, kOrder>(p));
      }
    }

    static Affine Hash(const PointFormat& format,
                       std::span<const HashInput> inputs) {
      return Normalize<G1>(PublicMultiple<G1, Params::kCofactor>(
          TryAndIncrementVartime<G1>(format, inputs)));
    }
  };
  using G2 = G1;
  using LinesGroup = void;

  struct Gt : SplitGroup<QuotientGroup<Fq4>> {
    using Affine = typename QuotientGroup<Fq4>::Affine;

    static constexpr std::array kEncodings = {Encoding::kT2, Encoding::kFull};

    static Fq4 Endomorphism(const Fq4& h) { return Frobenius(h); }
    static Affine Endomorphism(const Affine& g) {
      return {Frobenius(Fq4{g.a, Fq4::Base::One()})[0], g.identity};
    }

    // The order divides the curve's, and the norm to F_16 is 1.
    static Mask Contains(const Affine& g) {
      if constexpr (Params::kCofactor == 5) {
        const Fq4 h = Gt::ToProjective(g);
        return Gt::IsIdentity(Frobenius(h) * h * SquareTimes(h, EtaT::kSteps)) &
               Gt::IsIdentity(SumOrbit<Gt>(h, SquareCoefficients<Fq4>));
      } else {
        return Gt::IsIdentity(PublicMultiple<Gt, kOrder>(g));
      }
    }
  };

  using Points = std::span<const AffinePoint<Fq>>;

  static Fq4 MillerLoop(Points p, Points q) {
    return EtaT::Product(p, q, EtaT::MillerLoop);
  }
  static Fq4 FinalExponentiation(const Fq4& f) {
    return EtaT::FinalExponentiation(f);
  }

  static constexpr bool kHasLonePaths = Fq::kLanes == 4;

  static Fq4 LoneMillerLoop(Points p, Points q) {
    return EtaT::Product(p, q, EtaT::LoneMillerLoop);
  }
  static Fq4 LoneFinalExponentiation(const Fq4& f) {
    return EtaT::LoneFinalExponentiation(f);
  }

 private:
  // The sum of the m images of `p` under the squaring of F_q.
  template <typename G, typename Element, typename Square>
  static Element SumOrbit(const Element& p, Square square) {
    return FoldOrbit(p, kM, square, [](const Element& a, const Element& b) {
      return G::Add(a, b);
    });
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_BINARY_SS2_H_
