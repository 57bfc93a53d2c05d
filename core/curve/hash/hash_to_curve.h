// What RFC 9380's maps share, for a curve over F_p or its quadratic extension.
// It all takes constant time.

#ifndef PAIRINGD_CORE_CURVE_HASH_HASH_TO_CURVE_H_
#define PAIRINGD_CORE_CURVE_HASH_HASH_TO_CURVE_H_

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>

#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/prime_field.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_input.h"
#include "core/curve/point_codec.h"

namespace pairingd::core {

// `G` is the curve. `Self::Map(format, u)` takes a field element to its Affine.
template <typename Self, typename G, Field Fp>
class HashToCurve {
  using F = typename G::Coordinate;
  using Codec = PointCodec<G>;

 public:
  // Section 3's hash_to_curve of each input, in its lane, except for the last
  // step, which clears the cofactor.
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
      static const F kShift = Embed({BigUint(1) << (8 * kHalfBytes)});
      const auto half = Codec::DecodeUnchecked(format, points).point;
      return Self::Map(format, Carry(half.x * kShift + half.y));
    };
    return G::Add(G::ToProjective(map(halves[0])), map(halves[1]));
  }

 protected:
  static F Embed(const Fp2Constant& a) {
    if constexpr (kDegree == 1) {
      return FromInteger<Fp>(a.c0);
    } else {
      return {FromInteger<Fp>(a.c0), FromInteger<Fp>(a.c1)};
    }
  }

  // Section 4.1's sgn0. That is PointFormat's own sign, which a format may
  // override with another.
  static Mask Sign(const PointFormat& format, const F& a) {
    const typename Codec::Points points = Codec::Encode({a, a, Mask::None()});
    Mask sign;
    for (int lane = 0; lane < F::kLanes; ++lane) {
      sign |= Mask::InLane(lane, format.PointFormat::Sign(points[lane]));
    }
    return sign;
  }

 private:
  static constexpr int kDegree = F::kBytes / Fp::kBytes;
  static constexpr int kHalfBytes = (Fp::kModulus.BitLength() + 128 + 15) / 16;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_HASH_HASH_TO_CURVE_H_
