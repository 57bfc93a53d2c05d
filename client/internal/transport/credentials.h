// From TlsOptions to gRPC's credentials.

#ifndef PAIRINGD_CLIENT_INTERNAL_TRANSPORT_CREDENTIALS_H_
#define PAIRINGD_CLIENT_INTERNAL_TRANSPORT_CREDENTIALS_H_

#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "client/options.h"

namespace grpc {
class ChannelCredentials;
}  // namespace grpc

namespace pairingd::client::internal {

// The credentials follow their files for as long as the pointer, or a copy of
// it, is kept. Returns InvalidArgument for a file that cannot be used. Its
// message starts with the option, such as "tls.key_file: ".
absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> MakeCredentials(
    const std::optional<TlsOptions>& tls);

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_TRANSPORT_CREDENTIALS_H_
