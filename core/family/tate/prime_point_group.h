// What the groups of points share on the prime-field suites that have no
// standard of their own.

#ifndef PAIRINGD_CORE_FAMILY_TATE_PRIME_POINT_GROUP_H_
#define PAIRINGD_CORE_FAMILY_TATE_PRIME_POINT_GROUP_H_

#include <memory>
#include <span>

#include "core/base/big_uint.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_input.h"
#include "core/curve/hash/try_and_increment.h"
#include "core/group/group_law.h"

namespace pairingd::core {

// `Law` is a curve over the field of `kPrime`^`kDegree` elements, and has
// `kCofactor` times r points.
template <typename Law, const BigUint& kPrime, int kDegree,
          const BigUint& kCofactor>
struct PrimePointGroup : Law {
  static constexpr bool kHashesInVariableTime = true;

  static std::unique_ptr<PointFormat> Format() {
    return std::make_unique<PrefixFormat>(FieldShape(kPrime, 1, kDegree));
  }

  static typename Law::Affine Hash(const PointFormat& format,
                                   std::span<const HashInput> inputs) {
    return Normalize<Law>(PublicMultiple<Law, kCofactor>(
        TryAndIncrementVartime<Law>(format, inputs)));
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TATE_PRIME_POINT_GROUP_H_
