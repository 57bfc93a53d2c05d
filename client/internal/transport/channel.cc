#include "client/internal/transport/channel.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <deque>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "client/errors.h"
#include "client/internal/transport/timer.h"
#include "client/options.h"
#include "client/route.h"
#include "google/protobuf/message.h"
#include "google/protobuf/unknown_field_set.h"
#include "grpc/grpc.h"
#include "grpcpp/channel.h"
#include "grpcpp/client_context.h"
#include "grpcpp/completion_queue.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/impl/proto_utils.h"
#include "grpcpp/security/credentials.h"
#include "grpcpp/support/channel_arguments.h"
#include "grpcpp/support/client_callback.h"
#include "grpcpp/support/status.h"
#include "net/certificates.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client::internal {
namespace {

using ::google::protobuf::Message;
using StreamStub =
    grpc::TemplatedGenericStub<v1::StreamRequest, v1::StreamResponse>;

struct Reloaded {
  net::Certificates certificates;
  absl::Duration interval;
  std::shared_ptr<grpc::ChannelCredentials> credentials =
      certificates.ForClient();
};

void ReloadLater(const std::shared_ptr<Reloaded>& tls) {
  Timer::After(tls->interval, [weak = std::weak_ptr(tls)] {
    const std::shared_ptr<Reloaded> tls = weak.lock();
    if (tls == nullptr) return;
    // If the files are only half renewed, the last good ones stay in use until
    // a later reload succeeds.
    tls->certificates.Reload().IgnoreError();
    ReloadLater(tls);
  });
}

// The contents of each length-delimited field `number` of a message.
std::vector<std::string> Fields(std::string_view message, int number) {
  google::protobuf::UnknownFieldSet set;
  std::vector<std::string> contents;
  if (!set.ParseFromString(message)) return contents;
  for (int i = 0; i < set.field_count(); ++i) {
    const google::protobuf::UnknownField& field = set.field(i);
    if (field.number() == number &&
        field.type() == field.TYPE_LENGTH_DELIMITED) {
      contents.emplace_back(field.length_delimited());
    }
  }
  return contents;
}

std::string Field(std::string_view message, int number) {
  const std::vector<std::string> contents = Fields(message, number);
  return contents.empty() ? "" : contents.back();
}

// Makes a Status that errors.h can read. `details` is a serialized
// google.rpc.Status, or empty. It is read by field numbers, because generated
// code for it would clash with the copy that a caller may link.
absl::Status StatusWithDetails(int code, std::string_view message,
                               std::string_view details) {
  constexpr int kDetails = 3, kTypeUrl = 1, kKey = 1, kValue = 2;
  constexpr int kReason = 1, kDomain = 2, kMetadata = 3;
  v1::Error error;
  error.set_code(code);
  error.set_message(message);
  for (const std::string& any : Fields(details, kDetails)) {
    const std::string info = Field(any, kValue);
    if (!Field(any, kTypeUrl).ends_with("/google.rpc.ErrorInfo") ||
        Field(info, kDomain) != "pairingd") {
      continue;
    }
    error.set_reason(Field(info, kReason));
    for (const std::string& entry : Fields(info, kMetadata)) {
      if (Field(entry, kKey) == "field") error.set_field(Field(entry, kValue));
    }
  }
  return ToStatus(error);
}

grpc::ChannelArguments ArgumentsFor(const ClientOptions& options) {
  grpc::ChannelArguments arguments;
  // The server bounds its responses, by a limit that its operator may raise.
  arguments.SetMaxReceiveMessageSize(-1);
  // Operands are secrets: keep them from a proxy that the environment names.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetString(GRPC_ARG_ADDRESS_HTTP_PROXY_ENABLED_ADDRESSES, "");
  // Otherwise a new client would inherit another's wait to reconnect.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetLoadBalancingPolicyName("round_robin");
  // By default gRPC may take two minutes to find that a server is back, and
  // half a minute to find that it has moved.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 2000);
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 5000);
  // A server may vanish without closing its connections. Pings find that out
  // while a call with the default timeout can still go elsewhere.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 10'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 10'000);
  // Without this, gRPC waits a minute for the answer whatever the line above
  // says.
  arguments.SetInt("grpc.http2.ping_timeout_ms", 10'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  if (options.tls.has_value() && !options.tls->server_name.empty()) {
    arguments.SetSslTargetNameOverride(options.tls->server_name);
  }
  return arguments;
}

