#include "client/protocols/bls_records.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/protocols/bls.h"
#include "client/protocols/local/digits.h"
#include "client/protocols/local/record.h"
#include "client/protocols/local/secret.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {
namespace {

constexpr int kColonsWithOneField = 5;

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

absl::StatusOr<BlsOptions> ParseOptions(std::string_view scheme,
                                        std::string_view group) {
  const auto* const name = std::ranges::find(kBlsSchemeNames, scheme);
  if (name == kBlsSchemeNames.end() || (group != "g1" && group != "g2")) {
    return absl::InvalidArgumentError("names an unknown scheme or group");
  }
  return BlsOptions{static_cast<BlsScheme>(name - kBlsSchemeNames.begin()),
                    group == "g2" ? v1::GROUP_G2 : v1::GROUP_G1};
}

}  // namespace

Secret FormatBlsRecord(BlsKind kind, std::string_view suite,
                       std::string_view bytes,
                       const std::optional<BlsOptions>& options) {
  Record record = {std::string(suite), {ToHex(bytes)}};
  if (options.has_value()) {
    record.fields.emplace_back(SchemeName(options->scheme));
    record.fields.emplace_back(options->signature_group == v1::GROUP_G2 ? "g2"
                                                                        : "g1");
  }
  return FormatRecord(Name(kind), record);
}

absl::StatusOr<BlsRecord> ParseBlsRecord(BlsKind kind, std::string_view text) {
  const bool has_options = kind == BlsKind::kSecretKey &&
                           std::ranges::count(text, ':') > kColonsWithOneField;
  ASSIGN_OR_RETURN(Record record,
                   ParseRecord(text, Name(kind), has_options ? 3 : 1));
  BlsRecord parsed = {.suite = std::move(record.suite)};
  ASSIGN_OR_RETURN(parsed.bytes, ParseHexField(record.fields[0].view()));
  if (has_options) {
    ASSIGN_OR_RETURN(parsed.options, ParseOptions(record.fields[1].view(),
                                                  record.fields[2].view()));
  }
  return parsed;
}

}  // namespace pairingd::protocols
