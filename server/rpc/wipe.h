// Zeroes the fields of a message that may be secret.

#ifndef PAIRINGD_SERVER_RPC_WIPE_H_
#define PAIRINGD_SERVER_RPC_WIPE_H_

#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::server {

void Wipe(v1::Operation& operation);
void Wipe(v1::Result& result);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_WIPE_H_
