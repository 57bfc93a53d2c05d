// Parses a command line with CLI11, and runs the command that it names.

#ifndef PAIRINGD_CLIENT_CLI_COMMAND_LINE_H_
#define PAIRINGD_CLIENT_CLI_COMMAND_LINE_H_

#include "client/cli/toolkit/command.h"

namespace pairingd::cli {

// `program` has the commands as its subcommands. Returns the exit status.
int RunCommandLine(const Command& program, int argc, char** argv);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_COMMAND_LINE_H_
