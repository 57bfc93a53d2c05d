// The parts of the server, put together.

#ifndef PAIRINGD_SERVER_MAIN_SERVER_H_
#define PAIRINGD_SERVER_MAIN_SERVER_H_

#include <memory>
#include <optional>

#include "absl/status/status.h"
#include "grpcpp/server.h"
#include "server/cache/cache.h"
#include "server/main/address.h"
#include "server/main/flags.h"
#include "server/metrics/metrics.h"
#include "server/planner/catalog.h"
#include "server/planner/planner.h"
#include "server/rpc/admission.h"
#include "server/rpc/exchange.h"
#include "server/rpc/service.h"
#include "server/scheduler/scheduler.h"

namespace pairingd::server {

class Server {
 public:
  explicit Server(const Flags& flags);

  // Reports NOT_SERVING, takes no new calls, and gives those in progress a
  // grace period to finish.
  ~Server();

  // Starts serving, or returns Unavailable if an address cannot be had.
  absl::Status Listen();

  // After Listen, with the ports that were chosen.
  const Address& address() const { return address_; }
  const std::optional<Address>& metrics_address() const {
    return metrics_address_;
  }

 private:
  Address address_;
  std::optional<Address> metrics_address_;

  Cache cache_;
  Admission admission_;
  Metrics metrics_;
  Scheduler scheduler_;
  Catalog catalog_;
  Planner planner_;
  Backend backend_;
  Service service_;
  std::unique_ptr<grpc::Server> grpc_server_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_MAIN_SERVER_H_
