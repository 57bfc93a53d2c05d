// Hashing to a point, on the suites for which RFC 9380 has no map. The time
// depends on the message.

#ifndef PAIRINGD_CORE_CURVE_HASH_TRY_AND_INCREMENT_H_
#define PAIRINGD_CORE_CURVE_HASH_TRY_AND_INCREMENT_H_

#include <span>
#include <vector>

#include "core/base/mask.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_input.h"
#include "core/curve/point_codec.h"

namespace pairingd::core {

// Hashes each input, in its lane, to the first candidate that is a point of the
// curve `G`. The caller clears the cofactor.
template <typename G>
typename G::Affine TryAndIncrementVartime(const PointFormat& format,
                                          std::span<const HashInput> inputs) {
  std::vector<HashCandidates> candidates;
  candidates.reserve(inputs.size());
  for (const HashInput& input : inputs) {
    candidates.emplace_back(format.field(), input);
  }
  typename PointCodec<G>::Points points;
  typename G::Affine result = {G::Coordinate::Zero(), G::Coordinate::Zero(),
                               Mask::All()};
  for (Mask missing((1 << inputs.size()) - 1); missing.bits() != 0;) {
    for (size_t lane = 0; lane < inputs.size(); ++lane) {
      if (missing.Declassify(lane)) candidates[lane].NextVartime(&points[lane]);
    }
    const auto decoded = PointCodec<G>::DecodeUnchecked(format, points);
    result = G::Select(missing & decoded.on_curve, decoded.point, result);
    missing &= ~decoded.on_curve;
  }
  return result;
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_HASH_TRY_AND_INCREMENT_H_
