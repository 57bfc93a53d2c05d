#include "client/internal/limits.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "client/errors.h"
#include "google/protobuf/io/coded_stream.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client::internal {
namespace {

// The bytes that a `cache_hit` or `equal` field takes.
constexpr size_t kFlagBytes = 2;

}  // namespace

size_t FieldBytes(size_t size) {
  return 1 + google::protobuf::io::CodedOutputStream::VarintSize64(size) + size;
}

bool IsOverLimit(const absl::Status& status) {
  if (!absl::IsInvalidArgument(status)) return false;
  const std::string reason = ErrorReason(status);
  return reason == "TOO_MANY_ITEMS" || reason == "MESSAGE_TOO_LARGE";
}

Limits::Limits(v1::ListSuitesResponse list)
    : max_items_(list.limits().max_items()),
      max_bytes_(list.limits().max_message_bytes()),
      list_(std::make_shared<v1::ListSuitesResponse>(std::move(list))) {}

Limits Limits::WithMaxItems(size_t max_items) const {
  Limits limits = *this;
  limits.max_items_ = std::min(max_items_, max_items);
  return limits;
}

Cost Limits::CostOf(const v1::PairRequest& request) const {
  return {0, request.ByteSizeLong(),
          ValueBytes(request.suite(), request.encoding()) + kFlagBytes};
}

Cost Limits::CostOf(const v1::BlindRequest& request) const {
  const size_t count = request.exponents_size();
  return {count, request.ByteSizeLong(),
          count * ValueBytes(request.suite(), request.encoding()) + kFlagBytes};
}

Cost Limits::CostOf(const v1::ProductRequest& request) const {
  const size_t count = request.factors_size();
  return {count, request.ByteSizeLong(),
          ValueBytes(request.suite(), request.encoding())};
}

Cost Limits::CostOf(const v1::CheckRequest& request) const {
  const size_t count = request.left_size() + request.right_size();
  return {count, request.ByteSizeLong(), kFlagBytes};
}

Cost Limits::CostOf(const v1::MultiplyRequest& request) const {
  size_t point_bytes = 0;
  for (const v1::PointEncodingSize& size :
       FindSuite(request.suite()).point_encodings()) {
    // The suite's default may be any of its encodings, so take the longest.
    if (request.encoding() == size.encoding() ||
        request.encoding() == v1::POINT_ENCODING_UNSPECIFIED) {
      point_bytes = std::max<size_t>(
          point_bytes, request.group() == v1::GROUP_G2 ? size.g2_size_bytes()
                                                       : size.g1_size_bytes());
    }
  }
  const size_t count = request.terms_size();
  return {count, request.ByteSizeLong(), FieldBytes(point_bytes)};
}

Cost Limits::CostOf(const v1::BatchRequest& request) const {
  Cost cost;
  for (const v1::Operation& operation : request.operations()) {
    cost = cost + CostOf(operation);
  }
  return cost;
}

Cost Limits::CostOf(const v1::Operation& operation) const {
  Cost alone;
  if (operation.has_pair()) alone = CostOf(operation.pair());
  if (operation.has_blind()) alone = CostOf(operation.blind());
  if (operation.has_product()) alone = CostOf(operation.product());
  if (operation.has_check()) alone = CostOf(operation.check());
  if (operation.has_multiply()) alone = CostOf(operation.multiply());
  return {alone.items + 1, FieldBytes(FieldBytes(alone.request_bytes)),
          FieldBytes(FieldBytes(alone.answer_bytes))};
}

size_t Limits::ValueBytes(std::string_view suite, v1::Encoding encoding) const {
  const auto& sizes = FindSuite(suite).encodings();
  const auto find = [&](v1::Encoding wanted) {
    return std::ranges::find(sizes, wanted, &v1::EncodingSize::encoding);
  };
  auto found =
      find(encoding == v1::ENCODING_UNSPECIFIED ? v1::ENCODING_T6 : encoding);
  if (found == sizes.end()) found = find(v1::ENCODING_T2);
  return FieldBytes(found == sizes.end() ? 0 : found->size_bytes());
}

const v1::Suite& Limits::FindSuite(std::string_view name) const {
  if (list_ != nullptr) {
    for (const v1::Suite& suite : list_->suites()) {
      if (suite.name() == name) return suite;
    }
  }
  return v1::Suite::default_instance();
}

}  // namespace pairingd::client::internal
