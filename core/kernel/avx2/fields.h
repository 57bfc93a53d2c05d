// The fields of the `avx2` kernel, on AVX2. Include between PAIRINGD_BEGIN_AVX2
// and PAIRINGD_END_AVX2.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_FIELDS_H_
#define PAIRINGD_CORE_KERNEL_AVX2_FIELDS_H_

#include "core/kernel/avx2/binary_limbs.h"
#include "core/kernel/avx2/ternary_field.h"

namespace pairingd::core {

struct Avx2Fields {
  template <typename Modulus>
  using Ternary = Avx2TernaryField<Modulus>;
  using BinaryLimbs = Avx2BinaryLimbs;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX2_FIELDS_H_
