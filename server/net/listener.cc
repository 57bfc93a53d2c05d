#include "server/net/listener.h"

#include <sys/stat.h>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "grpc/compression.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/resource_quota.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server_builder.h"
#include "server/net/socket_lock.h"

namespace pairingd::server {
namespace {

constexpr char kServiceName[] = "pairingd.v1.PairingService";
constexpr int kMaxHealthRequestBytes = 1024;
constexpr int kMaxHealthMemoryBytes = 32 << 20;
// gRPC keeps a buffer for each connection, about as large as its largest read.
constexpr int kSocketBufferBytes = 256 << 10;
// A connection that says nothing is closed after this long.
constexpr absl::Duration kHandshakeTimeout = absl::Seconds(20);
// The clients ping a silent connection every 10 seconds. By default gRPC would
// hang up on them for it.
constexpr absl::Duration kLeastPingInterval = absl::Seconds(5);
// After this much silence, a connection with calls in progress is pinged, so
// that a client that has vanished does not keep its room for gRPC's two hours.
constexpr absl::Duration kKeepaliveTime = absl::Minutes(1);

int Milliseconds(absl::Duration duration) {
  return std::max<int>(1, absl::ToInt64Milliseconds(duration));
}

}  // namespace

Listener::Listener(Options options) : options_(std::move(options)) {
  grpc::EnableDefaultHealthCheckService(true);
}

Listener::~Listener() { Close(absl::ZeroDuration()); }

absl::Status Listener::Serve(
    grpc::ServerBuilder& builder,
    const std::shared_ptr<grpc::ServerCredentials>& credentials) {
  std::string all;
  const auto refusal = [](std::string_view address, std::string_view why) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", address, ": ", why));
  };
  for (Address& address : options_.addresses) {
    const std::string wanted = address.ToString();
    absl::StrAppend(&all, all.empty() ? "" : " and ", wanted);
    const absl::Status status =
        locks_.emplace_back().Acquire(address, options_.lock_wait);
    if (!status.ok()) return refusal(wanted, status.message());
    builder.AddListeningPort(wanted, credentials, &address.port);
  }

  ApplyLimits(builder);
  // Otherwise a second server would share the port, and say nothing.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // The mask gives a Unix socket its mode from the moment that it exists.
  const mode_t old_mask = umask(~options_.socket_mode & ACCESSPERMS);
  server_ = builder.BuildAndStart();
  umask(old_mask);
  if (server_ == nullptr) {
    return refusal(all, "the address is in use, or is not available here");
  }
  server_->GetHealthCheckService()->SetServingStatus(kServiceName, true);
  return absl::OkStatus();
}

absl::Status Listener::ServeHealth() {
  grpc::ServerBuilder builder;
  builder.RegisterCallbackGenericService(&nothing_);
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(kMaxHealthMemoryBytes));
  builder.SetMaxReceiveMessageSize(kMaxHealthRequestBytes);
  return Serve(builder, grpc::InsecureServerCredentials());
}

void Listener::ApplyLimits(grpc::ServerBuilder& builder) const {
  // gRPC would inflate a compressed message in full before it looked at the
  // size.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  // Left to itself, gRPC would let every call send megabytes unasked.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES,
                             options_.window_bytes);
  builder.AddChannelArgument(GRPC_ARG_TCP_RECEIVE_BUFFER_SIZE,
                             kSocketBufferBytes);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS,
                             Milliseconds(kKeepaliveTime));
  builder.AddChannelArgument(GRPC_ARG_MAX_ALLOWED_INCOMING_CONNECTIONS,
                             options_.max_connections);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS,
                             options_.max_streams);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS,
                             Milliseconds(kHandshakeTimeout));
  builder.AddChannelArgument(
      GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
      Milliseconds(kLeastPingInterval));
  if (options_.max_connection_age == absl::ZeroDuration()) return;
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                             Milliseconds(options_.max_connection_age));
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_GRACE_MS,
                             Milliseconds(options_.connection_grace));
}

void Listener::ReportNotServing() {
  if (server_ != nullptr) server_->GetHealthCheckService()->Shutdown();
}

void Listener::Close(absl::Duration grace) {
  if (server_ == nullptr) return;
  server_->Shutdown(absl::ToChronoTime(absl::Now() + grace));
  server_.reset();
}

}  // namespace pairingd::server
