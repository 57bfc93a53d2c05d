// Where blst serves another kernel's points. A square root or a chain of
// doublings cannot fill lanes, so for one point alone blst's scalar arithmetic
// is nearly twice as fast.

#ifndef PAIRINGD_CORE_SUITE_BLS12_381_BLST_H_
#define PAIRINGD_CORE_SUITE_BLS12_381_BLST_H_

#include <array>
#include <cstddef>
#include <span>

#include "core/base/mask.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_input.h"
#include "core/curve/point_codec.h"
#include "core/kernel/blst/bls12_381.h"
#include "core/kernel/blst/hash.h"
#include "core/kernel/cpu.h"

namespace pairingd::core {

// G::Hash, by blst. Only where CpuRunsBlst().
template <typename G>
typename G::Affine HashWithBlst(const PointFormat& format,
                                std::span<const HashInput> inputs) {
  typename PointCodec<G>::Points points;
  for (size_t i = 0; i < inputs.size(); ++i) {
    HashToBls12381(format, inputs[i], &points[i]);
  }
  return PointCodec<G>::DecodeUnchecked(format, points).point;
}

// `Pairing` is a Bls12381.
template <typename Pairing>
struct BlstForLonePoints : Pairing {
  template <typename G>
  struct Points : G {
    using Codec = PointCodec<Points>;

    static typename G::Affine Hash(const PointFormat& format,
                                   std::span<const HashInput> inputs) {
      return inputs.size() == 1 && CpuRunsBlst()
                 ? HashWithBlst<G>(format, inputs)
                 : G::Hash(format, inputs);
    }

    static auto LoneDecode(
        const PointFormat& format,
        std::array<PointBytes, G::Coordinate::kLanes>& points) {
      if (!CpuRunsBlst()) return Codec::Decode(format, points);
      const Mask in_subgroup = DecompressAndTestWithBlst(format, points[0]);
      typename Codec::Decoded decoded = Codec::DecodeUnchecked(format, points);
      decoded.in_subgroup = in_subgroup;
      return decoded;
    }
  };

  using G1 = Points<typename Pairing::G1>;
  using G2 = Points<typename Pairing::G2>;
  using LinesGroup = G2;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_BLS12_381_BLST_H_
