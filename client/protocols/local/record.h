// The line of text in which keys and signatures are stored:
//
//   pairingd:v1:KIND:SUITE:FIELD:...:CHECKSUM
//
// docs/protocols.md lists the kinds. No error quotes more than the first four
// parts.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_LOCAL_RECORD_H_
#define PAIRINGD_CLIENT_PROTOCOLS_LOCAL_RECORD_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/protocols/local/secret.h"

namespace pairingd::protocols {

// How a record, and a ciphertext's first line, begin.
inline constexpr std::string_view kFormatName = "pairingd";
inline constexpr std::string_view kFormatVersion = "v1";

struct Record {
  std::string suite;
  // As text.
  std::vector<Secret> fields;
};

// Without a line break.
Secret FormatRecord(std::string_view kind, const Record& record);

// Whether `text` starts as a record does, and so is not bare hex.
bool IsRecord(std::string_view text);

// Ignores case, and white space anywhere. Returns InvalidArgument unless `text`
// is an intact record of this kind, with so many fields.
absl::StatusOr<Record> ParseRecord(std::string_view text, std::string_view kind,
                                   size_t fields);

// Returns InvalidArgument unless `parts`, which are the start of a line split
// at its colons, name this format, this version and this kind.
absl::Status CheckKind(const std::vector<std::string_view>& parts,
                       std::string_view kind);

// Returns InvalidArgument unless `field` is hex in lower case.
absl::StatusOr<Secret> ParseHexField(std::string_view field);

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_LOCAL_RECORD_H_