// gRPC aborts the process if it is given a message of 2 GiB or more.
bool IsTooLongToSend(const Message& message) {
  return message.ByteSizeLong() > std::numeric_limits<int32_t>::max();
}

// The error that the server itself gives for a request that is a little too
// long, so that callers see one error at any length.
Outcome TooLongToSend() {
  v1::Error error;
  error.set_code(grpc::INVALID_ARGUMENT);
  error.set_reason(kMessageTooLarge);
  error.set_message(
      "the request is longer than the server's max_message_bytes");
  return {.status = ToStatus(error)};
}

void Prepare(const Rpc& rpc, grpc::ClientContext& context) {
  context.set_deadline(absl::ToChronoTime(rpc.deadline));
  if (!rpc.route.empty()) context.AddMetadata(kRouteHeader, rpc.route);
}

// By gRPC's retry design (gRFC A6), a pushback that is negative or no number
// forbids a retry.
std::optional<absl::Duration> Pushback(const grpc::ClientContext& context) {
  const auto& trailers = context.GetServerTrailingMetadata();
  const auto found = trailers.find("grpc-retry-pushback-ms");
  if (found == trailers.end()) return std::nullopt;
  uint32_t milliseconds = 0;
  return absl::SimpleAtoi({found->second.data(), found->second.size()},
                          &milliseconds)
             ? absl::Milliseconds(milliseconds)
             : absl::InfiniteDuration();
}

Outcome OutcomeOf(const grpc::Status& status,
                  const grpc::ClientContext& context) {
  if (status.ok()) return {.peer = context.peer()};
  // gRPC stops a message that is far too long before the server sees it.
  if (status.error_code() == grpc::RESOURCE_EXHAUSTED &&
      absl::StrContains(status.error_message(), "larger than max")) {
    return TooLongToSend();
  }
  const std::optional<absl::Duration> pushback = Pushback(context);
  return {StatusWithDetails(status.error_code(), status.error_message(),
                            status.error_details()),
          pushback, pushback ? context.peer() : ""};
}

// A read is always pending, so the server never waits for the caller and the
// end of the stream is seen at once.
class Reactor final
    : public StreamCall,
      private grpc::ClientBidiReactor<v1::StreamRequest, v1::StreamResponse> {
 public:
  explicit Reactor(StreamEvents events) : events_(std::move(events)) {}

  // Starts the call. `self` points to this object, and keeps it alive until the
  // call ends.
  void Open(StreamStub& stub, std::shared_ptr<Reactor> self) {
    self_ = std::move(self);
    stub.PrepareBidiStreamingCall(
        &context_, "/pairingd.v1.PairingService/Stream", {}, this);
    AddHold();  // Write starts writes from outside a reaction.
    StartRead(&incoming_);
    StartCall();
  }

  void Write(std::shared_ptr<const v1::StreamRequest> request) override {
    if (IsTooLongToSend(*request)) {
      too_long_ = true;
      return Cancel();
    }
    absl::MutexLock lock(mutex_);
    if (!held_) return;
    requests_.push_back(std::move(request));
    if (requests_.size() == 1) StartWrite(requests_.front().get());
  }

  void Cancel() override { context_.TryCancel(); }

 private:
  void OnWriteDone(bool ok) override {
    if (!ok) return;  // The pending read fails too.
    absl::MutexLock lock(mutex_);
    requests_.pop_front();
    if (held_ && !requests_.empty()) StartWrite(requests_.front().get());
  }

  void OnReadDone(bool ok) override {
    if (ok) {
      events_.on_answer(std::exchange(incoming_, {}));
      StartRead(&incoming_);
      return;
    }
    absl::MutexLock lock(mutex_);
    held_ = false;
    RemoveHold();
  }

  void OnDone(const grpc::Status& status) override {
    const std::shared_ptr<Reactor> self = std::move(self_);
    Outcome outcome = too_long_ ? TooLongToSend() : OutcomeOf(status, context_);
    outcome.status.Update(
        absl::UnavailableError("the server ended the stream"));
    std::exchange(events_, {}).on_end(std::move(outcome));
  }

  StreamEvents events_;
  std::shared_ptr<Reactor> self_;
  grpc::ClientContext context_;
  v1::StreamResponse incoming_;
  std::atomic<bool> too_long_ = false;

  absl::Mutex mutex_;
  // The requests to write. The one at the front is being written.
  std::deque<std::shared_ptr<const v1::StreamRequest>> requests_
      ABSL_GUARDED_BY(mutex_);
  bool held_ ABSL_GUARDED_BY(mutex_) = true;
};

}  // namespace

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> MakeCredentials(
    const std::optional<TlsOptions>& tls) {
  if (!tls.has_value()) return grpc::InsecureChannelCredentials();
  if (tls->cert_file.empty() != tls->key_file.empty()) {
    return absl::InvalidArgumentError(
        "tls.cert_file and tls.key_file: give both or neither");
  }
  absl::StatusOr<net::Certificates> certificates = net::Certificates::Load(
      {.options = {"tls.cert_file", "tls.key_file", "tls.ca_file"},
       .paths = {tls->cert_file, tls->key_file, tls->ca_file}});
  if (!certificates.ok()) {
    return absl::InvalidArgumentError(certificates.status().message());
  }
  const auto reloaded = std::make_shared<Reloaded>(
      *std::move(certificates),
      std::max(tls->reload_interval, absl::Seconds(1)));
  ReloadLater(reloaded);
  return std::shared_ptr<grpc::ChannelCredentials>(reloaded,
                                                   reloaded->credentials.get());
}

