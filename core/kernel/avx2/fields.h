// The fields of the `avx2` kernel, on AVX2 and FMA. Include between
// PAIRINGD_BEGIN_AVX2 and PAIRINGD_END_AVX2.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_FIELDS_H_
#define PAIRINGD_CORE_KERNEL_AVX2_FIELDS_H_

#include "core/base/big_uint.h"
#include "core/kernel/avx2/binary_limbs.h"
#include "core/kernel/avx2/prime_field.h"
#include "core/kernel/avx2/ternary_field.h"

namespace pairingd::core {

struct Avx2Fields {
  template <const BigUint& kPrime>
  using Prime = Avx2PrimeField<kPrime>;
  template <typename Modulus>
  using Ternary = Avx2TernaryField<Modulus>;
  using BinaryLimbs = Avx2BinaryLimbs;
};

// The same arithmetic with the overflow proof of core/algebra/growth.h.
struct Avx2TrackedFields {
  template <const BigUint& kPrime>
  using Prime = Avx2PrimeField<kPrime, /*kTracked=*/true>;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX2_FIELDS_H_
