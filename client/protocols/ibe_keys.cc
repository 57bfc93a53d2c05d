#include "client/protocols/ibe_keys.h"

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/protocols/local/digits.h"
#include "client/protocols/local/record.h"
#include "client/protocols/local/secret.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {
namespace {

constexpr std::string_view kPublicKind = "ibe-public-key";
constexpr std::string_view kMasterKind = "ibe-master-key";
constexpr std::string_view kPrivateKind = "ibe-private-key";

// Every key starts with the fields of the public key.
enum Field { kScheme, kGroup, kDst, kPoint, kPublicFields };

Secret Format(std::string_view kind, const IbePublicKey& key,
              std::initializer_list<std::string_view> rest) {
  Record record = {.suite = key.suite,
                   .fields = {Secret(SchemeName(key.scheme)),
                              Secret(key.group == v1::GROUP_G2 ? "g2" : "g1"),
                              ToHex(key.dst), ToHex(key.point)}};
  for (const std::string_view bytes : rest) {
    record.fields.push_back(ToHex(bytes));
  }
  return FormatRecord(kind, record);
}

struct Parsed {
  IbePublicKey public_key;
  std::vector<Secret> rest;
};

absl::StatusOr<Parsed> Parse(std::string_view text, std::string_view kind,
                             size_t rest) {
  ASSIGN_OR_RETURN(Record record,
                   ParseRecord(text, kind, kPublicFields + rest));
  std::vector<Secret>& fields = record.fields;
  const std::string_view group = fields[kGroup].view();
  const IbeScheme scheme =
      fields[kScheme].view() == SchemeName(IbeScheme::kBonehFranklin)
          ? IbeScheme::kBonehFranklin
          : IbeScheme::kSakaiKasahara;
  if (fields[kScheme].view() != SchemeName(scheme) ||
      (group != "g1" && group != "g2")) {
    return absl::InvalidArgumentError("names an unknown scheme or group");
  }
  for (size_t i = kDst; i < fields.size(); ++i) {
    ASSIGN_OR_RETURN(fields[i], ParseHexField(fields[i].view()));
  }
  return Parsed{
      .public_key = {.suite = std::move(record.suite),
                     .scheme = scheme,
                     .group = group == "g2" ? v1::GROUP_G2 : v1::GROUP_G1,
                     .dst = std::string(fields[kDst].view()),
                     .point = std::string(fields[kPoint].view())},
      .rest = {fields.begin() + kPublicFields, fields.end()}};
}

}  // namespace

std::string_view SchemeName(IbeScheme scheme) {
  return scheme == IbeScheme::kBonehFranklin ? "bf" : "sk";
}

std::string FormatKey(const IbePublicKey& key) {
  return std::string(Format(kPublicKind, key, {}).view());
}

Secret FormatKey(const IbeMasterKey& key) {
  return Format(kMasterKind, key.public_key, {key.scalar.view()});
}

Secret FormatKey(const IbePrivateKey& key) {
  return Format(kPrivateKind, key.public_key, {key.identity, key.point.view()});
}

absl::StatusOr<IbePublicKey> ParseIbePublicKey(std::string_view text) {
  ASSIGN_OR_RETURN(Parsed key, Parse(text, kPublicKind, 0));
  return std::move(key.public_key);
}

absl::StatusOr<IbeMasterKey> ParseIbeMasterKey(std::string_view text) {
  ASSIGN_OR_RETURN(const Parsed key, Parse(text, kMasterKind, 1));
  return IbeMasterKey{key.public_key, key.rest[0]};
}

absl::StatusOr<IbePrivateKey> ParseIbePrivateKey(std::string_view text) {
  ASSIGN_OR_RETURN(const Parsed key, Parse(text, kPrivateKind, 2));
  return IbePrivateKey{key.public_key, std::string(key.rest[0].view()),
                       key.rest[1]};
}

}  // namespace pairingd::protocols
