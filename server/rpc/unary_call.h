// A call of one request and one response.

#ifndef PAIRINGD_SERVER_RPC_UNARY_CALL_H_
#define PAIRINGD_SERVER_RPC_UNARY_CALL_H_

#include "grpcpp/server_context.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "server/engine/error.h"
#include "server/metrics/metrics.h"
#include "server/rpc/admission/budget.h"
#include "server/rpc/admission/intake.h"
#include "server/rpc/admission/pushback.h"
#include "server/rpc/exchange.h"

namespace pairingd::server {

// gRPC reads the request of a unary method before it calls the handler, however
// many are arriving. So this is a streaming reactor, which looks the same on
// the wire, but reads only when the intake allows. It deletes itself when the
// call ends.
class UnaryCall
    : public grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer> {
 public:
  UnaryCall(const Backend& backend, Method method,
            grpc::CallbackServerContext& context);

 private:
  void OnReadDone(bool ok) override;
  void OnCancel() override;
  void OnDone() override;

  // Reads the request, now that it has a place.
  void Read();
  void RefuseUnread(Error error);
  void Reply();

  Admission& admission_;
  grpc::CallbackServerContext& context_;
  const Caller caller_;
  const Pushback::Source source_;
  Budget::Ticket open_ticket_;
  Intake::Ticket read_ticket_;
  grpc::ByteBuffer request_;
  Exchange exchange_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_UNARY_CALL_H_
