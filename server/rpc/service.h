// pairingd.v1.PairingService, and reflection, on gRPC's callback API. Handlers
// take raw bytes, so that limits apply before parsing and a malformed message
// gets an answer.

#ifndef PAIRINGD_SERVER_RPC_SERVICE_H_
#define PAIRINGD_SERVER_RPC_SERVICE_H_

#include <functional>
#include <list>
#include <memory>
#include <string>

#include "absl/base/thread_annotations.h"
#include "grpcpp/impl/service_type.h"
#include "grpcpp/server_builder.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "server/base/mutex.h"
#include "server/metrics/metrics.h"
#include "server/rpc/exchange.h"
#include "server/rpc/stream.h"

namespace pairingd::server {

class Service : public grpc::Service {
 public:
  // `backend` must outlive the service, and the service its gRPC server.
  explicit Service(const Backend& backend);

  // Adds the service to `builder`, with its limit on the size of a message.
  void Register(grpc::ServerBuilder& builder);

  // Has every stream, now or later, answer what it has read and then end.
  void Drain();

 private:
  using Context = grpc::CallbackServerContext;
  using Reactor = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;

  // Registers a method as generated code does, but always as a stream.
  void Add(std::string path, std::function<Reactor*(Context*)> open);
  Reactor* Open(Method method, Context* context);

  const Backend& backend_;
  // gRPC keeps pointers to these.
  std::list<std::string> paths_;
  Mutex mutex_;
  std::list<std::shared_ptr<Stream>> streams_ ABSL_GUARDED_BY(mutex_);
  bool draining_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_SERVICE_H_
