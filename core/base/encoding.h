// The byte forms of group elements, and what a decoder can say of a string.
// docs/wire-format.md defines each form.

#ifndef PAIRINGD_CORE_BASE_ENCODING_H_
#define PAIRINGD_CORE_BASE_ENCODING_H_

#include <cstddef>

namespace pairingd::core {

enum class Encoding {
  // Points.
  kCompressed,
  kUncompressed,
  kEip2537,
  kArkworksCompressed,
  kArkworksUncompressed,
  // Pairing values.
  kFull,
  kT2,
  kT6,
  kGnark,
  kBlst,
  kArkworks,
  kRfc6508,
  kSm9,
};

struct EncodingSize {
  Encoding encoding;
  // Of any element but the identity, which is shorter in some point encodings.
  size_t bytes;
};

enum class Verdict {
  kOk,
  kWrongLength,
  // A bad prefix, flag or padding, or a coefficient outside its field.
  kMalformed,
  // Points only.
  kNotOnCurve,
  // The order does not divide r.
  kNotInSubgroup,
  // Scalars only: not below r.
  kNotReduced,
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_ENCODING_H_
