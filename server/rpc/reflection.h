// gRPC's reflection service, by which tools such as grpcurl learn the API.
//
// The library's implementation parses a request of any size and copies it into
// its answer, so a few dozen calls could take gigabytes.

#ifndef PAIRINGD_SERVER_RPC_REFLECTION_H_
#define PAIRINGD_SERVER_RPC_REFLECTION_H_

#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"

namespace pairingd::server {

inline constexpr const char* kReflectionPaths[] = {
    "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
    "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"};

// Returns the reactor of a new call, which deletes itself.
grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>*
NewReflectionCall();

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_REFLECTION_H_
