// A gRPC call of any kind whose messages are plain bytes, so that a test can
// send what no generated client would.

#ifndef PAIRINGD_SERVER_TESTING_RAW_CALL_H_
#define PAIRINGD_SERVER_TESTING_RAW_CALL_H_

#include <memory>
#include <optional>
#include <string>

#include "absl/time/time.h"
#include "grpcpp/channel.h"
#include "grpcpp/client_context.h"
#include "grpcpp/completion_queue.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/support/status.h"

namespace pairingd::server {

// Each method blocks. By default, the call has a deadline of a minute.
class RawCall {
 public:
  // `method` is as in "/grpc.health.v1.Health/Check".
  RawCall(const std::string& address, const std::string& method,
          grpc_compression_algorithm compression = GRPC_COMPRESS_NONE);
  RawCall(const std::shared_ptr<grpc::Channel>& channel,
          const std::string& method,
          grpc_compression_algorithm compression = GRPC_COMPRESS_NONE,
          absl::Duration timeout = absl::Minutes(1));
  // Cancels the call if it is still open.
  ~RawCall();

  bool Write(const std::string& message);
  // Empty once the call has ended.
  std::optional<std::string> Read();
  // Says that no more will be written.
  void Close();
  // Waits for the end. Every message must have been read.
  grpc::Status Finish();
  // After Finish. Empty if the server sent none of that name.
  std::string Trailer(const std::string& name) const;

 private:
  bool Await();

  grpc::CompletionQueue queue_;
  grpc::ClientContext context_;
  grpc::GenericStub stub_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> call_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_TESTING_RAW_CALL_H_
