// pairingd.v1.PairingService, and reflection, on gRPC's callback API. Handlers
// take raw bytes, so that limits apply before parsing and a malformed message
// gets an answer.

#ifndef PAIRINGD_SERVER_RPC_SERVICE_H_
#define PAIRINGD_SERVER_RPC_SERVICE_H_

#include <memory>

#include "grpcpp/server_builder.h"
#include "server/rpc/exchange.h"

namespace pairingd::server {

class Service {
 public:
  // `backend` must outlive the service, and the service its gRPC server.
  explicit Service(const Backend& backend);
  ~Service();

  // Adds the service to `builder`, with the transport settings that its limits
  // depend on.
  void Register(grpc::ServerBuilder& builder);

  // Has every stream, now or later, answer what it has read and then end.
  void Drain();

 private:
  class Handlers;

  std::unique_ptr<Handlers> handlers_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_SERVICE_H_
