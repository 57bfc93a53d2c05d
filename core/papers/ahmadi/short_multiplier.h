// Multipliers of twice the security level in place of the length of the group's
// order (Ahmadi, Hankerson and Menezes, section 5.3). As the paper warns, the
// security proofs of Boneh-Franklin and Sakai-Kasahara do not cover them.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_SHORT_MULTIPLIER_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_SHORT_MULTIPLIER_H_

#include <string_view>

#include "absl/log/absl_check.h"
#include "core/base/big_uint.h"

namespace pairingd::core::ahm {

inline constexpr int kShortMultiplierBits = 256;

// The multiplier from 1 to 2^256 - 1 that 32 random bytes stand for.
inline BigUint ShortMultiplierVartime(std::string_view random) {
  ABSL_CHECK_EQ(8 * random.size(), kShortMultiplierBits);
  const BigUint k = BigUint::FromBytes(random);
  return k == 0 ? 1 : k;
}

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_SHORT_MULTIPLIER_H_
