// The release, which the server and pairingctl share.

#ifndef PAIRINGD_NET_VERSION_H_
#define PAIRINGD_NET_VERSION_H_

#include <string_view>

namespace pairingd::net {

inline constexpr std::string_view kVersion = "0.1.0";

}  // namespace pairingd::net

#endif  // PAIRINGD_NET_VERSION_H_
