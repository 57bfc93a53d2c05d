// The suite on Cesena's trace-zero variety over F_q, q = 2^m, with embedding
// degree 12.

#ifndef PAIRINGD_CORE_FAMILY_BINARY_TZ2_H_
#define PAIRINGD_CORE_FAMILY_BINARY_TZ2_H_

#include <array>
#include <memory>
#include <span>
#include <string_view>

#include "core/algebra/binary_field.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/mask.h"
#include "core/curve/format/point_format.h"
#include "core/curve/format/trace_zero_format.h"
#include "core/curve/hash/hash_input.h"
#include "core/curve/hash/try_and_increment.h"
#include "core/family/binary/curve.h"
#include "core/family/binary/eta_t.h"
#include "core/family/binary/tower.h"
#include "core/family/binary/trace_zero.h"
#include "core/family/binary/trace_zero_torus.h"
#include "core/group/group_law.h"
#include "core/group/recoder.h"

namespace pairingd::core {

// `Params` is a block like core/suite/parameters/tz2_103.h.
template <typename Params, typename Limbs>
struct Tz2 {
  static constexpr int kM = Params::kM;
  static_assert(kM % 24 == 7, "or σ and the number of points differ");

  using Fq = BinaryField<Limbs, kM, Params::kJ>;
  using Fq3 = BinaryCubic<Fq>;
  using Point = AffinePoint<Fq3>;
  using EtaT = BinaryEtaT<Fq3>;

  static constexpr BigUint kQ = BigUint(1) << kM;
  static constexpr BigUint kA = Params::kA;
  static constexpr BigUint kB = Params::kB;
  static constexpr BigUint kOrder = kA * kA - kA * kB + kB * kB;

  // A group whose `Endomorphism` multiplies by -q², a cube root of 1 modulo r
  // (Cesena, Lemma 1).
  template <typename Law>
  struct SplitGroup : Law {
    static constexpr int kParts = 2;
    static constexpr int kWindowBase = 16;
    static constexpr int kTableBase = 32;

    static Split ScalarSplit() {
      return Split::FromRelation(-(kQ * kQ), {kA, kB}, {-1, -1});
    }
    // Exact for an element of the variety or of the torus T6.
    static Mask Contains(const typename Law::Affine& p) {
      return Law::IsIdentity(
          Law::Add(PublicMultiple<Law, kA>(p),
                   PublicMultiple<Law, kB>(Law::Endomorphism(p))));
    }
  };

  struct G1 : SplitGroup<TraceZeroVariety<Fq>> {
    static constexpr std::string_view kGenerator = Params::kGenerator;
    static constexpr bool kHashesInVariableTime = true;
    static std::unique_ptr<PointFormat> Format() {
      return std::make_unique<TraceZeroFormat>(kM);
    }

    static Mask Contains(const Point& p) {
      return G1::HasTraceZero(p) &
             SplitGroup<TraceZeroVariety<Fq>>::Contains(p);
    }

    // As in Cesena's Example 1: for any P of the curve, P - σ(P) has trace
    // zero.
    static Point Hash(const PointFormat& format,
                      std::span<const HashInput> inputs) {
      const Point p =
          TryAndIncrementVartime<typename G1::WholeCurve>(format, inputs);
      return Normalize<G1>(PublicMultiple<G1, Params::kCofactor>(G1::Add(
          G1::ToProjective(p), G1::Negate(G1::Endomorphism(p), Mask::All()))));
    }
  };
  using G2 = G1;
  using LinesGroup = void;
  static constexpr bool kHasLonePaths = false;

  struct Gt : SplitGroup<TraceZeroTorus<Fq>> {
    static constexpr std::array kEncodings = {Encoding::kT6, Encoding::kFull,
                                              Encoding::kT2};
  };
  using Fq12 = typename Gt::Projective;

  // Cesena's distortion map is that of BinaryEtaT after ι.
  static Fq12 MillerLoop(std::span<const Point> p, std::span<const Point> q) {
    return Gt::FromQuartic(
        EtaT::Product(p, q, [](const Point& a, const Point& b) {
          return EtaT::MillerLoop(a, Rotate(b));
        }));
  }

  static Fq12 FinalExponentiation(const Fq12& f) {
    return EtaT::FinalExponentiation(f);
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_BINARY_TZ2_H_
