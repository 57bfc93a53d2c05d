// The stored forms of BLS keys, signatures and proofs.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_BLS_RECORDS_H_
#define PAIRINGD_CLIENT_PROTOCOLS_BLS_RECORDS_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/protocols/local/secret.h"

namespace pairingd::protocols {

enum class BlsKind { kSecretKey, kPublicKey, kSignature, kProof };

struct BlsRecord {
  std::string suite;
  // As Bls takes and returns them.
  Secret bytes;
};

// One line, as record.h describes.
Secret FormatBlsRecord(BlsKind kind, std::string_view suite,
                       std::string_view bytes);

// Returns InvalidArgument with the cause.
absl::StatusOr<BlsRecord> ParseBlsRecord(BlsKind kind, std::string_view text);

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_BLS_RECORDS_H_
