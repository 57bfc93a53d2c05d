// Who makes a call.

#ifndef PAIRINGD_SERVER_RPC_CALLER_H_
#define PAIRINGD_SERVER_RPC_CALLER_H_

#include <string>

#include "server/rpc/admission/budget.h"

namespace grpc {
class CallbackServerContext;
}  // namespace grpc

namespace pairingd::server {

struct Caller {
  // Callers of one name share their cache entries. It is a digest of the
  // client's whole certificate, since two may share a subject. Without one, it
  // is the same for all who use the Unix socket, and empty for anonymous ones.
  std::string name;
  ConnectionId connection = nullptr;
};

Caller CallerOf(grpc::CallbackServerContext& context);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_CALLER_H_
