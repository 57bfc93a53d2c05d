#include "client/protocols/local/der.h"

#include <algorithm>
#include <climits>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "openssl/asn1.h"
#include "openssl/bio.h"
#include "openssl/err.h"
#include "openssl/evp.h"
#include "openssl/pem.h"

namespace pairingd::protocols {
namespace {

constexpr std::string_view kDashes = "-----";

absl::StatusOr<Secret> FromBase64(std::string_view text) {
  Secret digits(text.size());
  const size_t size =
      std::ranges::remove_copy_if(text, digits.data(), absl::ascii_isspace)
          .out -
      digits.data();
  const std::string_view kept = digits.view().substr(0, size);
  const std::string_view padding = kept.substr(std::min(size, kept.find('=')));
  Secret bytes(size);
  // EVP_DecodeBlock reads any = as a zero, and drops dashes at the end.
  if (size == 0 || size % 4 != 0 || size > INT_MAX || kept.ends_with('-') ||
      !std::string_view("==").starts_with(padding) ||
      EVP_DecodeBlock(bytes.data(), digits.data(), size) < 0) {
    return absl::InvalidArgumentError("the base64 of its PEM is damaged");
  }
  return Secret(bytes.view().substr(0, size / 4 * 3 - padding.size()));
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
  const std::unique_ptr<BIO, decltype(&BIO_free)> wiped(BIO_new(BIO_s_secmem()),
                                                        BIO_free);
  ABSL_CHECK(wiped != nullptr &&
             PEM_write_bio(wiped.get(), std::string(label).c_str(), "",
                           Unsigned(der), der.size()) > 0);
  char* text = nullptr;
  const size_t size = BIO_get_mem_data(wiped.get(), &text);
  return Secret(std::string_view(text, size));
}

// PEM_read_bio would refuse a block that has been indented or put on one line.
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
  const size_t end = text.find(absl::StrCat("-----END ", label, kDashes));
  if (end == text.npos) {
    return absl::InvalidArgumentError(
        "its PEM has no END line to match the BEGIN line");
  }
  if (absl::StrContains(text.substr(0, end), "DEK-Info:")) {
    return absl::InvalidArgumentError(
        "is PEM encrypted with a password, which is not supported");
  }
  absl::StatusOr<Secret> der = FromBase64(text.substr(0, end));
  if (!der.ok()) return der.status();
  return Pem{label, *std::move(der)};
}

}  // namespace pairingd::protocols
