// Operands from the command line, files and standard input. `name` is what the
// user calls the operand, such as "--key". Each error is InvalidArgument,
// starts with that name, and never quotes the operand, which may be secret.

#ifndef PAIRINGD_CLIENT_CLI_TOOLKIT_INPUT_H_
#define PAIRINGD_CLIENT_CLI_TOOLKIT_INPUT_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/cli/toolkit/hex.h"  // IWYU pragma: export

namespace pairingd::cli {

// Whether an operand may be @FILE or @-.
enum class Files { kAllowed, kRefused };

// The error "NAME: CAUSE".
absl::Status BadOperand(std::string_view name, std::string_view cause);

// The name of one of an option's `count` operands: "--g1" if it is alone, and
// "--g1 #2" for the second of several.
std::string Nth(std::string_view option, size_t index, size_t count);

// "a, b or c". There is at least one item.
std::string Alternatives(std::vector<std::string> items);

// The index of `text` among `choices`, whatever its case.
absl::StatusOr<int> Choose(std::string_view name, std::string_view text,
                           const std::vector<std::string>& choices);

// The server's name for a suite that was typed in any case, with _ for -, or
// by the name that Ethereum's tools give it.
std::string SuiteName(std::string_view typed);

// Returns true the first time only, since standard input can be read once.
bool TakeStandardInput();

// A file's bytes. "-" is standard input.
absl::StatusOr<std::string> ReadFile(std::string_view name,
                                     std::string_view path,
                                     size_t max_mebibytes = 1);

// The same, as PlainText.
absl::StatusOr<std::string> ReadText(std::string_view name,
                                     std::string_view path,
                                     size_t max_mebibytes);

// The PlainText of `word`, or of the file that it names as @FILE or @-.
absl::StatusOr<std::string> ReadWord(std::string_view name,
                                     std::string_view word);

// ParseBytes of that text.
absl::StatusOr<std::string> ReadBytes(std::string_view name,
                                      std::string_view word,
                                      HexKind kind = HexKind::kBytes);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_TOOLKIT_INPUT_H_
