#include "server/testing/raw_call.h"

#include <memory>
#include <optional>
#include <string>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/slice.h"
#include "grpcpp/support/status.h"

namespace pairingd::server {

RawCall::RawCall(const std::string& address, const std::string& method,
                 grpc_compression_algorithm compression)
    : RawCall(grpc::CreateChannel(address, grpc::InsecureChannelCredentials()),
              method, compression) {}

RawCall::RawCall(const std::shared_ptr<grpc::Channel>& channel,
                 const std::string& method,
                 grpc_compression_algorithm compression, absl::Duration timeout)
    : stub_(channel) {
  context_.set_deadline(absl::ToChronoTime(absl::Now() + timeout));
  context_.set_compression_algorithm(compression);
  call_ = stub_.PrepareCall(&context_, method, &queue_);
  call_->StartCall(this);
  Await();
}

RawCall::~RawCall() {
  context_.TryCancel();
  queue_.Shutdown();
  Await();
}

bool RawCall::Write(const std::string& message) {
  const grpc::Slice slice(message);
  call_->Write(grpc::ByteBuffer(&slice, 1), this);
  return Await();
}

std::optional<std::string> RawCall::Read() {
  grpc::ByteBuffer buffer;
  call_->Read(&buffer, this);
  grpc::Slice slice;
  if (!Await() || !buffer.DumpToSingleSlice(&slice).ok()) return std::nullopt;
  return std::string(slice.begin(), slice.end());
}

void RawCall::Close() {
  call_->WritesDone(this);
  Await();
}

grpc::Status RawCall::Finish() {
  grpc::Status status;
  call_->Finish(&status, this);
  Await();
  return status;
}

std::string RawCall::Trailer(const std::string& name) const {
  const auto& trailers = context_.GetServerTrailingMetadata();
  const auto trailer = trailers.find(name);
  if (trailer == trailers.end()) return "";
  return {trailer->second.begin(), trailer->second.end()};
}

bool RawCall::Await() {
  void* tag = nullptr;
  bool ok = false;
  return queue_.Next(&tag, &ok) && ok;
}

}  // namespace pairingd::server
