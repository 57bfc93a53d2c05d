// From what gRPC says of a failed call to a Status as errors.h reads it.

#ifndef PAIRINGD_CLIENT_INTERNAL_TRANSPORT_ERROR_DETAILS_H_
#define PAIRINGD_CLIENT_INTERNAL_TRANSPORT_ERROR_DETAILS_H_

#include <string_view>

#include "absl/status/status.h"

namespace pairingd::client::internal {

// `details` is a serialized google.rpc.Status, or empty.
absl::Status StatusWithDetails(int code, std::string_view message,
                               std::string_view details);

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_TRANSPORT_ERROR_DETAILS_H_
