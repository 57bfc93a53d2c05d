// Operands from the command line, files and standard input. `name` is what the
// user calls the operand, such as "--key". Each error is InvalidArgument,
// starts with that name, and never quotes the operand, which may be secret.

#ifndef PAIRINGD_CLIENT_CLI_TOOLKIT_INPUT_H_
#define PAIRINGD_CLIENT_CLI_TOOLKIT_INPUT_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/cli/toolkit/hex.h"  // IWYU pragma: export

namespace pairingd::cli {

// A file's bytes. "-" is standard input, which only one operand can use.
absl::StatusOr<std::string> ReadFile(std::string_view name,
                                     std::string_view path,
                                     size_t max_mebibytes = 1);

// The hex in a file, or in standard input for "-": the way to give a secret.
absl::StatusOr<std::string> ReadHexFile(std::string_view name,
                                        std::string_view path, HexKind kind);

// `text` is hex, @FILE or @-.
absl::StatusOr<std::string> ReadHex(std::string_view name,
                                    std::string_view text, HexKind kind);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_TOOLKIT_INPUT_H_
