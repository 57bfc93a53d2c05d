#include "server/main/server.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "core/suite/registry.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server_builder.h"
#include "net/certificates.h"
#include "net/local.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/base/process.h"
#include "server/main/flags.h"
#include "server/main/log.h"
#include "server/metrics/metrics.h"
#include "server/net/ingress.h"
#include "server/net/listener.h"

namespace pairingd::server {
namespace {

// Enough for the program, and for its work under an ordinary load.
constexpr size_t kProgramBytes = 96 << 20;

// How long to wait for a previous server to give up its socket. That server
// probably has the same grace period as this one.
absl::Duration LockWait(const Flags& flags) {
  return flags.shutdown_grace + absl::Seconds(1);
}

Admission::Options QueueOptions(const Flags& flags) {
  return {.queue_bytes = flags.queue_bytes,
          .queue_time = absl::ToChronoNanoseconds(flags.queue_time),
          .workers = flags.workers,
          .max_message_bytes = flags.max_message_bytes};
}

absl::StatusOr<std::vector<Address>> ServiceAddresses(const Flags& flags) {
  std::vector addresses = {flags.listen};
  if (!flags.default_socket) return addresses;
  const absl::StatusOr<std::string> path = net::DefaultSocketPath();
  if (absl::IsPermissionDenied(path.status())) return path.status();
  // A server in a read-only sandbox has nowhere to put one.
  if (!path.ok()) LogError("serving no socket: ", path.status().message());
  if (path.ok()) addresses.push_back({.path = *path});
  return addresses;
}

Listener::Options ServiceOptions(std::vector<Address> addresses,
                                 const Flags& flags) {
  // A stream may open just as its connection reaches its greatest age. It then
  // ends itself at the same age, and has the grace period to answer what it has
  // read.
  return {.addresses = std::move(addresses),
          .socket_mode = flags.socket_mode,
          .lock_wait = LockWait(flags),
          .window_bytes = kWindowBytes,
          .max_connections = flags.max_connections,
          .max_streams = flags.max_streams,
          .max_connection_age = flags.max_connection_age,
          .connection_grace = flags.max_connection_age + flags.shutdown_grace};
}

Listener::Options HealthOptions(const Address& address, const Flags& flags) {
  return {.addresses = {address},
          .socket_mode = flags.socket_mode,
          .lock_wait = LockWait(flags),
          .window_bytes = 1 << 10,
          .max_connections = 256,
          .max_streams = 16,
          .max_connection_age = absl::Minutes(1),
          .connection_grace = absl::Seconds(10)};
}

std::string_view TransportName(const net::TlsFiles& tls) {
  if (tls.cert.empty()) return "plaintext";
  return tls.ca.empty() ? "TLS" : "mutual TLS";
}

}  // namespace

Server::Server(const Flags& flags)
    : flags_(flags),
      metrics_address_(flags.metrics_listen),
      ingress_(std::make_shared<Ingress>(TransportBytes(QueueOptions(flags)))),
      admission_(QueueOptions(flags),
                 std::bind_front(&Ingress::last_long_message, ingress_)),
      metrics_({.version = kVersion,
                .kernel = core::KernelName(flags.kernel),
                .workers = flags.workers,
                .cache_stats = [this] { return engine_.cache_stats(); },
                .check_stats = [this] { return engine_.check_stats(); },
                .queue_stats = [this] { return admission_.stats(); }}),
      engine_({.catalog = {.kernel = flags.kernel,
                           .allow_broken_suites = flags.allow_broken_suites,
                           .observe =
                               std::bind_front(&Metrics::AddStep, &metrics_)},
               .cache_bytes = flags.cache_bytes,
               .workers = flags.workers}),
      backend_{.limits = {.max_message_bytes = flags.max_message_bytes,
                          .max_items = flags.max_items,
                          .max_stream_age = absl::ToChronoNanoseconds(
                              flags.max_connection_age)},
               .engine = engine_,
               .admission = admission_,
               .metrics = metrics_,
               .suite_list = engine_.catalog().Describe()},
      service_(backend_) {
  v1::Limits& limits = *backend_.suite_list.mutable_limits();
  limits.set_max_message_bytes(flags.max_message_bytes);
  limits.set_max_items(flags.max_items);
}

Server::~Server() {
  ReportNotServing();
  service_.Drain();
  if (listener_) listener_->Close(flags_.shutdown_grace);
  engine_.Stop();
  metrics_.StopServing();
}

absl::Status Server::Start() {
  if (absl::Status status = LoadTls(); !status.ok()) return status;
  if (absl::Status status = engine_.SelfTest(); !status.ok()) return status;
  if (ResidentBytes() == SIZE_MAX) {
    LogError("cannot measure memory without /proc, so reading will be slow");
  }
  TendMemory();
  if (absl::Status status = Listen(); !status.ok()) return status;
  LogAddresses();
  return absl::OkStatus();
}

void Server::ReloadTls() {
  if (!certificates_) return;
  const absl::StatusOr<bool> changed = certificates_->Reload();
  if (changed.value_or(false)) LogInfo("reloaded the TLS files");
  if (!changed.ok() && changed.status() != last_reload_) {
    LogError("keeping the last good TLS files: ", changed.status().message());
  }
  last_reload_ = changed.status();
}

void Server::TendMemory() {
  const size_t ordinary = engine_.cache_stats().bytes + kProgramBytes;
  // Trimming takes the allocator's locks, so it waits until it is worth that.
  if (ResidentBytes() > ordinary) TrimHeap();
  ingress_->SetMemoryLimit(ordinary + flags_.queue_bytes +
                           TransportBytes(QueueOptions(flags_)));
}

void Server::ReportNotServing() {
  if (health_listener_) health_listener_->ReportNotServing();
  if (listener_) listener_->ReportNotServing();
}

absl::Status Server::LoadTls() {
  if (flags_.tls.cert.empty()) return absl::OkStatus();
  absl::StatusOr<net::Certificates> loaded = net::Certificates::Load(
      {.options = {"--tls_cert", "--tls_key", "--tls_client_ca"},
       .paths = flags_.tls});
  if (!loaded.ok()) return loaded.status();
  certificates_ = *std::move(loaded);
  return absl::OkStatus();
}

absl::Status Server::Listen() {
  if (metrics_address_) {
    const absl::StatusOr<int> port =
        metrics_.Serve(metrics_address_->ToString());
    if (!port.ok()) return port.status();
    metrics_address_->port = *port;
  }
  absl::StatusOr<std::vector<Address>> addresses = ServiceAddresses(flags_);
  if (!addresses.ok()) return addresses.status();
  listener_ =
      std::make_unique<Listener>(ServiceOptions(*std::move(addresses), flags_));
  grpc::ServerBuilder builder;
  ingress_->Register(builder);
  service_.Register(builder);
  absl::Status status = listener_->Serve(
      builder, certificates_ ? certificates_->ForServer()
                             : grpc::InsecureServerCredentials());
  if (!status.ok() || !flags_.health_listen) return status;
  return health_listener_.emplace(HealthOptions(*flags_.health_listen, flags_))
      .ServeHealth();
}

// Scripts wait for the last line.
void Server::LogAddresses() const {
  LogInfo("version ", kVersion, ", kernel ", core::KernelName(flags_.kernel),
          ", workers ", flags_.workers);
  LogInfo("self-test passed on ", engine_.catalog().suites().size(),
          " suites; serving ", TransportName(flags_.tls));
  if (metrics_address_) LogInfo("metrics on ", metrics_address_->ToString());
  if (health_listener_) {
    LogInfo("health on ", health_listener_->addresses().front().ToString());
  }
  const std::vector<Address>& addresses = listener_->addresses();
  if (addresses.size() > 1) {
    LogInfo("default socket on ", addresses[1].ToString());
  }
  LogInfo("listening on ", addresses[0].ToString());
}

}  // namespace pairingd::server
