// `pairingctl load`. docs/load-testing.md describes it.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_COMMAND_H_
#define PAIRINGD_CLIENT_CLI_LOAD_COMMAND_H_

#include "client/cli/toolkit/command.h"

namespace pairingd::load {

cli::Command LoadCommand();

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_COMMAND_H_
