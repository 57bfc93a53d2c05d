// Identity-based key wrapping, by Boneh and Franklin or by Sakai and Kasahara,
// secure against chosen ciphertexts. hybrid.h encrypts messages with it.
//
// Boneh-Franklin on bls12-381 is drand's timelock encryption (timelock.h), and
// Sakai-Kasahara on sakke-1024 is SAKKE (RFC 6508).

#ifndef PAIRINGD_CLIENT_PROTOCOLS_IBE_H_
#define PAIRINGD_CLIENT_PROTOCOLS_IBE_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/protocols/ibe_keys.h"  // IWYU pragma: export
#include "client/protocols/local/secret.h"
#include "client/protocols/remote_suite.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {

// Each function takes one round trip unless it says otherwise, and reports
// errors as refusal.h says. An identity is any bytes, at least one. No secret
// key reaches the server's cache. Thread-safe; copies are cheap.
class Ibe {
 public:
  // Of a key that is wrapped.
  static constexpr size_t kKeyBytes = 16;

  // `cache` is for the pairing that a wrap raises, which in Boneh-Franklin
  // depends on the identity. USE makes later wraps to that identity faster, and
  // lets callers who share the cache learn who was encrypted to. By default the
  // server keeps it only for a caller with a certificate or on a Unix socket.
  explicit Ibe(RemoteSuite suite,
               v1::CachePolicy cache = v1::CACHE_POLICY_UNSPECIFIED)
      : suite_(std::move(suite)), cache_(cache) {}

  // A new master key, whose public key is in `group`.
  absl::StatusOr<IbeMasterKey> SetUp(IbeScheme scheme,
                                     v1::Group group = v1::GROUP_G1) const;

  // The master key that has this scalar, which is as long as the group order.
  absl::StatusOr<IbeMasterKey> SetUp(IbeScheme scheme, v1::Group group,
                                     Secret scalar) const;

  absl::StatusOr<IbePrivateKey> Extract(const IbeMasterKey& master_key,
                                        std::string_view identity) const;

  // For keys from elsewhere. A private key must be that of its identity, under
  // its public key.
  absl::Status Validate(const IbePublicKey& public_key) const;
  absl::Status Validate(const IbePrivateKey& private_key) const;

  // U ‖ V ‖ W, or SAKKE's encapsulated data. `key` must be random and used for
  // one wrap: SAKKE adds no randomness of its own.
  absl::StatusOr<std::string> WrapKey(const IbePublicKey& public_key,
                                      std::string_view identity,
                                      const Secret& key) const;

  // For known answers. `sigma` has 16 bytes, or none in SAKKE.
  absl::StatusOr<std::string> WrapKeyWithSigma(const IbePublicKey& public_key,
                                               std::string_view identity,
                                               const Secret& key,
                                               const Secret& sigma) const;

  // Two round trips: the pairing uncovers the exponent, which then must give
  // the point that `wrapped` starts with.
  absl::StatusOr<Secret> UnwrapKey(const IbePrivateKey& private_key,
                                   std::string_view wrapped) const;

  // WrapKey for each of `keys`, which share one pairing and one round trip.
  absl::StatusOr<std::vector<std::string>> WrapEach(
      const IbePublicKey& public_key, std::string_view identity,
      std::span<const Secret> keys) const;

  enum class KeyIs {
    kSecret,
    // As a drand beacon is. The server may cache such a key. It comes from
    // strangers, so the first round trip validates it too.
    kPublished,
  };

  // The outcome of UnwrapKey for each, in two round trips for all. A bad wrap
  // affects only its own. Any other error is the outcome of all.
  std::vector<absl::StatusOr<Secret>> UnwrapEach(
      const IbePrivateKey& private_key,
      std::span<const std::string_view> wrapped,
      KeyIs key_is = KeyIs::kSecret) const;

  // The length of WrapKey's result. Makes no call.
  size_t WrappedBytes(const IbePublicKey& public_key) const;

 private:
  RemoteSuite suite_;
  v1::CachePolicy cache_;
};

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_IBE_H_
