// Files in the age v1 format (c2sp.org/age), in constant memory. A file is a
// header, which wraps a random file key for each recipient, and a payload under
// that key. The caller wraps and unwraps; timelock.h does so for drand.
//
// Errors are as refusal.h says, and call the file "ciphertext". Those of a
// Source, a Sink or an Unwrap are passed on.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_AGE_AGE_H_
#define PAIRINGD_CLIENT_PROTOCOLS_AGE_AGE_H_

#include <cstddef>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/protocols/age/header.h"  // IWYU pragma: export
#include "client/protocols/local/secret.h"
#include "client/protocols/payload.h"

namespace pairingd::protocols::age {

inline constexpr size_t kFileKeyBytes = 16;

// The functions that read take either.
enum class Form { kBinary, kArmored };

// `file_key` is random, is for this file alone, and is wrapped in each stanza.
absl::Status Encrypt(const Secret& file_key, std::span<const Stanza> stanzas,
                     Form form, Source message, Sink ciphertext);

// Finds the file key in a header's stanzas.
using Unwrap =
    absl::FunctionRef<absl::StatusOr<Secret>(std::span<const Stanza>)>;

// Gives `message` only authentic chunks, in order. They are the whole message
// only if the result is OK.
absl::Status Decrypt(Unwrap unwrap, Source ciphertext, Sink message);

// Without the file key, nothing shows whether they were altered.
absl::StatusOr<std::vector<Stanza>> ReadStanzas(Source ciphertext);

}  // namespace pairingd::protocols::age

#endif  // PAIRINGD_CLIENT_PROTOCOLS_AGE_AGE_H_
