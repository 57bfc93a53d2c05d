// Hex as people paste it. Operands may be secret, so no error quotes one.

#ifndef PAIRINGD_CLIENT_CLI_TOOLKIT_HEX_H_
#define PAIRINGD_CLIENT_CLI_TOOLKIT_HEX_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace pairingd::cli {

enum class HexKind {
  kBytes,
  // A big-endian integer, whose first byte may have one digit.
  kInteger,
};

// Returns the text of `bytes` as net::ToText does, but with plain spaces for
// the no-break ones that come with text copied from a web page.
absl::StatusOr<std::string> PlainText(std::string bytes);

// Reads PlainText(text). Takes either case, one leading 0x, and white space
// anywhere. Returns InvalidArgument for anything else, and for spaced bytes
// that lack their leading zeros.
absl::StatusOr<std::string> ParseHex(std::string_view text, HexKind kind);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_TOOLKIT_HEX_H_
