#include "server/rpc/context.h"

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

#include "absl/log/absl_check.h"
#include "grpc/credentials.h"
#include "grpc/grpc_security.h"
#include "grpc/grpc_security_constants.h"
#include "grpcpp/server_context.h"
#include "proto/google/rpc/status.pb.h"
#include "server/engine/cache/key.h"

namespace pairingd::server {

Caller CallerOf(grpc::CallbackServerContext& context) {
  // All clients of a Unix socket have the same address. So a connection is
  // known by its authentication context instead, which the call keeps alive.
  grpc_auth_context* const peer = grpc_call_auth_context(context.c_call());
  Caller caller = {.connection = peer};
  // The server asks for a certificate only where it also verifies it.
  grpc_auth_property_iterator certificates =
      grpc_auth_context_find_properties_by_name(
          peer, GRPC_X509_PEM_CERT_PROPERTY_NAME);
  if (const auto* const pem = grpc_auth_property_iterator_next(&certificates)) {
    const CacheKey digest =
        KeyBuilder().Add({pem->value, pem->value_length}).Finish();
    caller.name.assign(reinterpret_cast<const char*>(digest.data()),
                       sizeof(digest));
  } else if (context.peer().starts_with("unix:")) {
    // A server has at most one Unix socket, so this name is enough.
    caller.name = "socket";
  }
  grpc_auth_context_release(peer);
  return caller;
}

std::optional<Clock::time_point> DeadlineOf(
    const grpc::CallbackServerContext& context) {
  const auto left = context.deadline() - std::chrono::system_clock::now();
  // This covers "never", and keeps the sum below from overflowing.
  if (left > std::chrono::years(1)) return std::nullopt;
  return Clock::now() + left;
}

grpc::Status Refusal(const Error& error, grpc::CallbackServerContext& context,
                     Admission& admission, Pushback::Source source,
                     size_t request_bytes) {
  if (error.reason == Reason::kOverloaded) {
    context.AddTrailingMetadata(
        "grpc-retry-pushback-ms",
        std::to_string(admission.RetryDelay(source, request_bytes).count()));
  }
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

}  // namespace pairingd::server
