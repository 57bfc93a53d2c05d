#include "server/rpc/caller.h"

#include <string>

#include "grpc/credentials.h"
#include "grpc/grpc_security.h"
#include "grpc/grpc_security_constants.h"
#include "grpcpp/server_context.h"
#include "server/engine/cache/key.h"

namespace pairingd::server {

Caller CallerOf(grpc::CallbackServerContext& context) {
  // All clients of a Unix socket have one address, but each connection has its
  // own one of these, which the call keeps alive.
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
    // A server has at most one.
    caller.name = "socket";
  }
  grpc_auth_context_release(peer);
  return caller;
}

}  // namespace pairingd::server