struct Channel::Stubs {
  // Holding the credentials keeps their files being reloaded.
  std::shared_ptr<grpc::ChannelCredentials> credentials;
  std::shared_ptr<grpc::Channel> channel;
  grpc::TemplatedGenericStub<Message, Message> unary{channel};
  StreamStub stream{channel};
};

Channel::Channel(const std::string& target, const ClientOptions& options,
                 const std::shared_ptr<grpc::ChannelCredentials>& credentials)
    : stubs_(std::make_shared<Stubs>(
          credentials, grpc::CreateCustomChannel(target, credentials,
                                                 ArgumentsFor(options)))) {
  // This keeps gRPC initialised for good. Otherwise a callback that dropped the
  // last channel while the program exits would shut gRPC down from one of its
  // own threads.
  [[maybe_unused]] static const bool kept = (grpc_init(), true);
}

Channel::State Channel::Connect() const {
  switch (stubs_->channel->GetState(/*try_to_connect=*/true)) {
    case GRPC_CHANNEL_READY:
      return State::kReady;
    case GRPC_CHANNEL_IDLE:
    case GRPC_CHANNEL_CONNECTING:
      return State::kConnecting;
    default:
      return State::kFailing;
  }
}

// Waiting on a queue wakes one thread fewer than waiting for a callback.
Outcome Channel::Call(const Rpc& rpc) const {
  if (IsTooLongToSend(*rpc.request)) return TooLongToSend();
  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  Prepare(rpc, context);
  grpc::Status status;
  const auto call =
      stubs_->unary.PrepareUnaryCall(&context, rpc.path, *rpc.request, &queue);
  call->StartCall();
  call->Finish(rpc.response, &status, &status);
  void* tag = nullptr;
  bool ok = false;
  queue.Next(&tag, &ok);
  return OutcomeOf(status, context);
}

void Channel::Start(const Rpc& rpc,
                    absl::AnyInvocable<void(Outcome)> done) const {
  struct Pending {
    absl::AnyInvocable<void(Outcome)> done;
    grpc::ClientContext context;
  };
  const auto pending = std::make_shared<Pending>(std::move(done));
  if (IsTooLongToSend(*rpc.request)) {
    Timer::After(absl::ZeroDuration(),
                 [pending] { pending->done(TooLongToSend()); });
    return;
  }
  Prepare(rpc, pending->context);
  stubs_->unary.UnaryCall(&pending->context, rpc.path, {}, rpc.request,
                          rpc.response, [pending](const grpc::Status& status) {
                            std::exchange(pending->done, nullptr)(
                                OutcomeOf(status, pending->context));
                          });
}

std::shared_ptr<StreamCall> Channel::OpenStream(StreamEvents events) const {
  const auto reactor = std::make_shared<Reactor>(std::move(events));
  reactor->Open(stubs_->stream, reactor);
  return reactor;
}

}  // namespace pairingd::client::internal
