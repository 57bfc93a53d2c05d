#include "client/internal/transport/credentials.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "client/internal/transport/timer.h"
#include "client/options.h"
#include "grpcpp/security/credentials.h"
#include "net/certificates.h"

namespace pairingd::client::internal {
namespace {

struct Reloaded {
  net::Certificates certificates;
  absl::Duration interval;
  std::shared_ptr<grpc::ChannelCredentials> credentials =
      certificates.ForClient();
};

void ReloadLater(const std::shared_ptr<Reloaded>& tls) {
  Timer::After(tls->interval, [weak = std::weak_ptr(tls)] {
    const std::shared_ptr<Reloaded> tls = weak.lock();
    if (tls == nullptr) return;
    // Files that are half renewed will be whole at a later look.
    tls->certificates.Reload().IgnoreError();
    ReloadLater(tls);
  });
}

}  // namespace

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> MakeCredentials(
    const std::optional<TlsOptions>& tls) {
  if (!tls.has_value()) return grpc::InsecureChannelCredentials();
  if (tls->cert_file.empty() != tls->key_file.empty()) {
    return absl::InvalidArgumentError(
        "tls.cert_file and tls.key_file: give both or neither");
  }
  absl::StatusOr<net::Certificates> certificates = net::Certificates::Load(
      {.options = {"tls.cert_file", "tls.key_file", "tls.ca_file"},
       .paths = {tls->cert_file, tls->key_file, tls->ca_file}});
  if (!certificates.ok()) {
    return absl::InvalidArgumentError(certificates.status().message());
  }
  const auto reloaded = std::make_shared<Reloaded>(
      *std::move(certificates),
      std::max(tls->reload_interval, absl::Seconds(1)));
  ReloadLater(reloaded);
  return std::shared_ptr<grpc::ChannelCredentials>(reloaded,
                                                   reloaded->credentials.get());
}

}  // namespace pairingd::client::internal
