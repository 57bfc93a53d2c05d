#include "net/certificates.h"

#include <memory>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "grpc/grpc_security_constants.h"
#include "grpcpp/security/credentials.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/security/tls_certificate_provider.h"
#include "grpcpp/security/tls_credentials_options.h"
#include "net/pem.h"

namespace pairingd::net {

namespace tls = grpc::experimental;

absl::StatusOr<Certificates> Certificates::Load(TlsSource source) {
  Certificates certificates(std::move(source));
  const absl::StatusOr<bool> loaded = certificates.Reload();
  if (!loaded.ok()) return loaded.status();
  return certificates;
}

Certificates::Certificates(TlsSource source)
    : source_(std::move(source)),
      provider_(std::make_shared<tls::InMemoryCertificateProvider>()) {}

std::shared_ptr<grpc::ServerCredentials> Certificates::ForServer() const {
  auto options = tls::TlsServerCredentialsOptions::Create(provider_).value();
  if (!source_.paths.ca.empty()) {
    options.set_root_certificate_provider(provider_);
    options.set_cert_request_type(
        GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
    // A client that has several certificates chooses by this list.
    options.set_send_client_ca_list(true);
  }
  return tls::TlsServerCredentials(options);
}

std::shared_ptr<grpc::ChannelCredentials> Certificates::ForClient() const {
  tls::TlsChannelCredentialsOptions options;
  if (!source_.paths.ca.empty()) {
    options.set_root_certificate_provider(provider_);
  }
  if (!source_.paths.cert.empty()) {
    options.set_identity_certificate_provider(provider_);
  }
  return tls::TlsCredentials(options);
}

absl::StatusOr<bool> Certificates::Reload() {
  absl::StatusOr<TlsFiles> text = ReadTlsFiles(source_);
  if (!text.ok()) return text.status();
  if (*text == adopted_text_) return false;
  const absl::StatusOr<TlsFiles> pem = CheckTlsFiles(source_, *text);
  if (!pem.ok()) return pem.status();

  absl::Status status;
  if (!pem->ca.empty()) status.Update(provider_->UpdateRoot(pem->ca));
  if (!pem->cert.empty()) {
    status.Update(provider_->UpdateIdentityKeyCertPair(
        std::vector<tls::IdentityKeyOrSignerCertPair>{{pem->key, pem->cert}}));
  }
  if (!status.ok()) return status;
  adopted_text_ = *std::move(text);
  return true;
}

}  // namespace pairingd::net
