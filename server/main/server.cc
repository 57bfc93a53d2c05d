#include "server/main/server.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <functional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "core/suite/registry.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server_builder.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/main/flags.h"
#include "server/metrics/metrics.h"
#include "server/planner/catalog.h"

namespace pairingd::server {
namespace {

constexpr std::chrono::seconds kShutdownGrace(10);

// gRPC replaces whatever socket is at its path, even one that is being served.
bool SocketIsLive(const std::string& path) {
  sockaddr_un address = {.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof(address.sun_path) - 1);
  const int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
  const bool live = connect(probe, reinterpret_cast<sockaddr*>(&address),
                            sizeof(address)) == 0 ||
                    errno == EAGAIN;
  close(probe);
  return live;
}

}  // namespace

Server::Server(const Flags& flags)
    : address_(flags.listen),
      metrics_address_(flags.metrics_listen),
      cache_(flags.cache_bytes),
      admission_(flags.queue_bytes),
      metrics_({.version = kVersion,
                .kernel = core::KernelName(flags.kernel),
                .workers = flags.workers,
                .cache_stats = [this] { return cache_.stats(); },
                .queued_bytes = [this] { return admission_.used_bytes(); }}),
      scheduler_(flags.workers),
      catalog_({.kernel = flags.kernel,
                .allow_broken_suites = flags.allow_broken_suites,
                .observe = std::bind_front(&Metrics::AddStep, &metrics_)},
               scheduler_),
      planner_{catalog_, scheduler_, cache_},
      backend_{.limits = {flags.max_message_bytes, flags.max_items},
               .planner = planner_,
               .admission = admission_,
               .metrics = metrics_},
      service_(backend_) {
  for (const ServedSuite& suite : catalog_.suites()) {
    metrics_.AddSuite(suite.info->name);
  }
  catalog_.Describe(backend_.suite_list);
  v1::Limits& limits = *backend_.suite_list.mutable_limits();
  limits.set_max_message_bytes(flags.max_message_bytes);
  limits.set_max_items(flags.max_items);
}

Server::~Server() {
  if (grpc_server_ != nullptr) {
    grpc_server_->GetHealthCheckService()->Shutdown();
    service_.Drain();
    grpc_server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
  }
  scheduler_.Stop();
}

absl::Status Server::Listen() {
  if (metrics_address_) {
    const absl::StatusOr<int> port =
        metrics_.Serve(metrics_address_->ToString());
    if (!port.ok()) return port.status();
    metrics_address_->port = *port;
  }

  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  // Otherwise a second server would share the port, and say nothing.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddListeningPort(address_.ToString(),
                           grpc::InsecureServerCredentials(), &address_.port);
  service_.Register(builder);
  const std::string wanted = address_.ToString();
  if (!address_.is_unix() || !SocketIsLive(address_.path)) {
    grpc_server_ = builder.BuildAndStart();
  }
  if (grpc_server_ == nullptr) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", wanted,
                     ": the address is in use, or is not available here"));
  }
  grpc_server_->GetHealthCheckService()->SetServingStatus(
      "pairingd.v1.PairingService", true);
  return absl::OkStatus();
}

}  // namespace pairingd::server
