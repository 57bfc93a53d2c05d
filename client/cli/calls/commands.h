// The commands that make one call of the API each.

#ifndef PAIRINGD_CLIENT_CLI_CALLS_COMMANDS_H_
#define PAIRINGD_CLIENT_CLI_CALLS_COMMANDS_H_

#include <vector>

#include "client/cli/toolkit/command.h"

namespace pairingd::cli {

// suites, pair, blind, product, check, multiply, convert and health.
std::vector<Command> CallCommands();

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_CALLS_COMMANDS_H_
