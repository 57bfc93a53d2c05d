#include "server/net/ingress.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "grpc/event_engine/endpoint_config.h"
#include "grpc/event_engine/event_engine.h"
#include "grpc/event_engine/memory_allocator.h"
#include "grpc/event_engine/slice_buffer.h"
#include "grpcpp/server_builder.h"
#include "server/base/clock.h"
#include "server/base/mutex.h"
#include "server/base/process.h"

namespace pairingd::server {
namespace {

namespace ee = grpc_event_engine::experimental;
using ee::EventEngine;
using Callback = absl::AnyInvocable<void(absl::Status)>;

// A read of this many bytes is taken to be part of a long message.
constexpr size_t kBulkBytes = 16 << 10;
// Resident memory is looked up once for this many bytes.
constexpr size_t kBytesPerLook = 256 << 10;
constexpr size_t kNoQuota = size_t{1} << 50;
// While memory is over the limit, reading is held to about 30 MB a second.
constexpr Duration kTimePerByte(32);

struct Watch {
  std::shared_ptr<EventEngine> engine;
  std::shared_ptr<Ingress> ingress;

  // Returns false if it has arranged to call `done` later.
  bool LetsIn(const ee::SliceBuffer& bytes, Callback& done) const {
    const Duration delay = ingress->Count(bytes.Length());
    if (delay == Duration()) return true;
    engine->RunAfter(
        delay, [done = std::move(done)]() mutable { done(absl::OkStatus()); });
    return false;
  }
};

class WatchedEndpoint : public EventEngine::Endpoint {
 public:
  WatchedEndpoint(std::unique_ptr<Endpoint> socket, Watch watch)
      : socket_(std::move(socket)), watch_(std::move(watch)) {}

  // A read that returns true has ended, and does not call back.
  bool Read(Callback on_read, ee::SliceBuffer* buffer, ReadArgs args) override {
    const auto done = std::make_shared<Callback>(std::move(on_read));
    const auto relay = [watch = watch_, buffer, done](absl::Status status) {
      if (!status.ok() || watch.LetsIn(*buffer, *done)) {
        (*done)(std::move(status));
      }
    };
    return socket_->Read(relay, buffer, args) && watch_.LetsIn(*buffer, *done);
  }

  bool Write(Callback on_writable, ee::SliceBuffer* data,
             WriteArgs args) override {
    return socket_->Write(std::move(on_writable), data, std::move(args));
  }
  const EventEngine::ResolvedAddress& GetPeerAddress() const override {
    return socket_->GetPeerAddress();
  }
  const EventEngine::ResolvedAddress& GetLocalAddress() const override {
    return socket_->GetLocalAddress();
  }
  std::shared_ptr<TelemetryInfo> GetTelemetryInfo() const override {
    return socket_->GetTelemetryInfo();
  }

 private:
  const std::unique_ptr<Endpoint> socket_;
  const Watch watch_;
};

// Everything but CreateListener is passed on as it is.
class WatchedEngine : public EventEngine {
 public:
  explicit WatchedEngine(std::shared_ptr<Ingress> ingress)
      : watch_{ee::GetDefaultEventEngine(), std::move(ingress)} {}

  absl::StatusOr<std::unique_ptr<Listener>> CreateListener(
      Listener::AcceptCallback on_accept, Callback on_shutdown,
      const ee::EndpointConfig& config,
      std::unique_ptr<ee::MemoryAllocatorFactory> allocators) override {
    return watch_.engine->CreateListener(
        [watch = watch_, on_accept = std::move(on_accept)](
            std::unique_ptr<Endpoint> socket,
            ee::MemoryAllocator allocator) mutable {
          on_accept(std::make_unique<WatchedEndpoint>(std::move(socket), watch),
                    std::move(allocator));
        },
        std::move(on_shutdown), config, std::move(allocators));
  }

  ConnectionHandle Connect(OnConnectCallback on_connect,
                           const ResolvedAddress& address,
                           const ee::EndpointConfig& config,
                           ee::MemoryAllocator allocator,
                           Duration timeout) override {
    return watch_.engine->Connect(std::move(on_connect), address, config,
                                  std::move(allocator), timeout);
  }
  bool CancelConnect(ConnectionHandle handle) override {
    return watch_.engine->CancelConnect(handle);
  }
  bool IsWorkerThread() override { return watch_.engine->IsWorkerThread(); }
  absl::StatusOr<std::unique_ptr<DNSResolver>> GetDNSResolver(
      const DNSResolver::ResolverOptions& options) override {
    return watch_.engine->GetDNSResolver(options);
  }
  void Run(Closure* closure) override { watch_.engine->Run(closure); }
  void Run(absl::AnyInvocable<void()> closure) override {
    watch_.engine->Run(std::move(closure));
  }
  TaskHandle RunAfter(Duration when, Closure* closure) override {
    return watch_.engine->RunAfter(when, closure);
  }
  TaskHandle RunAfter(Duration when,
                      absl::AnyInvocable<void()> closure) override {
    return watch_.engine->RunAfter(when, std::move(closure));
  }
  bool Cancel(TaskHandle handle) override {
    return watch_.engine->Cancel(handle);
  }

 private:
  const Watch watch_;
};

}  // namespace

Duration Ingress::Count(size_t bytes) {
  if (bytes >= kBulkBytes) last_long_message_ = Clock::now();
  if (bytes_.fetch_add(bytes) % kBytesPerLook + bytes >= kBytesPerLook) {
    CheckMemory();
  }
  if (!over_limit_) return {};
  const Clock::time_point now = Clock::now();
  const MutexLock lock(pace_mutex_);
  const Clock::time_point turn = std::max(paid_until_, now);
  paid_until_ = turn + kTimePerByte * static_cast<int64_t>(bytes);
  return turn - now;
}

void Ingress::Register(grpc::ServerBuilder& builder) {
  builder.SetEventEngine(std::make_shared<WatchedEngine>(shared_from_this()));
  const MutexLock lock(quota_mutex_);
  builder.SetResourceQuota(quota_);
}

void Ingress::SetMemoryLimit(size_t bytes) {
  memory_limit_ = bytes;
  CheckMemory();
}

void Ingress::CheckMemory() {
  const bool over = ResidentBytes() > memory_limit_;
  if (over_limit_.exchange(over) == over) return;
  // Shrinking the quota makes gRPC act on its connections at once, and this
  // thread may be inside a read on one of them. So another thread does it.
  ee::GetDefaultEventEngine()->Run([self = shared_from_this()] {
    const MutexLock lock(self->quota_mutex_);
    self->quota_.Resize(self->over_limit_ ? self->quota_bytes_ : kNoQuota);
  });
}

}  // namespace pairingd::server
