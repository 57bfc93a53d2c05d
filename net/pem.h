// Reads and checks the certificates and the key of one end of a TLS connection.

#ifndef PAIRINGD_NET_PEM_H_
#define PAIRINGD_NET_PEM_H_

#include <string>

#include "absl/status/statusor.h"

namespace pairingd::net {

// One string for each file: its path, its text, or the option that names it.
struct TlsFiles {
  bool operator==(const TlsFiles&) const = default;

  // This end's chain and key: both or neither.
  std::string cert;
  std::string key;
  // The authorities that may vouch for the other end.
  std::string ca;
};

struct TlsSource {
  // For errors, as in "--tls_cert".
  TlsFiles options;
  // Empty for a file that is not given.
  TlsFiles paths;
};

// The text of the files. An error names the option and the path.
absl::StatusOr<TlsFiles> ReadTlsFiles(const TlsSource& source);

// Checks that every file is whole, that the key is the certificate's, that the
// certificate is valid now, and that OpenSSL would use them. Returns the PEM
// blocks that were checked, written afresh. An error names the option and the
// path, and quotes no file.
absl::StatusOr<TlsFiles> CheckTlsFiles(const TlsSource& source,
                                       const TlsFiles& text);

}  // namespace pairingd::net

#endif  // PAIRINGD_NET_PEM_H_
