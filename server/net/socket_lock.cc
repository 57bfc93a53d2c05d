#include "server/net/socket_lock.h"

#include <fcntl.h>
#include <netdb.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "server/net/address.h"

namespace pairingd::server {
namespace {

absl::Status Refusal(int error) {
  if (error == 0) return absl::OkStatus();
  return absl::UnavailableError(error == EADDRINUSE
                                    ? "the address is in use"
                                    : std::generic_category().message(error));
}

// These two return errno, or 0.

int TryBind(const addrinfo& address) {
  const int probe = socket(address.ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (probe < 0) return errno;
  const absl::Cleanup closer = [probe] { close(probe); };
  const int on = 1;
  setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
  return bind(probe, address.ai_addr, address.ai_addrlen) == 0 ? 0 : errno;
}

int TryConnect(const std::string& path) {
  const int probe =
      socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (probe < 0) return errno;
  const absl::Cleanup closer = [probe] { close(probe); };
  sockaddr_un address = {.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof(address.sun_path) - 1);
  const auto* const peer = reinterpret_cast<const sockaddr*>(&address);
  return connect(probe, peer, sizeof(address)) == 0 ? 0 : errno;
}

// Refuses only a port that is taken. Whether any other fault matters is for
// gRPC to say: it serves [::] on a machine without IPv6, for one.
absl::Status CheckPort(const Address& address) {
  const std::string host(
      absl::StripSuffix(absl::StripPrefix(address.host, "["), "]"));
  const addrinfo hints = {.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(
          host.c_str(), absl::StrCat(address.port).c_str(), &hints, &found)) {
    return absl::UnavailableError(gai_strerror(error));
  }
  const absl::Cleanup freer = [found] { freeaddrinfo(found); };
  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    if (TryBind(*each) == EADDRINUSE) return Refusal(EADDRINUSE);
  }
  return absl::OkStatus();
}

// The path must be vacant, or a socket on which nobody listens. The lock does
// not show that, since other programs do not take it.
absl::Status CheckPath(const std::string& path) {
  struct stat file = {};
  if (lstat(path.c_str(), &file) != 0) {
    return Refusal(errno == ENOENT ? 0 : errno);
  }
  if (!S_ISSOCK(file.st_mode)) {
    return absl::UnavailableError("the path exists, and is not a socket");
  }
  const int error = TryConnect(path);
  if (error == ECONNREFUSED) return absl::OkStatus();
  return Refusal(error == 0 || error == EAGAIN ? EADDRINUSE : error);
}

bool IsAt(int file, const std::string& path) {
  struct stat held = {};
  struct stat named = {};
  return fstat(file, &held) == 0 && lstat(path.c_str(), &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

}  // namespace

SocketLock::~SocketLock() {
  if (lock_ < 0) return;
  // Lock files are empty, so one with contents belongs to another program.
  if (IsAt(lock_, lock_path_) && lseek(lock_, 0, SEEK_END) == 0) {
    unlink(lock_path_.c_str());
  }
  close(lock_);
}

absl::Status SocketLock::Acquire(const Address& address,
                                 absl::Duration patience) {
  if (!address.is_unix()) return CheckPort(address);
  // A server that is stopping closes its socket before it gives up the lock.
  const absl::Time deadline = absl::Now() + patience;
  while (true) {
    const absl::StatusOr<bool> locked = TryLock(address.path + ".lock");
    if (!locked.ok()) return locked.status();
    absl::Status vacant = CheckPath(address.path);
    if (*locked || !vacant.ok()) return vacant;
    if (absl::Now() > deadline) return Refusal(EADDRINUSE);
    absl::SleepFor(absl::Milliseconds(20));
  }
}

absl::StatusOr<bool> SocketLock::TryLock(const std::string& path) {
  const std::string failure = absl::StrCat("cannot lock ", path);
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC,
                        S_IRUSR | S_IWUSR);
  if (file < 0) return absl::ErrnoToStatus(errno, failure);
  absl::Cleanup closer = [file] { close(file); };
  if (flock(file, LOCK_EX | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) return false;
    return absl::ErrnoToStatus(errno, failure);
  }
  // If the last holder has just removed the file, locking it would keep nobody
  // out.
  if (!IsAt(file, path)) return false;
  std::move(closer).Cancel();
  lock_ = file;
  lock_path_ = path;
  return true;
}

}  // namespace pairingd::server
