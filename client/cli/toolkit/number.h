// Scalars, exponents and secret keys as other tools print them. Each error is
// InvalidArgument, and none quotes the text.

#ifndef PAIRINGD_CLIENT_CLI_TOOLKIT_NUMBER_H_
#define PAIRINGD_CLIENT_CLI_TOOLKIT_NUMBER_H_

#include <cstddef>
#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/protocols/local/secret.h"

namespace pairingd::cli {

inline constexpr std::string_view kDecimalPrefix = "dec:";
inline constexpr std::string_view kLittleEndianPrefix = "le:";

struct Number {
  // Big-endian, and at least one byte. Hex keeps its leading zeros.
  protocols::Secret magnitude;
  bool negative = false;
};

// Reads hex, dec:DIGITS or le:HEX, each with or without a minus sign, and with
// base64:DATA wherever hex may be. `width` is the group order's, in bytes.
// Except at that width, it refuses hex that could be decimal, and hex on
// several lines, which could be a list.
absl::StatusOr<Number> ParseNumber(std::string_view text, size_t width);

// The same without a sign. A decimal key is padded to `width`. One in hex is
// not, so that a key cut short is refused for its length when it is used.
absl::StatusOr<protocols::Secret> ParseSecretKey(std::string_view text,
                                                 size_t width);

// Reads from 1 to 1,000 decimal digits, and nothing else.
absl::StatusOr<protocols::Secret> ParseDecimal(std::string_view digits);

// A big-endian integer in exactly `width` bytes, or nothing if it needs more.
std::optional<protocols::Secret> Padded(std::string_view integer, size_t width);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_TOOLKIT_NUMBER_H_
