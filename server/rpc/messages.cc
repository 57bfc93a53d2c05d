#include "server/rpc/messages.h"

#include <optional>
#include <string_view>

#include "absl/base/no_destructor.h"
#include "google/protobuf/arena.h"
#include "google/protobuf/message.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/error.h"
#include "server/engine/validate.h"
#include "server/metrics/metrics.h"
#include "server/rpc/item_count.h"
#include "server/rpc/wipe.h"

namespace pairingd::server {
namespace {

using google::protobuf::Arena;
using google::protobuf::Message;

template <typename Request>
const CensusTaker& CensusTakerOf() {
  static const absl::NoDestructor<CensusTaker> taker(*Request::descriptor());
  return *taker;
}

}  // namespace

const CensusTaker& CensusTakerFor(Method method) {
  switch (method) {
    case Method::kListSuites:
      return CensusTakerOf<v1::ListSuitesRequest>();
    case Method::kPair:
      return CensusTakerOf<v1::PairRequest>();
    case Method::kBlind:
      return CensusTakerOf<v1::BlindRequest>();
    case Method::kProduct:
      return CensusTakerOf<v1::ProductRequest>();
    case Method::kCheck:
      return CensusTakerOf<v1::CheckRequest>();
    case Method::kMultiply:
      return CensusTakerOf<v1::MultiplyRequest>();
    case Method::kBatch:
      return CensusTakerOf<v1::BatchRequest>();
    case Method::kStream:
      return CensusTakerOf<v1::StreamRequest>();
  }
}

Messages::Messages(Method method) {
  if (method == Method::kStream) {
    MakeLists<v1::StreamRequest, v1::StreamResponse>();
  } else {
    MakeLists<v1::BatchRequest, v1::BatchResponse>();
  }
  switch (method) {
    case Method::kListSuites:
      request_ = Arena::Create<v1::ListSuitesRequest>(&arena_);
      break;
    case Method::kPair:
      request_ = operations_->Add()->mutable_pair();
      break;
    case Method::kBlind:
      request_ = operations_->Add()->mutable_blind();
      break;
    case Method::kProduct:
      request_ = operations_->Add()->mutable_product();
      break;
    case Method::kCheck:
      request_ = operations_->Add()->mutable_check();
      break;
    case Method::kMultiply:
      request_ = operations_->Add()->mutable_multiply();
      break;
    case Method::kBatch:
    case Method::kStream:
      break;
  }
  single_ = !operations_->empty();
}

template <typename Request, typename Reply>
void Messages::MakeLists() {
  auto* const request = Arena::Create<Request>(&arena_);
  auto* const response = Arena::Create<Reply>(&arena_);
  request_ = request;
  response_ = response;
  operations_ = request->mutable_operations();
  results_ = response->mutable_results();
}

Messages::~Messages() {
  for (v1::Operation& operation : *operations_) Wipe(operation);
  for (v1::Result& result : *results_) Wipe(result);
}

std::optional<Error> Messages::Parse(std::string_view bytes) {
  if (!request_->ParseFromString(bytes)) return MalformedMessage();
  // The planner checks each operation, so that a bad one harms no other.
  if (single_) return std::nullopt;
  return RefuseUnknown(request_->GetReflection()->GetUnknownFields(*request_));
}

const Message& Messages::Response() const {
  if (!single_) return *response_;
  const v1::Result& result = results_->Get(0);
  switch (result.response_case()) {
    case v1::Result::kPair:
      return result.pair();
    case v1::Result::kBlind:
      return result.blind();
    case v1::Result::kProduct:
      return result.product();
    case v1::Result::kCheck:
      return result.check();
    default:
      return result.multiply();
  }
}

}  // namespace pairingd::server
