// TLS credentials that follow their files.
//
// gRPC's own file watcher drops a good pair before it tries a new one. So the
// files are checked here, and handed over in memory. That interface is
// experimental, and only certificates.cc uses it.

#ifndef PAIRINGD_NET_CERTIFICATES_H_
#define PAIRINGD_NET_CERTIFICATES_H_

#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "net/pem.h"

namespace grpc {
class ChannelCredentials;
class ServerCredentials;
namespace experimental {
class InMemoryCertificateProvider;
}  // namespace experimental
}  // namespace grpc

namespace pairingd::net {

// The credentials may outlive it. For one thread at a time.
class Certificates {
 public:
  // Fails as ReadTlsFiles and CheckTlsFiles do.
  static absl::StatusOr<Certificates> Load(TlsSource source);

  // Needs a chain and a key. With authorities, it requires a certificate of
  // every client.
  std::shared_ptr<grpc::ServerCredentials> ForServer() const;
  // Without authorities, it trusts the system's.
  std::shared_ptr<grpc::ChannelCredentials> ForClient() const;

  // Reads the files again, and returns whether they had changed. New
  // connections then use them. After an error, the last good files stay in use.
  absl::StatusOr<bool> Reload();

 private:
  explicit Certificates(TlsSource source);

  TlsSource source_;
  std::optional<TlsFiles> adopted_text_;
  std::shared_ptr<grpc::experimental::InMemoryCertificateProvider> provider_;
};

}  // namespace pairingd::net

#endif  // PAIRINGD_NET_CERTIFICATES_H_
