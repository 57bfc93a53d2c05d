// F_3^m on AVX-512, by whichever representation is the faster for m.
//
// Include this between PAIRINGD_BEGIN_AVX512 and PAIRINGD_END_AVX512.

#ifndef PAIRINGD_CORE_KERNEL_AVX512_TERNARY_FIELD_H_
#define PAIRINGD_CORE_KERNEL_AVX512_TERNARY_FIELD_H_

#include <type_traits>

#include "core/algebra/ternary_field.h"
#include "core/algebra/ternary_planes.h"
#include "core/kernel/avx512/ternary_comb.h"
#include "core/kernel/avx512/ternary_kronecker.h"

namespace pairingd::core {

template <typename Modulus>
using Avx512TernaryField = TernaryField<std::conditional_t<
    Modulus::kDegree <= kAvx512KroneckerTrits, Avx512TernaryKronecker<Modulus>,
    TernaryPlanes<Modulus, Avx512Plane<Modulus::kDegree>>>>;

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX512_TERNARY_FIELD_H_
