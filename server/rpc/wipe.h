// Erases the secrets in a parsed message.

#ifndef PAIRINGD_SERVER_RPC_WIPE_H_
#define PAIRINGD_SERVER_RPC_WIPE_H_

#include "google/protobuf/message.h"

namespace pairingd::server {

// Zeroes every string and bytes field, at any depth. It follows the descriptor,
// so a field that is added to the API is wiped too.
void Wipe(google::protobuf::Message& message);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_WIPE_H_
