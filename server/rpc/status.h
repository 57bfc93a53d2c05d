#ifndef PAIRINGD_SERVER_RPC_STATUS_H_
#define PAIRINGD_SERVER_RPC_STATUS_H_

#include <chrono>

#include "grpcpp/server_context.h"
#include "grpcpp/support/status.h"
#include "server/engine/error.h"

namespace pairingd::server {

// The status of a failed call, with the reason and field in an ErrorInfo.
grpc::Status ToStatus(const Error& error);

// Tells the caller when to try again. A client's retry policy heeds it only if
// no response has been sent.
void AddPushback(grpc::CallbackServerContext& context,
                 std::chrono::milliseconds delay);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_STATUS_H_
