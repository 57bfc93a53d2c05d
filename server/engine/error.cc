#include "server/engine/error.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::server {
namespace {

using enum Reason;

constexpr std::pair<Reason, std::string_view> kNames[] = {
    {kMalformedMessage, "MALFORMED_MESSAGE"},
    {kMessageTooLarge, "MESSAGE_TOO_LARGE"},
    {kTooManyItems, "TOO_MANY_ITEMS"},
    {kUnknownField, "UNKNOWN_FIELD"},
    {kUnknownEnumValue, "UNKNOWN_ENUM_VALUE"},
    {kMissingField, "MISSING_FIELD"},
    {kUnknownSuite, "UNKNOWN_SUITE"},
    {kBrokenSuite, "BROKEN_SUITE"},
    {kUnsupportedEncoding, "UNSUPPORTED_ENCODING"},
    {kUnsupportedHash, "UNSUPPORTED_HASH"},
    {kWrongLength, "WRONG_LENGTH"},
    {kScalarNotReduced, "SCALAR_NOT_REDUCED"},
    {kPointMalformed, "POINT_MALFORMED"},
    {kPointNotOnCurve, "POINT_NOT_ON_CURVE"},
    {kPointNotInSubgroup, "POINT_NOT_IN_SUBGROUP"},
    {kValueMalformed, "VALUE_MALFORMED"},
    {kValueNotInSubgroup, "VALUE_NOT_IN_SUBGROUP"},
    {kIdentityNotAllowed, "IDENTITY_NOT_ALLOWED"},
    {kOverloaded, "OVERLOADED"},
    {kShuttingDown, "SHUTTING_DOWN"},
    {kStreamExpired, "STREAM_EXPIRED"},
    {kCancelled, "CANCELLED"},
};
static_assert(std::size(kNames) == kReasonCount);

}  // namespace

std::string_view ReasonName(Reason reason) {
  return std::ranges::find(kNames, reason, [](auto& n) { return n.first; })
      ->second;
}

absl::StatusCode ReasonCode(Reason reason) {
  switch (reason) {
    case kOverloaded:
    case kShuttingDown:
    case kStreamExpired:
      return absl::StatusCode::kUnavailable;
    case kCancelled:
      return absl::StatusCode::kCancelled;
    default:
      return absl::StatusCode::kInvalidArgument;
  }
}

std::string Error::Message() const {
  return field.empty() ? detail : absl::StrCat(field, ": ", detail);
}

void Error::ToProto(v1::Error& out) const {
  out.set_code(static_cast<int>(ReasonCode(reason)));
  out.set_message(Message());
  out.set_reason(ReasonName(reason));
  out.set_field(field);
}

Error Cancelled() {
  return {.reason = kCancelled, .detail = "the call was cancelled"};
}

Error MalformedMessage() {
  return {.reason = kMalformedMessage,
          .detail = "the request is not a valid protocol buffer of its type"};
}

Error Overloaded() {
  return {.reason = kOverloaded,
          .detail = "the server's queue is full; try again"};
}

Error ShuttingDown() {
  return {.reason = kShuttingDown,
          .detail =
              "the server is shutting down; send the unanswered requests on a "
              "new stream"};
}

Error StreamExpired() {
  return {.reason = kStreamExpired,
          .detail =
              "the stream has reached its greatest age; send the unanswered "
              "requests on a new one"};
}

}  // namespace pairingd::server
