// From an address as users write it to gRPC targets that are safe to call.

#ifndef PAIRINGD_CLIENT_INTERNAL_TRANSPORT_ADDRESS_H_
#define PAIRINGD_CLIENT_INTERNAL_TRANSPORT_ADDRESS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "client/options.h"

namespace pairingd::client::internal {

struct Target {
  enum class Kind { kLocal, kRemote, kDefaultSocket };

  std::string name;
  Kind kind;
};

// Looks nothing up. Returns InvalidArgument, with a message that starts with
// `label`, for an empty item, a URL, a bare path, or plaintext that could leave
// this machine without `options.allow_plaintext`.
absl::StatusOr<std::vector<Target>> ParseAddress(std::string_view label,
                                                 std::string_view address,
                                                 const ClientOptions& options);

// The targets of a client that is given no address. Fails as ParseAddress and
// net::DefaultSocketPath do.
absl::StatusOr<std::vector<Target>> DefaultTargets(
    const ClientOptions& options);

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_TRANSPORT_ADDRESS_H_
