#include "client/cli/protocols/bls_operands.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/cli/calls/encodings.h"
#include "client/cli/protocols/invocation.h"
#include "client/cli/toolkit/coordinates.h"
#include "client/cli/toolkit/input.h"
#include "client/errors.h"
#include "client/protocols/bls.h"
#include "client/protocols/bls_records.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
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

constexpr std::string_view kFormHint =
    "; for another library's form, give --point_encoding";

// A key, a signature or a proof.
struct GivenPoint {
  BlsKind kind;
  // What the user and the library call it.
  std::string option;
  std::string operand;
  std::string bytes;
  // Coordinates wait here, since a later operand may name their suite.
  std::optional<Operand> list;
  // Unspecified if the bytes must show their own encoding.
  v1::PointEncoding named = v1::POINT_ENCODING_UNSPECIFIED;
  // Unspecified until they are known.
  v1::PointEncoding encoding = v1::POINT_ENCODING_UNSPECIFIED;
  v1::Group group = v1::GROUP_UNSPECIFIED;
};

// A record names its suite. A bare operand is taken to be for the suite that
// the other operands name.
absl::StatusOr<BlsRecord> ReadRecord(const Operand& operand,
                                     std::string_view option, BlsKind kind,
                                     Invocation& invocation) {
  ASSIGN_OR_RETURN(BlsRecord record, operand.Parse([&](std::string_view text) {
    return ParseBlsRecord(kind, text);
  }));
  RETURN_IF_ERROR(invocation.UseSuite(option, record.suite));
  return record;
}

absl::Status ReadPoint(std::string_view word, GivenPoint& point,
                       Invocation& invocation) {
  ASSIGN_OR_RETURN(const Operand operand,
                   Operand::FromFileOrText(point.option, word));
  if (operand.is_record()) {
    ASSIGN_OR_RETURN(const BlsRecord record,
                     ReadRecord(operand, point.option, point.kind, invocation));
    point.bytes = record.bytes.view();
    point.named = v1::POINT_ENCODING_UNSPECIFIED;
    return absl::OkStatus();
  }
  if (operand.is_list()) {
    point.list = operand;
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const Secret bytes, operand.Hex());
  point.bytes = bytes.view();
  return absl::OkStatus();
}

absl::StatusOr<std::vector<GivenPoint>> ReadPoints(const BlsWords& words,
                                                   Invocation& invocation) {
  int named = v1::POINT_ENCODING_UNSPECIFIED;
  if (words.point_encoding.has_value()) {
    ASSIGN_OR_RETURN(named,
                     ChooseEnumerator("--point_encoding", *words.point_encoding,
                                      *v1::PointEncoding_descriptor()));
  }
  const struct {
    BlsKind kind;
    // The option is --`name`, and the library's list is `name`s.
    std::string name;
    const std::vector<std::string>& words;
  } lists[] = {{BlsKind::kPublicKey, "public_key", words.public_key},
               {BlsKind::kSignature, "signature", words.signature},
               {BlsKind::kProof, "proof", words.proof}};
  std::vector<GivenPoint> points;
  for (const auto& [kind, name, list] : lists) {
    invocation.Blame(name + "s", "--" + name);
    for (size_t i = 0; i < list.size(); ++i) {
      GivenPoint point = {.kind = kind,
                          .option = Nth("--" + name, i, list.size()),
                          .operand = absl::StrCat(name, "s[", i, "]"),
                          .named = static_cast<v1::PointEncoding>(named)};
      invocation.Blame(point.operand, point.option);
      RETURN_IF_ERROR(ReadPoint(list[i], point, invocation));
      points.push_back(std::move(point));
    }
  }
  return points;
}

// Whether a point's first byte marks it as compressed.
bool LooksCompressed(std::string_view suite, std::string_view point) {
  if (suite == "bn254" || point.empty()) return false;
  return suite.starts_with("bls12-") ? (point[0] & 0x80) != 0 : point[0] != 4;
}

// These are as long as the suite's own, so they must be named.
bool IsArkworks(const v1::PointEncodingSize& form) {
  return form.encoding() == v1::POINT_ENCODING_ARKWORKS_COMPRESSED ||
         form.encoding() == v1::POINT_ENCODING_ARKWORKS_UNCOMPRESSED;
}

bool Fits(const v1::PointEncodingSize& form, const GivenPoint& point) {
  return point.bytes.size() == form.g1_size_bytes() ||
         point.bytes.size() == form.g2_size_bytes();
}

// Whether a point may be in a form that needs --point_encoding.
bool MayBeForeign(const v1::Suite& suite, const GivenPoint& point) {
  return point.named == v1::POINT_ENCODING_UNSPECIFIED &&
         std::ranges::any_of(suite.point_encodings(), [&](const auto& form) {
           return IsArkworks(form) && Fits(form, point);
         });
}

