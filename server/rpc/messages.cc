#include "server/rpc/messages.h"

#include <optional>
#include <string_view>

#include "google/protobuf/arena.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/error.h"
#include "server/engine/validate.h"
#include "server/metrics/metrics.h"
#include "server/rpc/wipe.h"

namespace pairingd::server {
namespace {

using google::protobuf::Arena;
using google::protobuf::Message;

bool IsPublic(const v1::Operation& operation) {
  return operation.check().public_operands() ||
         operation.product().public_operands() ||
         operation.multiply().public_operands();
}

}  // namespace

const google::protobuf::MethodDescriptor& DescriptorOf(Method method) {
  return *v1::Operation::descriptor()->file()->service(0)->method(
      static_cast<int>(method));
}

Messages::Messages(Method method) {
  if (method == Method::kStream) {
    MakeLists<v1::StreamRequest, v1::StreamResponse>();
  } else {
    MakeLists<v1::BatchRequest, v1::BatchResponse>();
  }
  if (method == Method::kListSuites) {
    request_ = Arena::Create<v1::ListSuitesRequest>(&arena_);
  }
  // A request that is a kind of operation is parsed into a list of one.
  const google::protobuf::Descriptor& kinds = *v1::Operation::descriptor();
  const google::protobuf::Descriptor* type = DescriptorOf(method).input_type();
  for (int i = 0; i < kinds.field_count(); ++i) {
    if (kinds.field(i)->message_type() != type) continue;
    request_ = v1::Operation::GetReflection()->MutableMessage(
        operations_->Add(), kinds.field(i));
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
  for (v1::Operation& operation : *operations_) {
    if (!IsPublic(operation)) Wipe(operation);
  }
  Wipe(*response_);
}

std::optional<Error> Messages::Parse(std::string_view bytes) {
  if (!request_->ParseFromString(bytes)) return MalformedMessage();
  // The engine checks each operation, so that a bad one harms no other.
  if (single_) return std::nullopt;
  return RefuseUnknown(request_->GetReflection()->GetUnknownFields(*request_));
}

const Message& Messages::Response() const {
  if (!single_) return *response_;
  const v1::Result& result = results_->Get(0);
  return v1::Result::GetReflection()->GetMessage(
      result,
      v1::Result::descriptor()->FindFieldByNumber(result.response_case()));
}

}  // namespace pairingd::server
