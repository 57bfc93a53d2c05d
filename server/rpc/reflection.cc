#include "server/rpc/reflection.h"

#include <atomic>
#include <cstddef>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/descriptor.pb.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "grpcpp/support/slice.h"
#include "grpcpp/support/status.h"
#include "proto/grpc/reflection/v1/reflection.pb.h"
#include "server/rpc/exchange.h"

namespace pairingd::server {
namespace {

using google::protobuf::FileDescriptor;
using Reactor = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;
using Request = grpc::reflection::v1::ServerReflectionRequest;
using Response = grpc::reflection::v1::ServerReflectionResponse;

constexpr int kMaxCalls = 64;
constexpr size_t kMaxRequestBytes = 4096;

void AddWithImports(const FileDescriptor& file, Response& response) {
  google::protobuf::FileDescriptorProto proto;
  file.CopyTo(&proto);
  response.mutable_file_descriptor_response()->add_file_descriptor_proto(
      proto.SerializeAsString());
  for (int i = 0; i < file.dependency_count(); ++i) {
    AddWithImports(*file.dependency(i), response);
  }
}

Response Answer(const Request& request) {
  Response response;
  response.set_valid_host(request.host());
  *response.mutable_original_request() = request;
  const auto& pool = *google::protobuf::DescriptorPool::generated_pool();
  if (request.has_list_services()) {
    for (const char* name :
         {"grpc.health.v1.Health", "pairingd.v1.PairingService"}) {
      response.mutable_list_services_response()->add_service()->set_name(name);
    }
  } else if (const auto* const type = pool.FindMessageTypeByName(
                 request.all_extension_numbers_of_type())) {
    response.mutable_all_extension_numbers_response()->set_base_type_name(
        type->full_name());
  } else if (const FileDescriptor* const file =
                 request.has_file_by_filename()
                     ? pool.FindFileByName(request.file_by_filename())
                     : pool.FindFileContainingSymbol(
                           request.file_containing_symbol())) {
    AddWithImports(*file, response);
  } else {
    response.mutable_error_response()->set_error_code(grpc::NOT_FOUND);
    response.mutable_error_response()->set_error_message("not found");
  }
  return response;
}

class Call : public Reactor {
 public:
  Call() {
    if (++open_calls_ > kMaxCalls) {
      Finish({grpc::RESOURCE_EXHAUSTED, "too many reflection calls are open"});
    } else {
      StartRead(&buffer_);
    }
  }

 private:
  void OnReadDone(bool ok) override {
    if (!ok) return Finish(grpc::Status::OK);
    grpc::Slice bytes;
    Request request;
    if (buffer_.Length() > kMaxRequestBytes ||
        !buffer_.DumpToSingleSlice(&bytes).ok() ||
        !request.ParseFromArray(bytes.begin(), bytes.size())) {
      return Finish(
          {grpc::INVALID_ARGUMENT, "the request is malformed, or over 4 KiB"});
    }
    buffer_ = Serialize(Answer(request));
    StartWrite(&buffer_);
  }

  void OnWriteDone(bool ok) override {
    if (!ok) return Finish(grpc::Status::CANCELLED);
    StartRead(&buffer_);
  }

  void OnDone() override {
    --open_calls_;
    delete this;
  }

  static inline std::atomic<int> open_calls_ = 0;
  grpc::ByteBuffer buffer_;
};

}  // namespace

Reactor* NewReflectionCall() { return new Call; }

}  // namespace pairingd::server
