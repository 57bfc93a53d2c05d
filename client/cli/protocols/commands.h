// `pairingctl ibe` and `pairingctl bls`. docs/protocols.md describes them.

#ifndef PAIRINGD_CLIENT_CLI_PROTOCOLS_COMMANDS_H_
#define PAIRINGD_CLIENT_CLI_PROTOCOLS_COMMANDS_H_

#include "client/cli/toolkit/command.h"

namespace pairingd::cli::schemes {

Command IbeCommand();
Command BlsCommand();

}  // namespace pairingd::cli::schemes

#endif  // PAIRINGD_CLIENT_CLI_PROTOCOLS_COMMANDS_H_
