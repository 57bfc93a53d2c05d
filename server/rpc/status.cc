#include "server/rpc/status.h"

#include <chrono>
#include <string>

#include "absl/log/absl_check.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/status.h"
#include "proto/google/rpc/status.pb.h"
#include "server/engine/error.h"

namespace pairingd::server {

grpc::Status ToStatus(const Error& error) {
  google::rpc::ErrorInfo info;
  info.set_domain("pairingd");
  info.set_reason(ReasonName(error.reason));
  if (!error.field.empty()) (*info.mutable_metadata())["field"] = error.field;

  google::rpc::Status details;
  details.set_code(static_cast<int>(ReasonCode(error.reason)));
  details.set_message(error.Message());
  ABSL_CHECK(details.add_details()->PackFrom(info));
  return grpc::Status(static_cast<grpc::StatusCode>(details.code()),
                      details.message(), details.SerializeAsString());
}

void AddPushback(grpc::CallbackServerContext& context,
                 std::chrono::milliseconds delay) {
  context.AddTrailingMetadata("grpc-retry-pushback-ms",
                              std::to_string(delay.count()));
}

}  // namespace pairingd::server