// Sets a point's group and encoding, or else leaves it for the server to
// refuse. Its length is not enough, since G1's uncompressed points may be as
// long as G2's compressed.
absl::Status TellForm(const v1::Suite& suite, GivenPoint& point) {
  if (point.list.has_value()) {
    ASSIGN_OR_RETURN(const ListedPoint listed,
                     point.list->Parse([&](std::string_view text) {
                       return ParseCoordinates(text, suite);
                     }));
    point.bytes = listed.uncompressed.view();
    point.named = point.encoding = v1::POINT_ENCODING_UNCOMPRESSED;
    point.group = listed.group;
    return absl::OkStatus();
  }
  const bool is_named = point.named != v1::POINT_ENCODING_UNSPECIFIED;
  const bool compressed = LooksCompressed(suite.name(), point.bytes);
  for (const v1::PointEncodingSize& form : suite.point_encodings()) {
    const bool shown =
        !IsArkworks(form) &&
        compressed == (form.encoding() == v1::POINT_ENCODING_COMPRESSED);
    if (Fits(form, point) &&
        (is_named ? form.encoding() == point.named : shown)) {
      point.encoding = form.encoding();
      point.group = point.bytes.size() == form.g1_size_bytes() ? v1::GROUP_G1
                                                               : v1::GROUP_G2;
      return absl::OkStatus();
    }
  }
  if (!is_named && !MayBeForeign(suite, point)) return absl::OkStatus();
  return BadOperand(
      point.option,
      is_named
          ? absl::StrCat("has ", point.bytes.size(), " bytes, and no point of ",
                         suite.name(), " has so many in that --point_encoding")
          : absl::StrCat("is not a point as pairingd writes one", kFormHint));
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
// the scheme aug sign. One whose form is in doubt is checked on the way.
absl::Status Convert(const RemoteSuite& suite,
                     std::vector<GivenPoint>& points) {
  std::vector<GivenPoint*> others;
  std::vector<protocols::Sum> sums;
  for (GivenPoint& point : points) {
    const bool is_default =
        point.named == v1::POINT_ENCODING_UNSPECIFIED &&
        point.bytes.size() == suite.PointBytes(point.group) &&
        !MayBeForeign(suite.listing(), point);
    if (is_default || point.group == v1::GROUP_UNSPECIFIED) continue;
    others.push_back(&point);
    sums.push_back({.group = point.group,
                    .terms = {{{protocols::Point::Kind::kOneOff, point.operand,
                                point.bytes, point.encoding}}},
                    .allow_identity = true,
                    .public_operands = true});
  }
  const std::vector<absl::StatusOr<Secret>> results = suite.MultiplyEach(sums);
  for (size_t i = 0; i < results.size(); ++i) {
    const absl::Status& status = results[i].status();
    if (client::ErrorField(status) == others[i]->operand &&
        MayBeForeign(suite.listing(), *others[i])) {
      return absl::InvalidArgumentError(absl::StrCat(
          protocols::Renamed(status, others[i]->option).message(), kFormHint));
    }
    RETURN_IF_ERROR(status);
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
  ASSIGN_OR_RETURN(const Operand operand,
                   Operand::FromFile(kOption, words.secret_key));
  BlsRecord key;
  if (operand.is_record()) {
    ASSIGN_OR_RETURN(
        key, ReadRecord(operand, kOption, BlsKind::kSecretKey, invocation));
  } else {
    ASSIGN_OR_RETURN(key.bytes, operand.SecretKey(invocation));
  }
  ASSIGN_OR_RETURN(const BlsOptions options,
                   ReadBlsOptions(words, key.options.value_or(BlsOptions())));
  ASSIGN_OR_RETURN(const RemoteSuite suite, invocation.OpenSuite());
  return BlsSigner{Bls(suite, options), std::move(key.bytes)};
}

absl::StatusOr<BlsPoints> OpenBlsPoints(const BlsWords& words,
                                        Invocation& invocation) {
  ASSIGN_OR_RETURN(BlsOptions options, ReadBlsOptions(words));
  ASSIGN_OR_RETURN(std::vector<GivenPoint> points,
                   ReadPoints(words, invocation));
  ASSIGN_OR_RETURN(const RemoteSuite suite, invocation.OpenSuite());
  for (GivenPoint& point : points) {
    RETURN_IF_ERROR(TellForm(suite.listing(), point));
  }
  RETURN_IF_ERROR(Convert(suite, points));
  if (!suite.listing().symmetric()) {
    ASSIGN_OR_RETURN(options.signature_group,
                     SignatureGroup(points, options.signature_group));
  }
  return BlsPoints{Bls(suite, options), BytesOf(points, BlsKind::kPublicKey),
                   BytesOf(points, BlsKind::kSignature),
                   BytesOf(points, BlsKind::kProof)};
}

}  // namespace pairingd::cli::schemes
