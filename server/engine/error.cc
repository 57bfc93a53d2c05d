#include "server/engine/error.h"

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace pairingd::server {

std::string_view ReasonName(Reason reason) {
  switch (reason) {
    case Reason::kMalformedMessage:
      return "MALFORMED_MESSAGE";
    case Reason::kMessageTooLarge:
      return "MESSAGE_TOO_LARGE";
    case Reason::kTooManyItems:
      return "TOO_MANY_ITEMS";
    case Reason::kUnknownField:
      return "UNKNOWN_FIELD";
    case Reason::kUnknownEnumValue:
      return "UNKNOWN_ENUM_VALUE";
    case Reason::kMissingField:
      return "MISSING_FIELD";
    case Reason::kUnknownSuite:
      return "UNKNOWN_SUITE";
    case Reason::kBrokenSuite:
      return "BROKEN_SUITE";
    case Reason::kUnsupportedEncoding:
      return "UNSUPPORTED_ENCODING";
    case Reason::kWrongLength:
      return "WRONG_LENGTH";
    case Reason::kScalarNotReduced:
      return "SCALAR_NOT_REDUCED";
    case Reason::kPointMalformed:
      return "POINT_MALFORMED";
    case Reason::kPointNotOnCurve:
      return "POINT_NOT_ON_CURVE";
    case Reason::kPointNotInSubgroup:
      return "POINT_NOT_IN_SUBGROUP";
    case Reason::kValueMalformed:
      return "VALUE_MALFORMED";
    case Reason::kValueNotInSubgroup:
      return "VALUE_NOT_IN_SUBGROUP";
    case Reason::kIdentityNotAllowed:
      return "IDENTITY_NOT_ALLOWED";
    case Reason::kOverloaded:
      return "OVERLOADED";
    case Reason::kShuttingDown:
      return "SHUTTING_DOWN";
    case Reason::kStreamExpired:
      return "STREAM_EXPIRED";
    case Reason::kCancelled:
      return "CANCELLED";
  }
}

absl::StatusCode ReasonCode(Reason reason) {
  switch (reason) {
    case Reason::kOverloaded:
    case Reason::kShuttingDown:
    case Reason::kStreamExpired:
      return absl::StatusCode::kUnavailable;
    case Reason::kCancelled:
      return absl::StatusCode::kCancelled;
    default:
      return absl::StatusCode::kInvalidArgument;
  }
}

std::string Error::Message() const {
  return field.empty() ? detail : absl::StrCat(field, ": ", detail);
}

Error Cancelled() {
  return {.reason = Reason::kCancelled, .detail = "the call was cancelled"};
}

Error MalformedMessage() {
  return {.reason = Reason::kMalformedMessage,
          .detail = "the request is not a valid protocol buffer of its type"};
}

Error Overloaded() {
  return {.reason = Reason::kOverloaded,
          .detail = "the server's queue is full; try again"};
}

Error ShuttingDown() {
  return {.reason = Reason::kShuttingDown,
          .detail =
              "the server is shutting down; send the unanswered requests on a "
              "new stream"};
}

Error StreamExpired() {
  return {.reason = Reason::kStreamExpired,
          .detail =
              "the stream has reached its greatest age; send the unanswered "
              "requests on a new one"};
}

}  // namespace pairingd::server
