// The stored forms of BLS keys, signatures and proofs.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_BLS_RECORDS_H_
#define PAIRINGD_CLIENT_PROTOCOLS_BLS_RECORDS_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/protocols/bls.h"
#include "client/protocols/local/secret.h"

namespace pairingd::protocols {

enum class BlsKind { kSecretKey, kPublicKey, kSignature, kProof };

struct BlsRecord {
  std::string suite;
  // As Bls takes and returns them.
  Secret bytes;
  // What a secret key was made for, if its record says.
  std::optional<BlsOptions> options = {};
};

// One line, as record.h describes. Only a secret key may have `options`, which
// are as Bls::options gives them.
Secret FormatBlsRecord(BlsKind kind, std::string_view suite,
                       std::string_view bytes,
                       const std::optional<BlsOptions>& options = {});

// Returns InvalidArgument with the cause.
absl::StatusOr<BlsRecord> ParseBlsRecord(BlsKind kind, std::string_view text);

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_BLS_RECORDS_H_
