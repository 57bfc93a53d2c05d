#include "server/rpc/service.h"

#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "grpc/compression.h"
#include "grpcpp/impl/rpc_method.h"
#include "grpcpp/impl/rpc_service_method.h"
#include "grpcpp/impl/server_callback_handlers.h"
#include "grpcpp/impl/service_type.h"
#include "grpcpp/server_builder.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/error.h"
#include "server/metrics/metrics.h"
#include "server/rpc/exchange.h"
#include "server/rpc/reflection.h"
#include "server/rpc/stream.h"
#include "server/rpc/unary_call.h"

namespace pairingd::server {
namespace {

using grpc::ByteBuffer;
using Context = grpc::CallbackServerContext;
using Reactor = grpc::ServerBidiReactor<ByteBuffer, ByteBuffer>;

// gRPC's own refusal of a long message carries no reason, and ends a stream. So
// it lets through messages this much over the limit, for us to refuse.
constexpr size_t kOversizeMargin = 4 << 20;

}  // namespace

class Service::Handlers : public grpc::Service {
 public:
  explicit Handlers(const Backend& backend) : backend_(backend) {
    const google::protobuf::ServiceDescriptor& service =
        *v1::BatchRequest::descriptor()->file()->service(0);
    for (int i = 0; i < service.method_count(); ++i) {
      Add(absl::StrCat("/", service.full_name(), "/",
                       service.method(i)->name()),
          [this, i](Context* context) {
            return Open(static_cast<Method>(i), *context);
          });
    }
    for (const char* path : Reflection::kPaths) {
      Add(path, [this](Context* /*context*/) { return reflection_.Open(); });
    }
  }

  const Limits& limits() const { return backend_.limits; }

  void Drain() {
    std::unique_lock lock(mutex_);
    draining_ = true;
    const Streams streams = streams_;
    lock.unlock();
    for (const auto& stream : streams) stream->Drain(ShuttingDown());
  }

 private:
  using Streams = std::list<std::shared_ptr<Stream>>;

  // Registers a method as generated code does, but always as a stream.
  void Add(std::string path, std::function<Reactor*(Context*)> open) {
    namespace rpc = grpc::internal;
    AddMethod(
        new rpc::RpcServiceMethod(paths_.emplace_back(std::move(path)).c_str(),
                                  rpc::RpcMethod::BIDI_STREAMING, nullptr));
    MarkMethodRawCallback(
        paths_.size() - 1,
        new rpc::CallbackBidiHandler<ByteBuffer, ByteBuffer>(std::move(open)));
  }

  Reactor* Open(Method method, Context& context) {
    if (method != Method::kStream) {
      return new UnaryCall(backend_, method, context);
    }
    const auto stream = std::make_shared<Stream>(backend_, context);
    const std::lock_guard lock(mutex_);
    const auto position = streams_.insert(streams_.end(), stream);
    if (draining_) stream->Drain(ShuttingDown());
    stream->Open([this, position] {
      const std::lock_guard lock(mutex_);
      streams_.erase(position);
    });
    return stream.get();
  }

  const Backend& backend_;
  // gRPC keeps pointers to them.
  std::list<std::string> paths_;
  Reflection reflection_;
  std::mutex mutex_;
  Streams streams_;
  bool draining_ = false;
};

Service::Service(const Backend& backend)
    : handlers_(std::make_unique<Handlers>(backend)) {}

Service::~Service() = default;

void Service::Register(grpc::ServerBuilder& builder) {
  builder.RegisterService(handlers_.get());
  builder.SetMaxReceiveMessageSize(handlers_->limits().max_message_bytes +
                                   kOversizeMargin);
  // gRPC would inflate a message in full before it looked at the size.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
}

void Service::Drain() { handlers_->Drain(); }

}  // namespace pairingd::server
