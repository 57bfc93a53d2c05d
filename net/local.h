// Where a client and a server on one machine meet, and which hosts are local.

#ifndef PAIRINGD_NET_LOCAL_H_
#define PAIRINGD_NET_LOCAL_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace pairingd::net {

// A server without --listen serves this, as well as the default socket. Any
// local user can take the port while the server is down.
inline constexpr std::string_view kDefaultPort = "127.0.0.1:50051";

// The path of this user's default socket, in a folder that no other user can
// write to. It is $XDG_RUNTIME_DIR/pairingd.sock if that folder is such a one.
// Otherwise it is pairingd-UID/pairingd.sock in $TMPDIR or /tmp, and the folder
// is made if it is missing, so that nobody else can make it later.
//
// Returns PermissionDenied if that folder is someone else's or open to others,
// and Unavailable if it cannot be made or the path does not suit a socket.
absl::StatusOr<std::string> DefaultSocketPath();

// The gRPC target of the Unix socket at `path`.
std::string UnixTarget(std::string_view path);

// Whether `host` is "localhost", an IPv4 loopback address, or the IPv6 one in
// brackets. No other name is known to be loopback without a look-up.
bool IsLoopback(std::string_view host);

}  // namespace pairingd::net

#endif  // PAIRINGD_NET_LOCAL_H_
