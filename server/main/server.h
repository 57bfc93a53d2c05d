// The parts of the server, put together.

#ifndef PAIRINGD_SERVER_MAIN_SERVER_H_
#define PAIRINGD_SERVER_MAIN_SERVER_H_

#include <memory>
#include <optional>

#include "absl/status/status.h"
#include "net/certificates.h"
#include "server/engine/engine.h"
#include "server/main/flags.h"
#include "server/metrics/metrics.h"
#include "server/net/address.h"
#include "server/net/ingress.h"
#include "server/net/listener.h"
#include "server/rpc/admission/admission.h"
#include "server/rpc/exchange.h"
#include "server/rpc/service.h"

namespace pairingd::server {

class Server {
 public:
  // `flags` must outlive the server.
  explicit Server(const Flags& flags);

  // Reports NOT_SERVING, takes no new calls, and gives those in progress the
  // grace period to finish.
  ~Server();

  // Reads the TLS files, tests the kernel, and only then listens. Logs the
  // addresses once it has them all. An error is one line.
  absl::Status Start();

  // Adopts the TLS files, if there are any and they have changed. Logs each
  // change, and each new fault, once.
  void ReloadTls();

  // Gives the system back the memory that a burst of load has left free, and
  // fits the limit on the rest to what the cache holds now.
  void TendMemory();

  // Changes nothing but what the health service says.
  void ReportNotServing();

 private:
  absl::Status LoadTls();
  absl::Status Listen();
  void LogAddresses() const;

  const Flags& flags_;
  std::optional<Address> metrics_address_;

  const std::shared_ptr<Ingress> ingress_;
  Admission admission_;
  Metrics metrics_;
  Engine engine_;
  Backend backend_;
  Service service_;

  std::optional<net::Certificates> certificates_;
  absl::Status last_reload_;
  std::unique_ptr<Listener> listener_;
  // This is a second gRPC server, because one serves all its methods on all its
  // ports.
  std::optional<Listener> health_listener_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_MAIN_SERVER_H_
