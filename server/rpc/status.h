#ifndef PAIRINGD_SERVER_RPC_STATUS_H_
#define PAIRINGD_SERVER_RPC_STATUS_H_

#include "grpcpp/support/status.h"
#include "server/errors/error.h"

namespace pairingd::server {

// The status of a failed call, with the reason and field in an ErrorInfo.
grpc::Status ToStatus(const Error& error);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_STATUS_H_
