// pairingctl's commands. docs/client.md describes them.

#ifndef PAIRINGD_CLIENT_CLI_COMMANDS_H_
#define PAIRINGD_CLIENT_CLI_COMMANDS_H_

#include <string_view>

#include "client/cli/arguments.h"

namespace pairingd::cli {

enum ExitCode {
  kSuccess = 0,
  // The two sides of `check` differ.
  kNotEqual = 1,
  // The command line or an operand is wrong, so trying again will not help.
  kBadInput = 2,
  // The server gave no answer, or the answer could not be written.
  kNoAnswer = 3,
};

enum class Command { kSuites, kPair, kBlind, kCheck, kMultiply, kConvert };

// Writes the result to standard output, or one line to standard error.
ExitCode Run(Command command, const Arguments& arguments);

// Writes `message` to standard error as one line, and returns `code`.
ExitCode Fail(ExitCode code, std::string_view message);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_COMMANDS_H_
