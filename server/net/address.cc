#include "server/net/address.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/un.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "net/local.h"

namespace pairingd::server {
namespace {

bool IsIpv6(std::string_view host) {
  in6_addr address;
  return absl::ConsumePrefix(&host, "[") && absl::ConsumeSuffix(&host, "]") &&
         inet_pton(AF_INET6, std::string(host).c_str(), &address) == 1;
}

bool IsHost(std::string_view host) {
  return IsIpv6(host) ||
         (!host.empty() && std::ranges::all_of(host, [](char c) {
           return absl::ascii_isalnum(c) || c == '.' || c == '-' || c == '_';
         }));
}

}  // namespace

absl::StatusOr<Address> Address::Parse(std::string_view text) {
  if (absl::ConsumePrefix(&text, "unix:")) {
    // gRPC also writes an absolute path as unix:///PATH.
    if (text.starts_with("///")) text.remove_prefix(2);
    constexpr size_t kMaxPath = sizeof(sockaddr_un::sun_path) - 1;
    if (text.empty() || text.size() > kMaxPath) {
      return absl::InvalidArgumentError(
          absl::StrCat("a socket's path needs 1 to ", kMaxPath, " bytes"));
    }
    return Address{.path = std::string(text)};
  }
  const size_t colon = text.rfind(':');
  int port = 0;
  if (colon == text.npos || !IsHost(text.substr(0, colon)) ||
      !absl::SimpleAtoi(text.substr(colon + 1), &port) || port < 0 ||
      port > 65535) {
    return absl::InvalidArgumentError(
        "expected HOST:PORT, such as 127.0.0.1:50051 or [::1]:50051");
  }
  return Address{.host = std::string(text.substr(0, colon)), .port = port};
}

bool Address::IsLocal() const { return is_unix() || net::IsLoopback(host); }

std::string Address::ToString() const {
  return is_unix() ? net::UnixTarget(path) : absl::StrCat(host, ":", port);
}

}  // namespace pairingd::server
