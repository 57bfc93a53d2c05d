#include "client/cli/protocols/bls_operands.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/cli/protocols/invocation.h"
#include "client/cli/toolkit/input.h"
#include "client/protocols/bls.h"
#include "client/protocols/bls_records.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/remote_suite.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli::schemes {
namespace {

using protocols::Bls;
using protocols::BlsKind;
using protocols::BlsOptions;
using protocols::BlsRecord;
using protocols::RemoteSuite;
using protocols::Secret;

// A key, a signature or a proof.
struct GivenPoint {
  BlsKind kind;
  // What the user and the library call it.
  std::string option;
  std::string operand;
  std::string bytes;
  v1::PointEncoding encoding = v1::POINT_ENCODING_UNSPECIFIED;
  // Unspecified until it is known.
  v1::Group group = v1::GROUP_UNSPECIFIED;
};

// Reads a record, which names its suite, or a bare operand, which is taken to
// be for the suite that the other operands name.
absl::StatusOr<BlsRecord> Decode(const absl::StatusOr<Operand>& operand,
                                 std::string_view option, BlsKind kind,
                                 Invocation& invocation) {
  RETURN_IF_ERROR(operand.status());
  if (!operand->is_record()) {
    ASSIGN_OR_RETURN(
        Secret bytes,
        kind == BlsKind::kSecretKey
            ? operand->SecretKey(invocation)
            : operand->Point(invocation, v1::POINT_ENCODING_UNCOMPRESSED));
    return BlsRecord{.bytes = std::move(bytes)};
  }
  ASSIGN_OR_RETURN(BlsRecord record, operand->Parse([&](std::string_view text) {
    return ParseBlsRecord(kind, text);
  }));
  RETURN_IF_ERROR(invocation.UseSuite(option, record.suite));
  return record;
}

// Appends the operands of the option --`name`, which the library calls `name`s.
absl::Status ReadPoints(const std::string& name,
                        const std::vector<std::string>& words, BlsKind kind,
                        Invocation& invocation,
                        std::vector<GivenPoint>& points) {
  invocation.Blame(name + "s", "--" + name);
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string option = Nth("--" + name, i, words.size());
    const std::string operand = absl::StrCat(name, "s[", i, "]");
    invocation.Blame(operand, option);
    ASSIGN_OR_RETURN(const BlsRecord record,
                     Decode(Operand::FromFileOrText(option, words[i]), option,
                            kind, invocation));
    points.push_back({kind, option, operand, std::string(record.bytes.view())});
  }
  return absl::OkStatus();
}

// Whether a point's first byte marks it as compressed.
bool LooksCompressed(std::string_view suite, std::string_view point) {
  if (suite == "bn254" || point.empty()) return false;
  return suite.starts_with("bls12-") ? (point[0] & 0x80) != 0 : point[0] != 4;
}

// Sets a point's group and encoding, if it has any known form. Its length is
// not enough, since G1's uncompressed points may be as long as G2's compressed.
void TellForm(const v1::Suite& suite, GivenPoint& point) {
  const bool compressed = LooksCompressed(suite.name(), point.bytes);
  for (const v1::PointEncodingSize& form : suite.point_encodings()) {
    // These are as long as the suite's own.
    if (form.encoding() == v1::POINT_ENCODING_ARKWORKS_COMPRESSED ||
        form.encoding() == v1::POINT_ENCODING_ARKWORKS_UNCOMPRESSED) {
      continue;
    }
    if (compressed != (form.encoding() == v1::POINT_ENCODING_COMPRESSED)) {
      continue;
    }
    const bool g1 = point.bytes.size() == form.g1_size_bytes();
    if (g1 || point.bytes.size() == form.g2_size_bytes()) {
      point.group = g1 ? v1::GROUP_G1 : v1::GROUP_G2;
      point.encoding = form.encoding();
    }
  }
}

// The group of signatures on which `chosen` and all the points agree.
absl::StatusOr<v1::Group> SignatureGroup(const std::vector<GivenPoint>& points,
                                         v1::Group chosen) {
  std::string_view chooser = "--signature_group";
  for (const GivenPoint& point : points) {
    if (point.group == v1::GROUP_UNSPECIFIED) continue;
    const bool is_key = point.kind == BlsKind::kPublicKey;
    const v1::Group implied =
        is_key ? protocols::OtherGroup(point.group) : point.group;
    if (chosen == v1::GROUP_UNSPECIFIED) {
      chosen = implied;
      chooser = point.option;
    }
    if (implied == chosen) continue;
    return BadOperand(
        point.option,
        absl::StrCat("has the form of a point of G", point.group, ", but ",
                     chooser, " puts ", is_key ? "keys" : "signatures", " in G",
                     protocols::OtherGroup(point.group)));
  }
  return chosen;
}

