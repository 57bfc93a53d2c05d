// A gRPC server on its addresses, with the standard health service.

#ifndef PAIRINGD_SERVER_NET_LISTENER_H_
#define PAIRINGD_SERVER_NET_LISTENER_H_

#include <sys/types.h>

#include <list>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "grpcpp/generic/callback_generic_service.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "server/net/address.h"
#include "server/net/socket_lock.h"

namespace pairingd::server {

class Listener {
 public:
  struct Options {
    std::vector<Address> addresses;
    mode_t socket_mode;
    // How long to wait for the lock on a socket's path.
    absl::Duration lock_wait;
    // What a sender may send on a call before it is read.
    int window_bytes;
    int max_connections;
    // On each connection.
    int max_streams;
    // Zero for no limit.
    absl::Duration max_connection_age;
    // How long the calls on a connection may outlast its age.
    absl::Duration connection_grace;
  };

  explicit Listener(Options options);
  // Cancels the calls that are left.
  ~Listener();

  // Serves what `builder` has, and reports SERVING. Returns Unavailable if an
  // address cannot be had.
  absl::Status Serve(
      grpc::ServerBuilder& builder,
      const std::shared_ptr<grpc::ServerCredentials>& credentials);
  // Likewise, but serves health alone, in plaintext.
  absl::Status ServeHealth();

  // Once it serves, these have the ports that were chosen.
  const std::vector<Address>& addresses() const { return options_.addresses; }

  // These two do nothing unless it serves.
  void ReportNotServing();
  // Takes no new calls, and cancels those that outlast `grace`.
  void Close(absl::Duration grace);

 private:
  void ApplyLimits(grpc::ServerBuilder& builder) const;

  Options options_;
  std::list<SocketLock> locks_;
  // Answers UNIMPLEMENTED. gRPC builds no server without a service of ours.
  grpc::CallbackGenericService nothing_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_NET_LISTENER_H_
