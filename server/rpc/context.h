// What the service reads from the context of a gRPC call, and how it fails one.

#ifndef PAIRINGD_SERVER_RPC_CONTEXT_H_
#define PAIRINGD_SERVER_RPC_CONTEXT_H_

#include <cstddef>
#include <optional>

#include "grpcpp/server_context.h"
#include "grpcpp/support/status.h"
#include "server/base/clock.h"
#include "server/engine/error.h"
#include "server/rpc/admission/admission.h"
#include "server/rpc/admission/pushback.h"
#include "server/rpc/exchange.h"

namespace pairingd::server {

Caller CallerOf(grpc::CallbackServerContext& context);

std::optional<Clock::time_point> DeadlineOf(
    const grpc::CallbackServerContext& context);

// Returns the status of a failed call, with the reason and field in an
// ErrorInfo. If the error is an overload, it also adds the trailer that says
// when to retry.
grpc::Status Refusal(const Error& error, grpc::CallbackServerContext& context,
                     Admission& admission, Pushback::Source source,
                     size_t request_bytes);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_CONTEXT_H_
