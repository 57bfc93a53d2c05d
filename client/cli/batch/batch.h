// `pairingctl batch`: operations from JSON Lines, and a result on a line for
// each.

#ifndef PAIRINGD_CLIENT_CLI_BATCH_BATCH_H_
#define PAIRINGD_CLIENT_CLI_BATCH_BATCH_H_

#include "client/cli/toolkit/command.h"

namespace pairingd::cli {

Command BatchCommand();

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_BATCH_BATCH_H_
