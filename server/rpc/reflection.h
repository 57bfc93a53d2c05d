// gRPC's reflection service, by which tools such as grpcurl learn the API.
//
// The library's own parses a request of any size and copies it into its answer,
// so a few dozen calls could take gigabytes.

#ifndef PAIRINGD_SERVER_RPC_REFLECTION_H_
#define PAIRINGD_SERVER_RPC_REFLECTION_H_

#include <atomic>

#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"

namespace pairingd::server {

class Reflection {
 public:
  static constexpr const char* kPaths[] = {
      "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
      "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"};

  // The reactor of a new call. It deletes itself, and must not outlive this.
  grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* Open();

 private:
  std::atomic<int> open_calls_ = 0;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_REFLECTION_H_
