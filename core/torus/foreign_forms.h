// Other software's orders of the twelve coefficients of a value in F_p^12.

#ifndef PAIRINGD_CORE_TORUS_FOREIGN_FORMS_H_
#define PAIRINGD_CORE_TORUS_FOREIGN_FORMS_H_

#include <cstdint>
#include <span>

#include "core/base/encoding.h"

namespace pairingd::core {

// kFull for an encoding that rearranges FULL, and otherwise `encoding` itself.
Encoding UnderlyingForm(Encoding encoding);

// Rearranges the bytes of `encoding` into its underlying form, and back. Both
// spans have the encoding's length, and do not overlap.
void ToUnderlyingForm(Encoding encoding, std::span<const uint8_t> in,
                      std::span<uint8_t> out);
void FromUnderlyingForm(Encoding encoding, std::span<const uint8_t> in,
                        std::span<uint8_t> out);

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_TORUS_FOREIGN_FORMS_H_
