// Between points' bytes and their coordinates, a lane for each.

#ifndef PAIRINGD_CORE_CURVE_POINT_CODEC_H_
#define PAIRINGD_CORE_CURVE_POINT_CODEC_H_

#include <array>
#include <cstdint>

#include "core/algebra/field.h"
#include "core/base/encoding.h"
#include "core/base/mask.h"
#include "core/curve/format/point_format.h"

namespace pairingd::core {

// `G` is a Weierstrass curve whose `G::Contains(p)` tells, of a point on it,
// whether the order divides r.
template <typename G>
class PointCodec {
  using F = typename G::Coordinate;
  using Affine = typename G::Affine;

 public:
  using Points = std::array<PointBytes, F::kLanes>;

  struct Decoded {
    // Of a lane that its format accepted.
    Verdict VerdictOf(int lane) const {
      if (!canonical.Declassify(lane)) return Verdict::kMalformed;
      if (!on_curve.Declassify(lane)) return Verdict::kNotOnCurve;
      return in_subgroup.Declassify(lane) ? Verdict::kOk
                                          : Verdict::kNotInSubgroup;
    }

    Affine point;
    Mask canonical, on_curve, in_subgroup;
  };

  // Recovers and checks the points. Overwrites their y.
  static Decoded Decode(const PointFormat& format, Points& points) {
    Decoded decoded = DecodeUnchecked(format, points);
    decoded.in_subgroup = decoded.point.identity | G::Contains(decoded.point);
    return decoded;
  }

  // The same without the membership test: `in_subgroup` is false.
  static Decoded DecodeUnchecked(const PointFormat& format, Points& points) {
    Decoded decoded;
    Affine& p = decoded.point;
    decoded.canonical = F::FromBytes(In(points, &PointBytes::x), &p.x) &
                        F::FromBytes(In(points, &PointBytes::y), &p.y);
    Mask identity, compressed;
    for (int lane = 0; lane < F::kLanes; ++lane) {
      identity |= Mask::InLane(lane, points[lane].identity);
      compressed |= Mask::InLane(lane, points[lane].compressed);
    }
    // Which lanes are compressed is public: the request names the encoding.
    if (compressed.bits() != 0) {
      const Affine lifted = G::Lift(p.x);
      lifted.y.ToBytes(Out(points, &PointBytes::y));
      Mask wrong_sign;
      for (int lane = 0; lane < F::kLanes; ++lane) {
        wrong_sign |=
            Mask::InLane(lane, format.Sign(points[lane]) ^ points[lane].sign);
      }
      p = G::Select(compressed, G::Negate(lifted, wrong_sign), p);
    }
    p.identity = identity;
    decoded.on_curve = G::IsOnCurve(p);
    return decoded;
  }

  static Points Encode(const Affine& p) {
    Points points;
    p.x.ToBytes(Out(points, &PointBytes::x));
    p.y.ToBytes(Out(points, &PointBytes::y));
    for (int lane = 0; lane < F::kLanes; ++lane) {
      points[lane].identity = p.identity.Declassify(lane);
    }
    return points;
  }

 private:
  using Member = std::array<uint8_t, PointBytes::kMaxBytes> PointBytes::*;

  static BytesIn<F> In(const Points& points, Member member) {
    BytesIn<F> in;
    for (int i = 0; i < F::kLanes; ++i) in.lane[i] = (points[i].*member).data();
    return in;
  }
  static BytesOut<F> Out(Points& points, Member member) {
    BytesOut<F> out;
    for (int i = 0; i < F::kLanes; ++i) {
      out.lane[i] = (points[i].*member).data();
    }
    return out;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_POINT_CODEC_H_
