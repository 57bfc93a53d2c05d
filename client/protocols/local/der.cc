#include "client/protocols/local/der.h"

#include <algorithm>
#include <climits>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/protocols/local/digits.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "openssl/asn1.h"
#include "openssl/err.h"

namespace pairingd::protocols {
namespace {

constexpr std::string_view kPemEnd = "-----END ";
constexpr std::string_view kDashes = "-----";
constexpr size_t kBytesPerLine = 48;

// Base64 is padded to a multiple of four digits.
std::string_view PaddingFor(size_t digits) {
  return std::string_view("===").substr((digits + 3) % 4);
}

std::optional<Secret> DecodeBody(std::string_view body) {
  const Secret text = WithoutSpace(body);
  const std::string_view digits = text.view().substr(0, text.view().find('='));
  Decoded der = FromBase64(digits);
  if (!der.valid || digits.empty() ||
      text.view().substr(digits.size()) != PaddingFor(digits.size())) {
    return std::nullopt;
  }
  return std::move(der.bytes);
}

}  // namespace

Secret Der(Tag tag, std::initializer_list<std::string_view> parts) {
  size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  ABSL_CHECK(size < INT_MAX / 2);
  const int constructed = tag == Tag::kSequence;
  Secret der(ASN1_object_size(constructed, size, static_cast<int>(tag)));
  unsigned char* next = der.data();
  ASN1_put_object(&next, constructed, size, static_cast<int>(tag),
                  V_ASN1_UNIVERSAL);
  for (const std::string_view part : parts) {
    next = std::ranges::copy(part, next).out;
  }
  return der;
}

std::optional<std::string_view> TakeDer(std::string_view& der, Tag tag) {
  const unsigned char* contents = Unsigned(der);
  long size = 0;  // NOLINT(google-runtime-int)
  int found = 0;
  int tag_class = 0;
  // An error left in this thread's queue would be blamed on its next TLS call.
  ERR_set_mark();
  const int form =
      ASN1_get_object(&contents, &size, &found, &tag_class, der.size());
  ERR_pop_to_mark();
  if (form != (tag == Tag::kSequence ? V_ASN1_CONSTRUCTED : 0) ||
      found != static_cast<int>(tag) || tag_class != V_ASN1_UNIVERSAL ||
      size >= INT_MAX / 2) {
    return std::nullopt;
  }
  const ptrdiff_t header = contents - Unsigned(der);
  if (header + size != ASN1_object_size(0, size, found)) return std::nullopt;
  const std::string_view taken = der.substr(header, size);
  der.remove_prefix(header + size);
  return taken;
}

std::optional<std::string_view> WholeDer(std::string_view der, Tag tag) {
  const std::optional<std::string_view> contents = TakeDer(der, tag);
  return der.empty() ? contents : std::nullopt;
}

// A SEQUENCE starts with the digit 0, so look for the first tag inside it.
bool LooksLikeDer(std::string_view bytes) {
  const auto is_tag = [](char byte) {
    return byte >= V_ASN1_INTEGER && byte <= V_ASN1_OBJECT;
  };
  return std::ranges::any_of(bytes.substr(0, bytes.starts_with('0') ? 12 : 1),
                             is_tag);
}

Secret FormatPem(std::string_view label, std::string_view der) {
  Secret text = Secret::Join({kPemBegin, label, kDashes, "\n"});
  for (size_t i = 0; i < der.size(); i += kBytesPerLine) {
    const Secret line = ToBase64(der.substr(i, kBytesPerLine));
    text =
        Secret::Join({text.view(), line.view(), PaddingFor(line.size()), "\n"});
  }
  return Secret::Join({text.view(), kPemEnd, label, kDashes, "\n"});
}

// In a good block, each search is for a character that is not a digit, so its
// time says nothing of the key.
absl::StatusOr<Pem> ParsePem(std::string_view text) {
  const size_t begin = text.find(kPemBegin);
  if (begin == text.npos) {
    return absl::InvalidArgumentError("is neither PEM nor DER");
  }
  text.remove_prefix(begin + kPemBegin.size());
  if (absl::StrContains(text, kPemBegin)) {
    return absl::InvalidArgumentError("has several PEM blocks; keep only one");
  }
  const std::string_view label = text.substr(0, text.find(kDashes));
  text.remove_prefix(std::min(text.size(), label.size() + kDashes.size()));
  const size_t end = text.find(absl::StrCat(kPemEnd, label, kDashes));
  if (end == text.npos) {
    return absl::InvalidArgumentError(
        "its PEM has no END line to match the BEGIN line");
  }
  const std::string_view body = text.substr(0, end);
  if (std::optional<Secret> der = DecodeBody(body)) {
    return Pem{label, *std::move(der)};
  }
  return absl::InvalidArgumentError(
      absl::StrContains(body, "DEK-Info:")
          ? "is PEM encrypted with a password, which is not supported"
          : "the base64 of its PEM is damaged");
}

}  // namespace pairingd::protocols
