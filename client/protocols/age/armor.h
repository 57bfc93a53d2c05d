// age's ASCII armor: the strict PEM of RFC 7468, in constant memory.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_AGE_ARMOR_H_
#define PAIRINGD_CLIENT_PROTOCOLS_AGE_ARMOR_H_

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "client/protocols/age/reader.h"
#include "client/protocols/payload.h"

namespace pairingd::protocols::age {

// Gives `file` the armor of all that `write` writes.
absl::Status WriteArmored(Sink file,
                          absl::FunctionRef<absl::Status(Sink)> write);

// Gives `read` the bytes inside the armor of `file`. Armor is a text file, so
// it may have a byte-order mark, CRLF, and white space before and after it.
// Any other departure from what WriteArmored writes is refused.
absl::Status ReadArmored(Reader& file,
                         absl::FunctionRef<absl::Status(Reader&)> read);

}  // namespace pairingd::protocols::age

#endif  // PAIRINGD_CLIENT_PROTOCOLS_AGE_ARMOR_H_
