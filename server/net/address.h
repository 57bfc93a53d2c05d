// The addresses that the server listens on.

#ifndef PAIRINGD_SERVER_NET_ADDRESS_H_
#define PAIRINGD_SERVER_NET_ADDRESS_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace pairingd::server {

struct Address {
  // Reads HOST:PORT, [IPV6]:PORT or unix:PATH, or returns InvalidArgument.
  static absl::StatusOr<Address> Parse(std::string_view text);

  bool is_unix() const { return !path.empty(); }
  // Whether only this machine can reach it. Of host names, only "localhost" is
  // known to be so.
  bool IsLocal() const;
  std::string ToString() const;

  // Of a Unix socket.
  std::string path;
  // Otherwise. An IPv6 address has its brackets.
  std::string host;
  int port = 0;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_NET_ADDRESS_H_
