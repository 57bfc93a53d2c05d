// The fields of the `portable` kernel, in plain C++, for any processor.

#ifndef PAIRINGD_CORE_KERNEL_PORTABLE_FIELDS_H_
#define PAIRINGD_CORE_KERNEL_PORTABLE_FIELDS_H_

#include "core/base/big_uint.h"
#include "core/kernel/portable/binary_limbs.h"
#include "core/kernel/portable/prime_field.h"
#include "core/kernel/portable/ternary_field.h"

namespace pairingd::core {

struct PortableFields {
  template <const BigUint& kPrime>
  using Prime = PortablePrimeField<kPrime>;
  template <typename Modulus>
  using Ternary = PortableTernaryField<Modulus>;
  using BinaryLimbs = PortableBinaryLimbs;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_PORTABLE_FIELDS_H_
