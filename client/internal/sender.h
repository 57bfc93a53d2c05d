// Makes unary calls as the options ask: routed, retried, and split if they are
// over the server's limits.

#ifndef PAIRINGD_CLIENT_INTERNAL_SENDER_H_
#define PAIRINGD_CLIENT_INTERNAL_SENDER_H_

#include <concepts>
#include <memory>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "client/errors.h"
#include "client/internal/limits.h"
#include "client/internal/transport/channel.h"
#include "client/internal/transport/replicas.h"
#include "client/internal/transport/retry.h"
#include "client/methods.h"
#include "client/options.h"
#include "client/requests.h"
#include "client/route.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client::internal {

template <typename Request>
concept Splittable = !std::same_as<Request, v1::ListSuitesRequest> &&
                     !std::same_as<Request, v1::PairRequest>;

// Turns the result of an operation into the response of its own method.
template <typename Request>
absl::StatusOr<ResponseTo<Request>> Unwrap(absl::StatusOr<v1::Result> result) {
  if (!result.ok()) return result.status();
  if (absl::Status status = ResultStatus(*result); !status.ok()) return status;
  return std::move(*((*result).*Method<Request>::kResult)());
}

// Thread-safe. Calls in progress keep it alive.
class Sender : public std::enable_shared_from_this<Sender> {
 public:
  Sender(std::shared_ptr<Replicas> replicas, ClientOptions options)
      : replicas_(std::move(replicas)), options_(std::move(options)) {}

  const std::shared_ptr<Replicas>& replicas() const { return replicas_; }
  const ClientOptions& options() const { return options_; }

  // The limits that a server last reported. A server is asked only when a
  // request seems to be over them.
  Limits limits() const;

  template <typename Request>
  absl::StatusOr<ResponseTo<Request>> Call(const Request& request,
                                           absl::Time deadline) {
    if constexpr (Splittable<Request>) {
      if (!SeemsOverLimit(request)) {
        auto response = CallWhole(request, deadline);
        if (!CallsForSplit(response.status())) return response;
      }
      return FutureOf<ResponseTo<Request>>(
                 [&](auto done) { Split(request, deadline, std::move(done)); })
          .get();
    } else {
      return CallWhole(request, deadline);
    }
  }

  // Returns before `done` runs.
  template <typename Request>
  void Start(std::shared_ptr<const Request> request, absl::Time deadline,
             Callback<ResponseTo<Request>> done) {
    if constexpr (Splittable<Request>) {
      if (SeemsOverLimit(*request)) {
        return Split(*request, deadline, std::move(done));
      }
      done = [self = shared_from_this(), request, deadline,
              done = std::move(done)](
                 absl::StatusOr<ResponseTo<Request>> response) mutable {
        if (!self->CallsForSplit(response.status())) {
          return done(std::move(response));
        }
        self->Split(*request, deadline, std::move(done));
      };
    }
    StartWhole(std::move(request), deadline, std::move(done));
  }

 private:
  template <typename Request>
  Rpc MakeRpc(const Request& request, ResponseTo<Request>& response,
              absl::Time deadline) const {
    Rpc rpc = {Method<Request>::kPath, &request, &response, deadline,
               /*route=*/""};
    if constexpr (requires { RouteOf(request); }) {
      if (options_.route) rpc.route = RouteOf(request);
    }
    return rpc;
  }

  template <typename Request>
  static absl::StatusOr<ResponseTo<Request>> Checked(
      const Request& request, ResponseTo<Request> response) {
    if constexpr (std::same_as<Request, v1::BatchRequest>) {
      if (response.results_size() != request.operations_size()) {
        return absl::InternalError("the server gave a wrong number of results");
      }
    }
    return response;
  }

  template <typename Request>
  absl::StatusOr<ResponseTo<Request>> CallWhole(const Request& request,
                                                absl::Time deadline) {
    ResponseTo<Request> response;
    const absl::Status status = CallWithRetries(
        replicas_, MakeRpc(request, response, deadline), options_.retry);
    return status.ok() ? Checked(request, std::move(response)) : status;
  }

  template <typename Request>
  void StartWhole(std::shared_ptr<const Request> request, absl::Time deadline,
                  Callback<ResponseTo<Request>> done) {
    auto response = std::make_unique<ResponseTo<Request>>();
    Rpc rpc = MakeRpc(*request, *response, deadline);
    StartWithRetries(
        replicas_, std::move(rpc), options_.retry,
        [request = std::move(request), response = std::move(response),
         done = std::move(done)](const absl::Status& status) mutable {
          done(status.ok() ? Checked(*request, std::move(*response)) : status);
        });
  }

  template <typename Request>
  bool SeemsOverLimit(const Request& request) const {
    if (!options_.split) return false;
    const Limits known = limits();
    return !known.Admits(known.CostOf(request));
  }

  bool CallsForSplit(const absl::Status& status) const {
    return options_.split && IsOverLimit(status);
  }

  template <typename Request>
  void Split(const Request& request, absl::Time deadline,
             Callback<ResponseTo<Request>> done) {
    v1::BatchRequest batch;
    *batch.add_operations() = MakeOperation(request);
    Split(std::move(batch), deadline,
          [done = std::move(done)](
              absl::StatusOr<v1::BatchResponse> response) mutable {
            if (!response.ok()) return done(response.status());
            done(Unwrap<Request>(std::move(*response->mutable_results(0))));
          });
  }
  void Split(v1::BatchRequest request, absl::Time deadline,
             Callback<v1::BatchResponse> done);

  const std::shared_ptr<Replicas> replicas_;
  const ClientOptions options_;

  mutable absl::Mutex mutex_;
  Limits limits_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_SENDER_H_
