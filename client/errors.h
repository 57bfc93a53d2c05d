// What the server said about an error, kept in an absl::Status. An operation
// gives the same Status alone as in a batch.

#ifndef PAIRINGD_CLIENT_ERRORS_H_
#define PAIRINGD_CLIENT_ERRORS_H_

#include <string>

#include "absl/status/status.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client {

// The stable reason, such as "POINT_NOT_IN_SUBGROUP". Empty if the error did
// not come from pairingd, as when it cannot be reached.
std::string ErrorReason(const absl::Status& status);

// The path to the field at fault, such as "left[1].base.pairing.g2". Empty if
// there is none.
std::string ErrorField(const absl::Status& status);

// OK if `result`, of a batch or a stream, holds a response; else its error.
absl::Status ResultStatus(const v1::Result& result);

// Converts an error of the API to a Status, which is never OK.
absl::Status ToStatus(const v1::Error& error);

// The inverse of ToStatus.
v1::Error ToError(const absl::Status& status);

}  // namespace pairingd::client

#endif  // PAIRINGD_CLIENT_ERRORS_H_
