#include "client/internal/transport/address.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/options.h"
#include "client/status_macros.h"
#include "net/local.h"

namespace pairingd::client::internal {
namespace {

constexpr char kServerVariable[] = "PAIRINGD_SERVER";

bool IsUnix(std::string_view target) {
  return target.starts_with("unix:") || target.starts_with("unix-abstract:");
}

// gRPC has lists of its own, which stay whole: "ipv4:A,B" and "unix:A,B".
std::vector<std::string> Split(std::string_view address) {
  if (address.starts_with("ipv4:") || address.starts_with("ipv6:")) {
    return {std::string(address)};
  }
  std::vector<std::string> targets;
  for (const std::string_view item : absl::StrSplit(address, ',')) {
    if (!targets.empty() && IsUnix(targets.back()) && !item.empty() &&
        !absl::StrContains(item, ':')) {
      absl::StrAppend(&targets.back(), ",", item);
    } else {
      targets.emplace_back(absl::StripAsciiWhitespace(item));
    }
  }
  return targets;
}

bool LooksLikePath(std::string_view target) {
  return !IsUnix(target) &&
         (target.starts_with('/') || target.starts_with("./") ||
          target.starts_with("../") || target.starts_with('~') ||
          target.ends_with(".sock"));
}

// `endpoint` is HOST or HOST:PORT.
bool IsLoopbackEndpoint(std::string_view endpoint) {
  if (net::IsLoopback(endpoint) || endpoint == "::1") return true;
  const size_t colon = endpoint.rfind(':');
  return colon != std::string_view::npos &&
         net::IsLoopback(endpoint.substr(0, colon)) &&
         std::ranges::all_of(endpoint.substr(colon + 1), absl::ascii_isalnum);
}

// A target that this function does not understand counts as remote. So does
// dns://AUTHORITY/NAME, since that name server may answer anything.
bool IsLocal(std::string_view target) {
  if (IsUnix(target)) return true;
  if (absl::ConsumePrefix(&target, "dns:") ||
      absl::ConsumePrefix(&target, "ipv4:") ||
      absl::ConsumePrefix(&target, "ipv6:")) {
    target = absl::StripPrefix(target, target.starts_with("///") ? "///" : "/");
  }
  const std::vector<std::string_view> endpoints = absl::StrSplit(target, ',');
  return std::ranges::all_of(endpoints, IsLoopbackEndpoint);
}

// Says why `target` is refused, or returns "" if it is acceptable.
std::string FaultOf(std::string_view target, const ClientOptions& options) {
  if (target.empty()) return "is empty, or has an empty item";
  if (target.starts_with("http://") || target.starts_with("https://")) {
    return "give HOST:PORT, and not a URL";
  }
  if (LooksLikePath(target)) {
    return absl::StrCat(absl::CHexEscape(target),
                        " looks like a path; give a socket as unix:PATH");
  }
  if (options.tls || options.allow_plaintext || IsLocal(target)) return "";
  return absl::StrCat(absl::CHexEscape(target),
                      " is not loopback, and operands are secret; set "
                      "options.tls, or options.allow_plaintext if the network "
                      "is private");
}

}  // namespace

absl::StatusOr<std::vector<Target>> ParseAddress(std::string_view label,
                                                 std::string_view address,
                                                 const ClientOptions& options) {
  std::vector<Target> targets;
  for (std::string& name : Split(address)) {
    if (const std::string fault = FaultOf(name, options); !fault.empty()) {
      return absl::InvalidArgumentError(absl::StrCat(label, ": ", fault));
    }
    const auto kind =
        IsLocal(name) ? Target::Kind::kLocal : Target::Kind::kRemote;
    targets.push_back({std::move(name), kind});
  }
  return targets;
}

absl::StatusOr<std::vector<Target>> DefaultTargets(
    const ClientOptions& options) {
  if (const char* const address = std::getenv(kServerVariable);
      address != nullptr && address[0] != '\0') {
    return ParseAddress(kServerVariable, address, options);
  }
  // With TLS the default is the port, because a certificate names a host and
  // proves that the server owns that port.
  if (options.tls) return ParseAddress("address", net::kDefaultPort, options);
  ASSIGN_OR_RETURN(const std::string path, net::DefaultSocketPath());
  return std::vector<Target>{
      {net::UnixTarget(path), Target::Kind::kDefaultSocket}};
}

}  // namespace pairingd::client::internal
