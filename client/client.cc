#include "client/client.h"

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/internal/gatherer.h"
#include "client/internal/limits.h"
#include "client/internal/sender.h"
#include "client/internal/sums.h"
#include "client/internal/transport/address.h"
#include "client/internal/transport/replicas.h"
#include "client/internal/transport/resending_stream.h"
#include "client/internal/transport/retry.h"
#include "client/status_macros.h"
#include "google/protobuf/wrappers.pb.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client {
namespace {

using internal::Gatherer;
using internal::Sender;
using internal::Target;

template <typename Request>
concept IsOperation = requires { Method<Request>::kResult; };

absl::Status Validate(const ClientOptions& options) {
  const absl::Duration zero = absl::ZeroDuration();
  if (options.timeout <= zero) {
    return absl::InvalidArgumentError("the timeout must be positive");
  }
  const RetryOptions& retry = options.retry;
  if (retry.max_attempts < 1 || retry.initial_backoff <= zero ||
      retry.max_backoff <= zero || retry.max_total_wait < zero) {
    return absl::InvalidArgumentError(
        "retry: the attempts and the waits must be positive");
  }
  if (options.gather &&
      (options.gather->max_items < 1 || options.gather->max_delay < zero)) {
    return absl::InvalidArgumentError(
        "gather: max_items must be positive, and max_delay not negative");
  }
  return absl::OkStatus();
}

}  // namespace

// Gives each call its deadline, and chooses between sending and gathering it.
class Client::Connection {
 public:
  static absl::StatusOr<Client> Open(
      const absl::StatusOr<std::vector<Target>>& targets,
      const ClientOptions& options) {
    RETURN_IF_ERROR(targets.status());
    RETURN_IF_ERROR(Validate(options));
    ASSIGN_OR_RETURN(auto replicas,
                     internal::Replicas::Create(*targets, options));
    return Client(std::make_shared<Connection>(
        std::make_shared<Sender>(std::move(replicas), options)));
  }

  explicit Connection(std::shared_ptr<Sender> sender)
      : sender_(std::move(sender)) {
    const ClientOptions& options = sender_->options();
    if (!options.gather.has_value()) return;
    gatherer_ = std::make_shared<Gatherer>(
        *options.gather, options.route,
        std::bind_front(&Sender::Start<v1::BatchRequest>, sender_));
  }

  template <typename Request>
  absl::StatusOr<ResponseTo<Request>> Call(const Request& request,
                                           const CallOptions& options) {
    if constexpr (IsOperation<Request>) {
      if (Gathers(request)) {
        return FutureOf<ResponseTo<Request>>([&](auto done) {
                 Gather(request, options, std::move(done));
               })
            .get();
      }
    }
    return sender_->Call(request, Deadline(options));
  }

  template <typename Request>
  void Start(Request request, const CallOptions& options,
             Callback<ResponseTo<Request>> done) {
    if constexpr (IsOperation<Request>) {
      if (Gathers(request)) {
        return Gather(std::move(request), options, std::move(done));
      }
    }
    sender_->Start<Request>(std::make_shared<Request>(std::move(request)),
                            Deadline(options), std::move(done));
  }

  // StringValue and Int32Value have the wire format of the health service's
  // request and response. The generated code for those would clash with the
  // copy that a caller may link.
  absl::StatusOr<bool> IsServing(const CallOptions& options) {
    constexpr int kServing = 1;
    const google::protobuf::StringValue whole_server;
    google::protobuf::Int32Value health;
    RETURN_IF_ERROR(
        internal::CallWithRetries(sender_->replicas(),
                                  {"/grpc.health.v1.Health/Check",
                                   &whole_server, &health, Deadline(options),
                                   /*route=*/""},
                                  sender_->options().retry));
    return health.value() == kServing;
  }

  std::unique_ptr<Stream> OpenStream(const CallOptions& options) {
    return internal::OpenResendingStream(
        sender_->replicas(), sender_->options().retry, Timeout(options));
  }

 private:
  absl::Duration Timeout(const CallOptions& options) const {
    return options.timeout.value_or(sender_->options().timeout);
  }

