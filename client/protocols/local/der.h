// DER, on OpenSSL's routines for headers, and PEM. OpenSSL's ASN.1 objects take
// BER too, and leave copies of secrets behind. Its PEM is not constant-time,
// and refuses a block that has been indented or put on one line.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_LOCAL_DER_H_
#define PAIRINGD_CLIENT_PROTOCOLS_LOCAL_DER_H_

#include <initializer_list>
#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/protocols/local/secret.h"

namespace pairingd::protocols {

enum class Tag {
  kInteger = 2,
  kBitString = 3,
  kOctetString = 4,
  kNull = 5,
  kObjectIdentifier = 6,
  kSequence = 16,
};

// The element whose contents are the parts, joined. They are under 2 GiB.
Secret Der(Tag tag, std::initializer_list<std::string_view> parts);

// If `der` starts with a whole element that has this tag and the shortest
// header, removes it and returns its contents.
std::optional<std::string_view> TakeDer(std::string_view& der, Tag tag);

// The same, if nothing follows the element.
std::optional<std::string_view> WholeDer(std::string_view der, Tag tag);

// Whether `bytes` start as the DER of a key or a signature does, and no text
// would.
bool LooksLikeDer(std::string_view bytes);

inline constexpr std::string_view kPemBegin = "-----BEGIN ";

struct Pem {
  std::string_view label;
  Secret der;
};

Secret FormatPem(std::string_view label, std::string_view der);

// Ignores the text around the block, and white space in its base64. Returns
// InvalidArgument unless there is exactly one block, without a password.
absl::StatusOr<Pem> ParsePem(std::string_view text);

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_LOCAL_DER_H_