// Rewrites each point in the default encoding, which is the one that proofs and
// the scheme aug sign.
absl::Status Convert(const RemoteSuite& suite,
                     std::vector<GivenPoint>& points) {
  std::vector<GivenPoint*> others;
  std::vector<protocols::Sum> sums;
  for (GivenPoint& point : points) {
    if (point.group == v1::GROUP_UNSPECIFIED ||
        point.bytes.size() == suite.PointBytes(point.group)) {
      continue;
    }
    others.push_back(&point);
    sums.push_back({.group = point.group,
                    .terms = {{{protocols::Point::Kind::kOneOff, point.operand,
                                point.bytes, point.encoding}}},
                    .allow_identity = true,
                    .public_operands = true});
  }
  const std::vector<absl::StatusOr<Secret>> results = suite.MultiplyEach(sums);
  for (size_t i = 0; i < results.size(); ++i) {
    RETURN_IF_ERROR(results[i].status());
    others[i]->bytes = results[i]->view();
  }
  return absl::OkStatus();
}

std::vector<std::string> BytesOf(const std::vector<GivenPoint>& points,
                                 BlsKind kind) {
  std::vector<std::string> list;
  for (const GivenPoint& point : points) {
    if (point.kind == kind) list.push_back(point.bytes);
  }
  return list;
}

}  // namespace

absl::StatusOr<BlsOptions> ReadBlsOptions(const BlsWords& words,
                                          BlsOptions options) {
  if (words.scheme.has_value()) {
    const auto& names = protocols::kBlsSchemeNames;
    ASSIGN_OR_RETURN(const int index, Choose("--scheme", *words.scheme,
                                             {names.begin(), names.end()}));
    options.scheme = static_cast<protocols::BlsScheme>(index);
  }
  if (words.signature_group.has_value()) {
    ASSIGN_OR_RETURN(
        const int index,
        Choose("--signature_group", *words.signature_group, {"g1", "g2"}));
    options.signature_group = index == 0 ? v1::GROUP_G1 : v1::GROUP_G2;
  }
  return options;
}

absl::StatusOr<BlsSigner> OpenBlsSigner(const BlsWords& words,
                                        Invocation& invocation) {
  constexpr char kOption[] = "--secret_key";
  ASSIGN_OR_RETURN(BlsRecord key,
                   Decode(Operand::FromFile(kOption, words.secret_key), kOption,
                          BlsKind::kSecretKey, invocation));
  ASSIGN_OR_RETURN(const BlsOptions options,
                   ReadBlsOptions(words, key.options.value_or(BlsOptions())));
  ASSIGN_OR_RETURN(const RemoteSuite suite, invocation.OpenSuite());
  return BlsSigner{Bls(suite, options), std::move(key.bytes)};
}

absl::StatusOr<BlsPoints> OpenBlsPoints(const BlsWords& words,
                                        Invocation& invocation) {
  ASSIGN_OR_RETURN(BlsOptions options, ReadBlsOptions(words));
  std::vector<GivenPoint> points;
  RETURN_IF_ERROR(ReadPoints("public_key", words.public_key,
                             BlsKind::kPublicKey, invocation, points));
  RETURN_IF_ERROR(ReadPoints("signature", words.signature, BlsKind::kSignature,
                             invocation, points));
  RETURN_IF_ERROR(
      ReadPoints("proof", words.proof, BlsKind::kProof, invocation, points));
  ASSIGN_OR_RETURN(const RemoteSuite suite, invocation.OpenSuite());
  for (GivenPoint& point : points) TellForm(suite.listing(), point);
  if (!suite.listing().symmetric()) {
    ASSIGN_OR_RETURN(options.signature_group,
                     SignatureGroup(points, options.signature_group));
  }
  RETURN_IF_ERROR(Convert(suite, points));
  return BlsPoints{Bls(suite, options), BytesOf(points, BlsKind::kPublicKey),
                   BytesOf(points, BlsKind::kSignature),
                   BytesOf(points, BlsKind::kProof)};
}

}  // namespace pairingd::cli::schemes
