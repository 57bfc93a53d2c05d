// The API's unary methods, found by the type of their request.

#ifndef PAIRINGD_CLIENT_METHODS_H_
#define PAIRINGD_CLIENT_METHODS_H_

#include <future>
#include <utility>

#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client {

// Receives the outcome of an asynchronous call, once.
template <typename Response>
using Callback = absl::AnyInvocable<void(absl::StatusOr<Response>)>;

// Calls `start` with a Callback, which fulfils the future.
template <typename Response, typename Start>
std::future<absl::StatusOr<Response>> FutureOf(Start start) {
  std::promise<absl::StatusOr<Response>> promise;
  auto future = promise.get_future();
  start([promise =
             std::move(promise)](absl::StatusOr<Response> response) mutable {
    promise.set_value(std::move(response));
  });
  return future;
}

// Describes the method that takes a `Request`. The five that can also be items
// of a batch name their fields in an Operation and in a Result.
template <typename Request>
struct Method;

template <typename Request>
using ResponseTo = typename Method<Request>::Response;

template <>
struct Method<v1::ListSuitesRequest> {
  using Response = v1::ListSuitesResponse;
  static constexpr char kPath[] = "/pairingd.v1.PairingService/ListSuites";
};

template <>
struct Method<v1::PairRequest> {
  using Response = v1::PairResponse;
  static constexpr char kPath[] = "/pairingd.v1.PairingService/Pair";
  static constexpr auto kOperation = &v1::Operation::mutable_pair;
  static constexpr auto kResult = &v1::Result::mutable_pair;
};

template <>
struct Method<v1::BlindRequest> {
  using Response = v1::BlindResponse;
  static constexpr char kPath[] = "/pairingd.v1.PairingService/Blind";
  static constexpr auto kOperation = &v1::Operation::mutable_blind;
  static constexpr auto kResult = &v1::Result::mutable_blind;
};

template <>
struct Method<v1::ProductRequest> {
  using Response = v1::ProductResponse;
  static constexpr char kPath[] = "/pairingd.v1.PairingService/Product";
  static constexpr auto kOperation = &v1::Operation::mutable_product;
  static constexpr auto kResult = &v1::Result::mutable_product;
};

template <>
struct Method<v1::CheckRequest> {
  using Response = v1::CheckResponse;
  static constexpr char kPath[] = "/pairingd.v1.PairingService/Check";
  static constexpr auto kOperation = &v1::Operation::mutable_check;
  static constexpr auto kResult = &v1::Result::mutable_check;
};

template <>
struct Method<v1::MultiplyRequest> {
  using Response = v1::MultiplyResponse;
  static constexpr char kPath[] = "/pairingd.v1.PairingService/Multiply";
  static constexpr auto kOperation = &v1::Operation::mutable_multiply;
  static constexpr auto kResult = &v1::Result::mutable_multiply;
};

template <>
struct Method<v1::BatchRequest> {
  using Response = v1::BatchResponse;
  static constexpr char kPath[] = "/pairingd.v1.PairingService/Batch";
};

}  // namespace pairingd::client

#endif  // PAIRINGD_CLIENT_METHODS_H_
