// The hashes and encodings of a key wrap, which are all that sets drand's
// timelock encryption and SAKKE apart from the schemes on other suites.
//
// A wrap starts from a seed: random bytes sigma, if the dialect has any, and
// then the key. The seed fixes the exponent k, and travels masked by the k-th
// power of a pairing. So the recipient can repeat the wrap, and compare.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_IBE_DIALECT_H_
#define PAIRINGD_CLIENT_PROTOCOLS_IBE_DIALECT_H_

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/protocols/ibe_keys.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/remote_suite.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {

class IbeDialect {
 public:
  // `suite` must outlive the result.
  static std::unique_ptr<IbeDialect> Of(const RemoteSuite& suite,
                                        IbeScheme scheme);

  virtual ~IbeDialect() = default;

  virtual v1::PointEncoding point_encoding() const = 0;
  virtual v1::Encoding value_encoding() const = 0;
  virtual size_t sigma_bytes() const = 0;

  // Sakai-Kasahara's number for an identity.
  virtual absl::StatusOr<Secret> IdentityScalar(
      std::string_view identity) const = 0;

  virtual Secret Exponent(std::string_view seed,
                          std::string_view identity) const = 0;

  // Inverses of each other, which keep the length.
  virtual Secret Mask(std::string_view seed, std::string_view value) const = 0;
  virtual Secret Unmask(std::string_view masked,
                        std::string_view value) const = 0;
};

// The tag under which Boneh-Franklin hashes identities for `key`.
std::string IdentityDst(const IbePublicKey& key);

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_IBE_DIALECT_H_
