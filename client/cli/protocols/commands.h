// `pairingctl ibe`, `timelock`, `bls` and `sm9`. docs/protocols.md,
// docs/timelock.md and docs/sm9.md describe them.

#ifndef PAIRINGD_CLIENT_CLI_PROTOCOLS_COMMANDS_H_
#define PAIRINGD_CLIENT_CLI_PROTOCOLS_COMMANDS_H_

#include "client/cli/toolkit/command.h"

namespace pairingd::cli::schemes {

Command IbeCommand();
Command TimelockCommand();
Command BlsCommand();
Command Sm9Command();

}  // namespace pairingd::cli::schemes

#endif  // PAIRINGD_CLIENT_CLI_PROTOCOLS_COMMANDS_H_
