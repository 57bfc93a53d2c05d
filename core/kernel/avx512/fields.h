// The fields of the `avx512` kernel, on AVX-512. Include between
// PAIRINGD_BEGIN_AVX512 and PAIRINGD_END_AVX512.

#ifndef PAIRINGD_CORE_KERNEL_AVX512_FIELDS_H_
#define PAIRINGD_CORE_KERNEL_AVX512_FIELDS_H_

#include "core/base/big_uint.h"
#include "core/kernel/avx512/binary_limbs.h"
#include "core/kernel/avx512/prime_field.h"
#include "core/kernel/avx512/ternary_field.h"

namespace pairingd::core {

struct Avx512Fields {
  template <const BigUint& kPrime>
  using Prime = Avx512PrimeField<kPrime>;
  template <typename Modulus>
  using Ternary = Avx512TernaryField<Modulus>;
  using BinaryLimbs = Avx512BinaryLimbs;
};

// The same arithmetic with the overflow proof of core/algebra/growth.h.
struct Avx512TrackedFields {
  template <const BigUint& kPrime>
  using Prime = Avx512PrimeField<kPrime, /*kTracked=*/true>;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX512_FIELDS_H_
