#include "client/protocols/local/record.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/protocols/local/digits.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/status_macros.h"

namespace pairingd::protocols {
namespace {

constexpr size_t kChecksumBytes = 4;
// The format's name, the version, the kind and the suite.
constexpr size_t kLeadingParts = 4;

Secret Normalized(std::string_view text) {
  return ToLower(WithoutSpace(text).view());
}

Secret Checksum(std::string_view text) {
  return ToHex(Sha256({text}).view().substr(0, kChecksumBytes));
}

// Whether a part is short and plain enough to quote in an error. If a colon was
// lost, the part may hold a secret.
bool IsName(std::string_view part) {
  constexpr size_t kLongest = 15;
  return !part.empty() && part.size() <= kLongest &&
         std::ranges::all_of(
             part, [](char c) { return absl::ascii_isalnum(c) || c == '-'; });
}

}  // namespace

Secret FormatRecord(std::string_view kind, const Record& record) {
  Secret text = Secret::Join(
      {kFormatName, ":", kFormatVersion, ":", kind, ":", record.suite, ":"});
  for (const Secret& field : record.fields) {
    text = Secret::Join({text.view(), field.view(), ":"});
  }
  return Secret::Join({text.view(), Checksum(text.view()).view()});
}

bool IsRecord(std::string_view text) {
  return Normalized(text).view().starts_with(kFormatName);
}

absl::Status CheckKind(const std::vector<std::string_view>& parts,
                       std::string_view kind) {
  if (parts.empty() || parts[0] != kFormatName) {
    return absl::InvalidArgumentError(
        absl::StrCat("does not start with \"", kFormatName, ":", kFormatVersion,
                     ":", kind, ":\""));
  }
  if (parts.size() < kLeadingParts || !IsName(parts[1]) || !IsName(parts[2]) ||
      !IsName(parts[3])) {
    return absl::InvalidArgumentError("is truncated or damaged");
  }
  if (parts[1] != kFormatVersion) {
    return absl::InvalidArgumentError(absl::StrCat("has the format ", parts[1],
                                                   ", but this release reads ",
                                                   kFormatVersion));
  }
  if (parts[2] != kind) {
    return absl::InvalidArgumentError(
        absl::StrCat("is of the kind ", parts[2], ", not ", kind));
  }
  return absl::OkStatus();
}

absl::StatusOr<Record> ParseRecord(std::string_view text, std::string_view kind,
                                   size_t fields) {
  const Secret normalized = Normalized(text);
  const std::string_view line = normalized.view();
  if (line.empty()) return absl::InvalidArgumentError("is empty");
  const std::vector<std::string_view> parts = absl::StrSplit(line, ':');
  RETURN_IF_ERROR(CheckKind(parts, kind));

  const size_t last = kLeadingParts + fields;
  if (parts.size() <= last || parts[last].size() < 2 * kChecksumBytes) {
    return absl::InvalidArgumentError("is truncated");
  }
  if (parts.size() > last + 1 || parts[last].size() > 2 * kChecksumBytes) {
    return absl::InvalidArgumentError("has more text after its end");
  }
  const std::string_view body =
      line.substr(0, line.size() - parts[last].size());
  if (!SameBytes(Checksum(body).view(), parts[last])) {
    return absl::InvalidArgumentError("is damaged: its checksum is wrong");
  }
  Record record = {.suite = std::string(parts[kLeadingParts - 1])};
  for (size_t i = kLeadingParts; i < last; ++i) {
    record.fields.emplace_back(parts[i]);
  }
  return record;
}

absl::StatusOr<Secret> ParseHexField(std::string_view field) {
  Decoded hex = FromHex(field);
  if (!hex.valid) return absl::InvalidArgumentError("a field is not hex");
  return std::move(hex.bytes);
}

}  // namespace pairingd::protocols
