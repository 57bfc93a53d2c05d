// Bytes as people paste them. Operands may be secret, so no error quotes one.

#ifndef PAIRINGD_CLIENT_CLI_TOOLKIT_HEX_H_
#define PAIRINGD_CLIENT_CLI_TOOLKIT_HEX_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace pairingd::cli {

inline constexpr std::string_view kBase64Prefix = "base64:";

enum class HexKind {
  kBytes,
  // Bytes, of which there may be none.
  kMessage,
  // A big-endian integer, whose first byte may have one digit.
  kInteger,
};

// Returns the text of `bytes` as net::ToText does, but with plain spaces for
// the no-break ones that come with text copied from a web page.
absl::StatusOr<std::string> PlainText(std::string bytes);

// Returns InvalidArgument if `text` starts as a JSON object does.
absl::Status RefuseJson(std::string_view text);

// Reads PlainText(text). Takes either case, one leading 0x, and white space
// anywhere. Returns InvalidArgument for anything else, and for spaced bytes
// that lack their leading zeros.
absl::StatusOr<std::string> ParseHex(std::string_view text, HexKind kind);

// The same, or else base64 after its prefix.
absl::StatusOr<std::string> ParseBytes(std::string_view text,
                                       HexKind kind = HexKind::kBytes);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_TOOLKIT_HEX_H_
