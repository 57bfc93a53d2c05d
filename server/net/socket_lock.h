// Makes sure that an address is free before gRPC is given it.
//
// gRPC replaces any socket at its path, even one that is being served, and is
// content with a host name if it can bind just one of its addresses.

#ifndef PAIRINGD_SERVER_NET_SOCKET_LOCK_H_
#define PAIRINGD_SERVER_NET_SOCKET_LOCK_H_

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "server/net/address.h"

namespace pairingd::server {

// For a Unix socket, it holds a lock on PATH.lock, so that of two servers that
// start at once only one gets the path. Keep it until the socket is gone.
class SocketLock {
 public:
  SocketLock() = default;
  SocketLock(const SocketLock&) = delete;
  SocketLock& operator=(const SocketLock&) = delete;
  ~SocketLock();

  // Call this once. It waits up to `patience` for a server that is stopping to
  // let go of the lock. An error's message says only why the address cannot be
  // had.
  absl::Status Acquire(const Address& address, absl::Duration patience);

 private:
  // Returns false if another process has the lock.
  absl::StatusOr<bool> TryLock(const std::string& path);

  std::string lock_path_;
  int lock_ = -1;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_NET_SOCKET_LOCK_H_
