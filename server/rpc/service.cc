#include "server/rpc/service.h"

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "grpcpp/impl/rpc_method.h"
#include "grpcpp/impl/rpc_service_method.h"
#include "grpcpp/impl/server_callback_handlers.h"
#include "server/engine/error.h"
#include "server/rpc/messages.h"
#include "server/rpc/reflection.h"
#include "server/rpc/unary_call.h"

namespace pairingd::server {

Service::Service(const Backend& backend) : backend_(backend) {
  for (int i = 0; i < kMethodCount; ++i) {
    const auto method = static_cast<Method>(i);
    const google::protobuf::MethodDescriptor& rpc = DescriptorOf(method);
    Add(absl::StrCat("/", rpc.service()->full_name(), "/", rpc.name()),
        std::bind_front(&Service::Open, this, method));
  }
  for (const char* path : kReflectionPaths) {
    Add(path, [](Context* /*context*/) { return NewReflectionCall(); });
  }
}

void Service::Register(grpc::ServerBuilder& builder) {
  // gRPC's own refusal of a long message carries no reason, and ends a stream.
  // So it lets through messages this much over the limit, for us to refuse.
  constexpr size_t kMargin = 4 << 20;
  builder.SetMaxReceiveMessageSize(backend_.limits.max_message_bytes + kMargin);
  builder.RegisterService(this);
}

void Service::Drain() {
  mutex_.lock();
  draining_ = true;
  // A stream that ends takes the mutex to leave the list, so this needs a copy.
  const auto streams = streams_;
  mutex_.unlock();
  for (const auto& stream : streams) stream->Drain(ShuttingDown());
}

void Service::Add(std::string path, std::function<Reactor*(Context*)> open) {
  namespace rpc = grpc::internal;
  using Handler = rpc::CallbackBidiHandler<grpc::ByteBuffer, grpc::ByteBuffer>;
  AddMethod(
      new rpc::RpcServiceMethod(paths_.emplace_back(std::move(path)).c_str(),
                                rpc::RpcMethod::BIDI_STREAMING, nullptr));
  MarkMethodRawCallback(paths_.size() - 1, new Handler(std::move(open)));
}

Service::Reactor* Service::Open(Method method, Context* context) {
  if (method != Method::kStream) {
    return new UnaryCall(backend_, method, *context);
  }
  const auto stream = std::make_shared<Stream>(backend_, *context);
  const MutexLock lock(mutex_);
  const auto position = streams_.insert(streams_.end(), stream);
  if (draining_) stream->Drain(ShuttingDown());
  stream->Open([this, position] {
    const MutexLock lock(mutex_);
    streams_.erase(position);
  });
  return stream.get();
}

}  // namespace pairingd::server
