// The supersingular suites in characteristic 3, over any kernel of their field.

#ifndef PAIRINGD_CORE_FAMILY_TERNARY_SS3_H_
#define PAIRINGD_CORE_FAMILY_TERNARY_SS3_H_

#include <array>
#include <memory>
#include <span>
#include <string_view>

#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/naf.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_input.h"
#include "core/curve/hash/try_and_increment.h"
#include "core/family/ternary/curve.h"
#include "core/family/ternary/eta.h"
#include "core/family/ternary/subgroup.h"
#include "core/family/ternary/torus.h"
#include "core/family/ternary/tower.h"
#include "core/group/group_law.h"

namespace pairingd::core {

// `Params` is a block like core/suite/parameters/ss3_97.h, and `FieldOf` a
// kernel's field. There are no Lines: they would save only four cubings in a
// step.
template <typename Params, template <typename> typename FieldOf>
struct Ss3
    : TernaryEta<TernaryTower<FieldOf<typename Params::Modulus>, Params::kB>> {
  using Tower = TernaryTower<FieldOf<typename Params::Modulus>, Params::kB>;

  struct G1 : TernarySubgroup<TernaryCurve<Tower>, Tower, Params> {
    static constexpr std::string_view kGenerator = Params::kGenerator;
    static constexpr bool kHashesInVariableTime = true;

    static std::unique_ptr<PointFormat> Format() {
      return std::make_unique<PrefixFormat>(FieldShape(3, Tower::kM));
    }

    static typename G1::Affine Hash(const PointFormat& format,
                                    std::span<const HashInput> inputs) {
      const auto p = TryAndIncrementVartime<G1>(format, inputs);
      if constexpr (Params::kCofactor == 1) {
        return p;
      } else {
        static constexpr BigUint kCofactor = Params::kCofactor;
        return Normalize<G1>(PublicMultiple<G1, kCofactor>(p));
      }
    }
  };
  using G2 = G1;
  using LinesGroup = void;
  static constexpr bool kHasLonePaths = false;

  struct Gt : TernarySubgroup<TernaryTorus<Tower>, Tower, Params> {
    static constexpr std::array kEncodings = {Encoding::kT6, Encoding::kFull,
                                              Encoding::kT2};
  };

  static constexpr BigUint kOrder = G1::kOrder;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TERNARY_SS3_H_