  absl::Time Deadline(const CallOptions& options) const {
    return absl::Now() + Timeout(options);
  }

  template <typename Request>
  bool Gathers(const Request& request) const {
    return gatherer_ != nullptr &&
           gatherer_->IsSmall(sender_->limits().CostOf(request),
                              internal::Sums(request));
  }

  template <typename Request>
  void Gather(Request request, const CallOptions& options,
              Callback<ResponseTo<Request>> done) {
    gatherer_->Add(
        MakeOperation(std::move(request)), sender_->limits(), Deadline(options),
        [done = std::move(done)](absl::StatusOr<v1::Result> result) mutable {
          done(internal::Unwrap<Request>(std::move(result)));
        });
  }

  const std::shared_ptr<Sender> sender_;
  // Null unless the options ask for it.
  std::shared_ptr<Gatherer> gatherer_;
};

absl::StatusOr<std::string> DefaultAddress(const ClientOptions& options) {
  ASSIGN_OR_RETURN(const auto targets, internal::DefaultTargets(options));
  return absl::StrJoin(
      targets, ",",
      [](std::string* out, const Target& target) { *out += target.name; });
}

absl::StatusOr<Client> Client::Create(std::string_view address,
                                      const ClientOptions& options) {
  return Connection::Open(internal::ParseAddress("address", address, options),
                          options);
}

absl::StatusOr<Client> Client::Create(const ClientOptions& options) {
  return Connection::Open(internal::DefaultTargets(options), options);
}

absl::StatusOr<v1::ListSuitesResponse> Client::ListSuites(
    const CallOptions& options) const {
  return connection_->Call(v1::ListSuitesRequest(), options);
}

absl::StatusOr<v1::PairResponse> Client::Pair(
    const v1::PairRequest& request, const CallOptions& options) const {
  return connection_->Call(request, options);
}

absl::StatusOr<v1::BlindResponse> Client::Blind(
    const v1::BlindRequest& request, const CallOptions& options) const {
  return connection_->Call(request, options);
}

absl::StatusOr<v1::ProductResponse> Client::Product(
    const v1::ProductRequest& request, const CallOptions& options) const {
  return connection_->Call(request, options);
}

absl::StatusOr<v1::CheckResponse> Client::Check(
    const v1::CheckRequest& request, const CallOptions& options) const {
  return connection_->Call(request, options);
}

absl::StatusOr<v1::MultiplyResponse> Client::Multiply(
    const v1::MultiplyRequest& request, const CallOptions& options) const {
  return connection_->Call(request, options);
}

absl::StatusOr<v1::BatchResponse> Client::Batch(
    const v1::BatchRequest& request, const CallOptions& options) const {
  return connection_->Call(request, options);
}

absl::StatusOr<bool> Client::IsServing(const CallOptions& options) const {
  return connection_->IsServing(options);
}

template <typename Request>
void Client::Start(Request request, Callback<ResponseTo<Request>> done,
                   const CallOptions& options) const {
  connection_->Start(std::move(request), options, std::move(done));
}

template void Client::Start(v1::ListSuitesRequest,
                            Callback<v1::ListSuitesResponse>,
                            const CallOptions&) const;
template void Client::Start(v1::PairRequest, Callback<v1::PairResponse>,
                            const CallOptions&) const;
template void Client::Start(v1::BlindRequest, Callback<v1::BlindResponse>,
                            const CallOptions&) const;
template void Client::Start(v1::ProductRequest, Callback<v1::ProductResponse>,
                            const CallOptions&) const;
template void Client::Start(v1::CheckRequest, Callback<v1::CheckResponse>,
                            const CallOptions&) const;
template void Client::Start(v1::MultiplyRequest, Callback<v1::MultiplyResponse>,
                            const CallOptions&) const;
template void Client::Start(v1::BatchRequest, Callback<v1::BatchResponse>,
                            const CallOptions&) const;

std::unique_ptr<Stream> Client::OpenStream(const CallOptions& options) const {
  return connection_->OpenStream(options);
}

}  // namespace pairingd::client
