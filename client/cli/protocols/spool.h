// Keeps a secret on disk until it may be released, so that waiting takes no
// memory.

#ifndef PAIRINGD_CLIENT_CLI_PROTOCOLS_SPOOL_H_
#define PAIRINGD_CLIENT_CLI_PROTOCOLS_SPOOL_H_

#include <cstdio>
#include <memory>
#include <string_view>

#include "absl/status/status.h"
#include "client/protocols/payload.h"
#include "openssl/evp.h"

namespace pairingd::cli::schemes {

// Its file has no name, and is encrypted under a key that is only in memory.
// Its own errors are DataLoss.
class Spool {
 public:
  // In $TMPDIR, or else /tmp. Null if no file can be made there.
  static std::unique_ptr<Spool> Create();

  absl::Status Append(std::string_view bytes);

  // Gives `sink` all that was appended. Call it once, and last.
  absl::Status Release(protocols::Sink sink);

 private:
  using Cipher = std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)>;

  explicit Spool(std::FILE* file);

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  // One key stream, at the places of writing and of reading.
  Cipher writing_ = {EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free};
  Cipher reading_ = {EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free};
};

}  // namespace pairingd::cli::schemes

#endif  // PAIRINGD_CLIENT_CLI_PROTOCOLS_SPOOL_H_
