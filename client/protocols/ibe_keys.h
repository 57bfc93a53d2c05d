// The keys of identity-based encryption, and their stored forms. Points are in
// the suite's default encoding, except that SAKKE's are uncompressed.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_IBE_KEYS_H_
#define PAIRINGD_CLIENT_PROTOCOLS_IBE_KEYS_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/protocols/local/secret.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {

enum class IbeScheme { kBonehFranklin, kSakaiKasahara };

// "bf" or "sk".
std::string_view SchemeName(IbeScheme scheme);

// All that a sender needs, besides an identity.
struct IbePublicKey {
  std::string suite;
  IbeScheme scheme = IbeScheme::kBonehFranklin;
  // Of `point` and of ciphertexts. Private keys are in the other group.
  v1::Group group = v1::GROUP_G1;
  // Under which Boneh-Franklin hashes identities. Empty for the usual one.
  std::string dst;
  std::string point;

  bool operator==(const IbePublicKey&) const = default;
};

struct IbeMasterKey {
  IbePublicKey public_key;
  Secret scalar;
};

struct IbePrivateKey {
  IbePublicKey public_key;
  std::string identity;
  Secret point;
};

// Each is one line, as record.h describes.
std::string FormatKey(const IbePublicKey& key);
Secret FormatKey(const IbeMasterKey& key);
Secret FormatKey(const IbePrivateKey& key);

// These return InvalidArgument with the cause. Points and scalars are checked
// when the key is used.
absl::StatusOr<IbePublicKey> ParseIbePublicKey(std::string_view text);
absl::StatusOr<IbeMasterKey> ParseIbeMasterKey(std::string_view text);
absl::StatusOr<IbePrivateKey> ParseIbePrivateKey(std::string_view text);

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_IBE_KEYS_H_
