#include "client/protocols/bls_records.h"

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "client/protocols/local/record.h"
#include "client/protocols/local/secret.h"
#include "client/status_macros.h"

namespace pairingd::protocols {
namespace {

std::string_view Name(BlsKind kind) {
  switch (kind) {
    case BlsKind::kSecretKey:
      return "bls-secret-key";
    case BlsKind::kPublicKey:
      return "bls-public-key";
    case BlsKind::kSignature:
      return "bls-signature";
    case BlsKind::kProof:
      return "bls-proof";
  }
}

}  // namespace

Secret FormatBlsRecord(BlsKind kind, std::string_view suite,
                       std::string_view bytes) {
  return FormatRecord(Name(kind), {std::string(suite), {ToHex(bytes)}});
}

absl::StatusOr<BlsRecord> ParseBlsRecord(BlsKind kind, std::string_view text) {
  ASSIGN_OR_RETURN(Record record, ParseRecord(text, Name(kind), 1));
  ASSIGN_OR_RETURN(Secret bytes, FromHex(record.fields[0].view()));
  return BlsRecord{std::move(record.suite), std::move(bytes)};
}

}  // namespace pairingd::protocols
