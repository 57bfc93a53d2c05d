// The parameter blocks of the curves y^2 = x^3 - x + b over F_3^m.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SS3_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SS3_H_

#include "core/algebra/ternary_modulus.h"  // IWYU pragma: export
#include "core/suite/parameters/block.h"   // IWYU pragma: export

namespace pairingd::core {

// The file of each suite defines one. A generator is the cofactor times a point
// of sign 0, the one with the least x that does not give the identity.
// core/family/ternary/subgroup.h explains `kRelation`.
template <int kM>
struct Ss3Params;

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SS3_H_
