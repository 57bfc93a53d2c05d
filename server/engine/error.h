// Why a request or an operation was refused. docs/api.md explains each reason.

#ifndef PAIRINGD_SERVER_ENGINE_ERROR_H_
#define PAIRINGD_SERVER_ENGINE_ERROR_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::server {

enum class Reason {
  kMalformedMessage,
  kMessageTooLarge,
  kTooManyItems,
  kUnknownField,
  kUnknownEnumValue,
  kMissingField,
  kUnknownSuite,
  kBrokenSuite,
  kUnsupportedEncoding,
  kUnsupportedHash,
  kWrongLength,
  kScalarNotReduced,
  kPointMalformed,
  kPointNotOnCurve,
  kPointNotInSubgroup,
  kValueMalformed,
  kValueNotInSubgroup,
  kIdentityNotAllowed,
  kOverloaded,
  kShuttingDown,
  kStreamExpired,
  kCancelled,
};

inline constexpr int kReasonCount = static_cast<int>(Reason::kCancelled) + 1;

// The name that callers see, such as POINT_NOT_ON_CURVE.
std::string_view ReasonName(Reason reason);
absl::StatusCode ReasonCode(Reason reason);

struct Error {
  // The field and the detail, as one sentence.
  std::string Message() const;
  void ToProto(v1::Error& out) const;

  Reason reason;
  // The path to the field at fault, or empty if it is the request as a whole.
  std::string field;
  // Never quotes an operand, or any other text from the caller.
  std::string detail;
};

// The errors that always read the same.
Error Cancelled();
Error MalformedMessage();
Error Overloaded();
Error ShuttingDown();
Error StreamExpired();

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_ERROR_H_
