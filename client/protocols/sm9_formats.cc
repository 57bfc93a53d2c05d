#include "client/protocols/sm9_formats.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/protocols/local/der.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/status_macros.h"

namespace pairingd::protocols {
namespace {

using enum Tag;

constexpr size_t kScalarBytes = 32;
constexpr size_t kG1Bytes = 65;
constexpr size_t kG2Bytes = 129;
constexpr std::string_view kZero("\0", 1);

// 1.2.156.10197.1.302.
constexpr std::string_view kSm9Oid = "\x2a\x81\x1c\xcf\x55\x01\x82\x2e";
constexpr std::string_view kPkcs8Label = "PRIVATE KEY";

struct SchemeForm {
  std::string_view public_label;
  // What its OID adds to kSm9Oid.
  std::string_view arc;
  size_t private_bytes;
};

SchemeForm FormOf(Sm9Scheme scheme) {
  return scheme == Sm9Scheme::kSign
             ? SchemeForm{"SM9 SIGN MASTER PUBLIC KEY", "\x01", kG1Bytes}
             : SchemeForm{"SM9 ENC MASTER PUBLIC KEY", "\x03", kG2Bytes};
}

absl::Status Bad(std::string_view cause) {
  return absl::InvalidArgumentError(cause);
}

Secret PointDer(std::string_view point) {
  return Der(kBitString, {kZero, point});
}

// Returns nothing, which has no point's length, unless `der` starts with one.
std::string_view TakePoint(std::string_view& der) {
  const std::string_view bits = TakeDer(der, kBitString).value_or("");
  return bits.starts_with(std::string_view("\0\4", 2)) ? bits.substr(1) : "";
}

// DER drops leading zeros, so the length shows how many there are.
Secret ScalarDer(std::string_view scalar) {
  scalar.remove_prefix(std::min(scalar.size(), scalar.find_first_not_of('\0')));
  const bool padded = scalar.empty() || (scalar[0] & 0x80) != 0;
  return Der(kInteger, {padded ? kZero : "", scalar});
}

std::optional<Secret> WholeScalar(std::string_view der) {
  std::string_view digits = WholeDer(der, kInteger).value_or("");
  absl::ConsumePrefix(&digits, kZero);
  if (digits.size() > kScalarBytes) return std::nullopt;
  Secret scalar =
      Secret::Join({std::string(kScalarBytes - digits.size(), '\0'), digits});
  // This refuses a negative number, and needless zeros.
  if (!SameBytes(ScalarDer(scalar.view()).view(), der)) return std::nullopt;
  return scalar;
}

std::optional<Sm9PublicKey> WholePublicKey(std::string_view der) {
  const std::string_view point = TakePoint(der);
  if (!der.empty() || (point.size() != kG1Bytes && point.size() != kG2Bytes)) {
    return std::nullopt;
  }
  return Sm9PublicKey{
      point.size() == kG2Bytes ? Sm9Scheme::kSign : Sm9Scheme::kEncrypt,
      std::string(point)};
}

// The contents of PKCS #8's algorithm. gmsm gives a user's key the parameter
// NULL, and GmSSL gives it none.
std::string Algorithm(Sm9Scheme scheme, bool master, bool with_null = false) {
  return absl::StrCat(
      master ? Der(kObjectIdentifier, {kSm9Oid}).view() : "",
      Der(kObjectIdentifier, {kSm9Oid, FormOf(scheme).arc}).view(),
      with_null ? Der(kNull, {}).view() : "");
}

Secret FormatPkcs8(const Sm9PublicKey& public_key, bool master,
                   const Secret& secret_der) {
  const Secret key =
      Der(kSequence, {secret_der.view(), PointDer(public_key.point).view()});
  const Secret algorithm =
      Der(kSequence, {Algorithm(public_key.scheme, master, !master)});
  return FormatPem(
      kPkcs8Label,
      Der(kSequence, {Der(kInteger, {kZero}).view(), algorithm.view(),
                      Der(kOctetString, {key.view()}).view()})
          .view());
}

// A key of any kind, whose secret is yet to be read.
struct StoredKey {
  enum Kind { kPublic, kMaster, kPrivate, kBare };

