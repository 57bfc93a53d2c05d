#include "net/local.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace pairingd::net {
namespace {

// A relative path would lead each program to a folder of its own.
std::optional<std::string> FolderFromEnvironment(const char* variable) {
  const char* const value = std::getenv(variable);
  if (value == nullptr || value[0] != '/') return std::nullopt;
  return std::string(absl::StripSuffix(value, "/"));
}

bool IsOwnFolder(const struct stat& file, mode_t forbidden) {
  return S_ISDIR(file.st_mode) && file.st_uid == geteuid() &&
         (file.st_mode & forbidden) == 0;
}

absl::StatusOr<std::string> PrivateFolder() {
  struct stat file = {};
  // After `su`, the variable may still name the other user's folder.
  if (const auto runtime = FolderFromEnvironment("XDG_RUNTIME_DIR");
      runtime && stat(runtime->c_str(), &file) == 0 &&
      IsOwnFolder(file, S_IWGRP | S_IWOTH)) {
    return *runtime;
  }
  std::string folder =
      absl::StrCat(FolderFromEnvironment("TMPDIR").value_or("/tmp"),
                   "/pairingd-", geteuid());
  if ((mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) ||
      lstat(folder.c_str(), &file) != 0) {
    const std::string cause = std::generic_category().message(errno);
    return absl::UnavailableError(absl::StrCat(
        "cannot make ", folder, " for the default socket: ", cause));
  }
  if (IsOwnFolder(file, S_IRWXG | S_IRWXO)) return folder;
  return absl::PermissionDeniedError(
      absl::StrCat(folder,
                   " is not a folder of this user's with mode 0700, so the "
                   "default socket is not safe there; remove it, or set "
                   "XDG_RUNTIME_DIR to a private folder"));
}

}  // namespace

absl::StatusOr<std::string> DefaultSocketPath() {
  absl::StatusOr<std::string> path = PrivateFolder();
  if (!path.ok()) return path;
  *path += "/pairingd.sock";
  // gRPC's clients read a target with a comma as a list, and there is no escape
  // for it.
  if (path->find(',') != path->npos) {
    return absl::UnavailableError(absl::StrCat(
        *path, " has a comma, which the default socket's path cannot"));
  }
  if (path->size() < sizeof(sockaddr_un::sun_path)) return path;
  return absl::UnavailableError(
      absl::StrCat(*path, " is too long a path for the default socket"));
}

std::string UnixTarget(std::string_view path) {
  // gRPC reads a target as a URI.
  return "unix:" +
         absl::StrReplaceAll(path, {{"%", "%25"}, {"?", "%3F"}, {"#", "%23"}});
}

bool IsLoopback(std::string_view host) {
  if (host == "localhost") return true;
  if (absl::ConsumePrefix(&host, "[") && absl::ConsumeSuffix(&host, "]")) {
    in6_addr ipv6;
    return inet_pton(AF_INET6, std::string(host).c_str(), &ipv6) == 1 &&
           IN6_IS_ADDR_LOOPBACK(&ipv6);
  }
  in_addr ipv4;
  return inet_pton(AF_INET, std::string(host).c_str(), &ipv4) == 1 &&
         ntohl(ipv4.s_addr) >> 24 == IN_LOOPBACKNET;
}

}  // namespace pairingd::net
