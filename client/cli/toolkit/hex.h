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

// Takes either case, one leading 0x, white space anywhere, and a byte-order
// mark of UTF-8 or UTF-16. Returns InvalidArgument for anything else, and for
// spaced bytes that lack their leading zeros.
absl::StatusOr<std::string> ParseHex(std::string_view text, HexKind kind);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_TOOLKIT_HEX_H_