  Kind kind;
  // Absent if it is bare.
  std::optional<Sm9PublicKey> public_key;
  // The DER of the secret, or of a bare key.
  Secret element = {};
};

absl::StatusOr<StoredKey> ParseKeyDer(std::string_view der) {
  if (WholeDer(der, kInteger) || WholeDer(der, kBitString)) {
    return StoredKey{StoredKey::kBare, std::nullopt, Secret(der)};
  }
  std::string_view fields = WholeDer(der, kSequence).value_or("");
  if (std::optional<Sm9PublicKey> key = WholePublicKey(fields)) {
    return StoredKey{StoredKey::kPublic, std::move(key)};
  }
  const std::optional<std::string_view> version = TakeDer(fields, kInteger);
  const std::optional<std::string_view> algorithm = TakeDer(fields, kSequence);
  const std::optional<std::string_view> octets = WholeDer(fields, kOctetString);
  if (!version && algorithm && octets) {
    return Bad("is an ENCRYPTED PRIVATE KEY, which is not supported");
  }
  if (version != kZero || !algorithm || !octets) {
    return Bad("is not the DER of an SM9 key");
  }

  const std::string_view pair = WholeDer(*octets, kSequence).value_or("");
  std::string_view rest = pair;
  const bool master = TakeDer(rest, kInteger).has_value();
  if (!master) TakePoint(rest);
  std::optional<Sm9PublicKey> key = WholePublicKey(rest);
  if (!key || (algorithm != Algorithm(key->scheme, master) &&
               algorithm != Algorithm(key->scheme, master, !master))) {
    return Bad("is PKCS #8, but not of an SM9 key");
  }
  return StoredKey{master ? StoredKey::kMaster : StoredKey::kPrivate,
                   std::move(key),
                   Secret(pair.substr(0, pair.size() - rest.size()))};
}

absl::StatusOr<StoredKey> ParseKeyPem(std::string_view text) {
  ASSIGN_OR_RETURN(const Pem pem, ParsePem(text));
  ASSIGN_OR_RETURN(StoredKey key, ParseKeyDer(pem.der.view()));
  if (!key.public_key ||
      pem.label != (key.kind == StoredKey::kPublic
                        ? FormOf(key.public_key->scheme).public_label
                        : kPkcs8Label)) {
    return Bad("its PEM label does not fit its contents");
  }
  return key;
}

// Refuses a key that is neither of this `kind` nor bare.
absl::StatusOr<StoredKey> ParseKey(std::string_view bytes,
                                   StoredKey::Kind kind) {
  ASSIGN_OR_RETURN(StoredKey key, LooksLikeDer(bytes) ? ParseKeyDer(bytes)
                                                      : ParseKeyPem(bytes));
  if (key.kind == kind || key.kind == StoredKey::kBare) return key;
  constexpr std::string_view kNames[] = {"a public key", "a master key",
                                         "a user's private key"};
  return Bad(absl::StrCat("is ", kNames[key.kind], ", not ", kNames[kind]));
}

absl::StatusOr<Sm9PublicKey> PublicKeyOf(
    const StoredKey& key, const std::optional<Sm9PublicKey>& given) {
  if (!key.public_key) {
    if (given) return *given;
    return Bad("is a bare key, so give its master's public key too");
  }
  if (given && given != key.public_key) {
    return Bad("belongs to another public key than the one given");
  }
  return *key.public_key;
}

}  // namespace

std::string FormatKey(const Sm9PublicKey& key) {
  return std::string(
      FormatPem(FormOf(key.scheme).public_label,
                Der(kSequence, {PointDer(key.point).view()}).view())
          .view());
}

Secret FormatKey(const Sm9MasterKey& key) {
  return FormatPkcs8(key.public_key, /*master=*/true,
                     ScalarDer(key.scalar.view()));
}

Secret FormatKey(const Sm9PrivateKey& key) {
  return FormatPkcs8(key.public_key, /*master=*/false,
                     PointDer(key.point.view()));
}

absl::StatusOr<Sm9PublicKey> ParseSm9PublicKey(std::string_view bytes) {
  ASSIGN_OR_RETURN(StoredKey key, ParseKey(bytes, StoredKey::kPublic));
  if (!key.public_key) key.public_key = WholePublicKey(key.element.view());
  if (!key.public_key) return Bad("is not an uncompressed point of SM9");
  return *std::move(key.public_key);
}

absl::StatusOr<Sm9MasterKey> ParseSm9MasterKey(
    std::string_view bytes, const std::optional<Sm9PublicKey>& public_key) {
  ASSIGN_OR_RETURN(const StoredKey key, ParseKey(bytes, StoredKey::kMaster));
  std::optional<Secret> scalar = WholeScalar(key.element.view());
  if (!scalar) return Bad("its secret is not an INTEGER of up to 256 bits");
  ASSIGN_OR_RETURN(Sm9PublicKey own, PublicKeyOf(key, public_key));
  return Sm9MasterKey{std::move(own), *std::move(scalar)};
}

absl::StatusOr<Sm9PrivateKey> ParseSm9PrivateKey(
    std::string_view bytes, const std::optional<Sm9PublicKey>& public_key) {
  ASSIGN_OR_RETURN(const StoredKey key, ParseKey(bytes, StoredKey::kPrivate));
  ASSIGN_OR_RETURN(Sm9PublicKey own, PublicKeyOf(key, public_key));
  std::string_view der = key.element.view();
  const std::string_view point = TakePoint(der);
  if (point.size() != FormOf(own.scheme).private_bytes) {
    return Bad("its secret is not an uncompressed point of the right group");
  }
  return Sm9PrivateKey{std::move(own), Secret(point)};
}

std::string FormatSm9Signature(const Sm9Signature& signature) {
  return std::string(Der(kSequence, {Der(kOctetString, {signature.h}).view(),
                                     PointDer(signature.s).view()})
                         .view());
}

absl::StatusOr<Sm9Signature> ParseSm9Signature(std::string_view der) {
  std::string_view fields = WholeDer(der, kSequence).value_or("");
  const std::string_view h = TakeDer(fields, kOctetString).value_or("");
  const std::string_view s = TakePoint(fields);
  if (h.size() != kScalarBytes || s.size() != kG1Bytes || !fields.empty()) {
    return Bad("is not the DER of an SM9 signature, which has 104 bytes");
  }
  return Sm9Signature{h, s};
}

std::string FormatSm9Wrap(std::string_view point) {
  return std::string(PointDer(point).view());
}

absl::StatusOr<std::string_view> ParseSm9Wrap(std::string_view der) {
  const std::string_view point = TakePoint(der);
  if (point.size() != kG1Bytes || !der.empty()) {
    return Bad("is not the DER of a wrapped SM9 key, which has 68 bytes");
  }
  return point;
}

std::string FormatSm9Ciphertext(const Sm9Ciphertext& ciphertext,
                                Sm9Layout layout) {
  const auto& [c1, c3, c2] = ciphertext;
  if (layout == Sm9Layout::kRaw) return absl::StrCat(c1, c3, c2);
  return std::string(Der(kSequence, {Der(kInteger, {kZero}).view(),
                                     PointDer(absl::StrCat("\4", c1)).view(),
                                     Der(kOctetString, {c3}).view(),
                                     Der(kOctetString, {c2}).view()})
                         .view());
}

absl::StatusOr<Sm9Ciphertext> ParseSm9Ciphertext(std::string_view bytes,
                                                 Sm9Layout layout) {
  if (layout == Sm9Layout::kRaw) {
    constexpr size_t kC1Bytes = kG1Bytes - 1;
    if (bytes.size() <= kC1Bytes + kSm3Bytes) return Bad("is too short");
    return Sm9Ciphertext{bytes.substr(0, kC1Bytes),
                         bytes.substr(kC1Bytes, kSm3Bytes),
                         bytes.substr(kC1Bytes + kSm3Bytes)};
  }
  std::string_view fields = WholeDer(bytes, kSequence).value_or("");
  const std::string_view mode = TakeDer(fields, kInteger).value_or("");
  const std::string_view c1 = TakePoint(fields);
  const std::string_view c3 = TakeDer(fields, kOctetString).value_or("");
  const std::string_view c2 = WholeDer(fields, kOctetString).value_or("");
  if (mode.size() != 1 || c1.size() != kG1Bytes || c3.size() != kSm3Bytes ||
      c2.empty()) {
    return Bad("is not the DER of an SM9 ciphertext");
  }
  if (mode == kZero) return Sm9Ciphertext{c1.substr(1), c3, c2};
  constexpr std::pair<char, std::string_view> kSm4Modes[] = {
      {1, "ECB"}, {2, "CBC"}, {4, "OFB"}, {8, "CFB"}};
  for (const auto& [number, name] : kSm4Modes) {
    if (mode[0] != number) continue;
    return Bad(absl::StrCat("is in the mode SM4-", name,
                            ", and only the stream mode is supported"));
  }
  return Bad("is in a mode that SM9 does not have");
}

}  // namespace pairingd::protocols
