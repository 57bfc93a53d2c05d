// The header of an age file: a version line, a stanza for each recipient, and a
// MAC under the file key.
//
//   age-encryption.org/v1
//   -> TYPE ARGUMENT...
//   BODY, in lines of base64
//   --- MAC

#ifndef PAIRINGD_CLIENT_PROTOCOLS_AGE_HEADER_H_
#define PAIRINGD_CLIENT_PROTOCOLS_AGE_HEADER_H_

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/protocols/age/reader.h"
#include "client/protocols/local/secret.h"

namespace pairingd::protocols::age {

// The specification sets no limit. This one holds over 20,000 X25519 stanzas.
inline constexpr size_t kMaxHeaderMebibytes = 2;

// The file key, wrapped for one recipient.
struct Stanza {
  // The first is the recipient's type. Each is printable ASCII without spaces.
  std::vector<std::string> arguments;
  std::string body;

  bool operator==(const Stanza&) const = default;
};

struct Header {
  // Whether `mac` is that of `text` under this key.
  bool IsAuthentic(const Secret& file_key) const;

  std::vector<Stanza> stanzas;
  // All that the MAC covers, as it was read.
  std::string text;
  std::string mac;
};

// Reads an untrusted header, and nothing after it. Takes exactly the
// specification's grammar.
absl::StatusOr<Header> ReadHeader(Reader& file);

// Refuses stanzas that the specification does not allow.
absl::StatusOr<std::string> FormatHeader(std::span<const Stanza> stanzas,
                                         const Secret& file_key);

}  // namespace pairingd::protocols::age

#endif  // PAIRINGD_CLIENT_PROTOCOLS_AGE_HEADER_H_
