// RFC 9380's hashing by the Shallue-van de Woestijne map (section 6.6.1), to a
// curve y^2 = x^3 + b for which Z = 1 serves. It takes constant time.

#ifndef PAIRINGD_CORE_CURVE_SVDW_H_
#define PAIRINGD_CORE_CURVE_SVDW_H_

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>

#include "core/common/big_uint.h"
#include "core/common/mask.h"
#include "core/common/secret.h"
#include "core/curve/hash_input.h"
#include "core/curve/point_codec.h"
#include "core/curve/point_format.h"
#include "core/field/field.h"
#include "core/field/prime_field.h"

namespace pairingd::core {

// `G` is the curve, over `Fp` or its quadratic extension. A format's Sign must
// be the RFC's sgn0, as PointFormat's own is.
template <typename G, Field Fp>
class Svdw {
  using F = typename G::Coordinate;
  using Affine = typename G::Affine;
  using Codec = PointCodec<G>;

 public:
  // Section 3's hash_to_curve of each input, in its lane, but for the cofactor.
  static typename G::Projective Hash(const PointFormat& format,
                                     std::span<const HashInput> inputs) {
    // Section 5.2's hash_to_field. Each half of a sample is below p.
    typename Codec::Points halves[2];
    for (size_t lane = 0; lane < inputs.size(); ++lane) {
      std::string uniform =
          ExpandMessageXmd(inputs[lane], 2 * kDegree * 2 * kHalfBytes);
      for (int i = 0; i < 2 * kDegree; ++i) {
        PointBytes& half = halves[i / kDegree][lane];
        const int at = (i % kDegree + 1) * Fp::kBytes - kHalfBytes;
        const char* const sample = &uniform[i * 2 * kHalfBytes];
        std::copy_n(sample, kHalfBytes, &half.x[at]);
        std::copy_n(sample + kHalfBytes, kHalfBytes, &half.y[at]);
      }
      Wipe(uniform.data(), uniform.size());
    }
    const auto map = [&](typename Codec::Points& points) {
      static const F kShift = Embed(BigUint(1) << (8 * kHalfBytes));
      const Affine half = Codec::DecodeUnchecked(format, points).point;
      return Map(format, half.x * kShift + half.y);
    };
    return G::Add(G::ToProjective(map(halves[0])), map(halves[1]));
  }

 private:
  static constexpr int kDegree = F::kBytes / Fp::kBytes;
  static constexpr int kHalfBytes = (Fp::kModulus.BitLength() + 128 + 15) / 16;

  static F Embed(const BigUint& value) {
    if constexpr (kDegree == 1) {
      return FromInteger<Fp>(value);
    } else {
      return F::FromBase(FromInteger<Fp>(value));
    }
  }

  static Mask Sign(const PointFormat& format, const F& a) {
    const typename Codec::Points points = Codec::Encode({a, a, Mask::None()});
    Mask sign;
    for (int lane = 0; lane < F::kLanes; ++lane) {
      sign |= Mask::InLane(lane, format.Sign(points[lane]));
    }
    return sign;
  }

  struct Constants {
    explicit Constants(const PointFormat& format)
        : c1(G::RightSide(F::One())),
          c2(-Embed(2).Inverse()),
          c3(SquareRoot(Times<-3>(c1))),
          c4(Times<-4>(c1) * Embed(3).Inverse()) {
      c3 = F::Select(Sign(format, c3), -c3, c3);
    }

    F c1, c2, c3, c4;
  };

  static Affine Map(const PointFormat& format, const F& u) {
    static const Constants kC(format);
    const F scaled = u.Square() * kC.c1;
    const F plus = F::One() + scaled;
    const F minus = F::One() - scaled;
    const F inverse = (plus * minus).Inverse();
    const F offset = u * minus * inverse * kC.c3;
    // One of the three is on the curve; the earliest in the RFC's order wins.
    Affine p = G::Lift((plus.Square() * inverse).Square() * kC.c4 + F::One());
    for (const F& x : {kC.c2 + offset, kC.c2 - offset}) {
      const Affine candidate = G::Lift(x);
      p = G::Select(G::IsOnCurve(candidate), candidate, p);
    }
    return G::Negate(p, Sign(format, u) ^ Sign(format, p.y));
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_SVDW_H_
