// How a command ends: a result on standard output, or one line on standard
// error. Control characters in either are escaped, except a result's line
// breaks.

#ifndef PAIRINGD_CLIENT_CLI_TOOLKIT_REPORT_H_
#define PAIRINGD_CLIENT_CLI_TOOLKIT_REPORT_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "client/cli/toolkit/command.h"

namespace pairingd::cli {

// Writes `text` and a line break, and flushes. Returns `code`, or fails with
// kNoAnswer if it cannot write.
ExitCode Print(std::string_view text, ExitCode code = kSuccess);

// Writes `message` to standard error as one line, and returns `code`.
ExitCode Fail(ExitCode code, std::string_view message);

// InvalidArgument is kBadInput, with its own message. Anything else is taken to
// come from a call: it is kNoAnswer, and names the server and the cause.
ExitCode Fail(const absl::Status& status, const GeneralOptions& general);

// The message that names the server and the cause, for a call that got no
// answer.
std::string DescribeSilence(const absl::Status& status,
                            const GeneralOptions& general);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_TOOLKIT_REPORT_H_
