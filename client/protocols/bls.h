// Boneh-Lynn-Shacham signatures: the proof-of-possession scheme of
// draft-irtf-cfrg-bls-signature-04, whose names the functions have.
//
// On bls12-381 it is the ciphersuite that Ethereum uses, with keys in G1 and
// signatures in G2. On the other suites, signatures are in G1, where they are
// shortest. Points are in the suite's default encoding.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_BLS_H_
#define PAIRINGD_CLIENT_PROTOCOLS_BLS_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/remote_suite.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {

// Each function takes one round trip unless it says otherwise, and reports
// errors as refusal.h says. So a verification is OK for the draft's VALID, and
// InvalidArgument for its INVALID. Thread-safe; copies are cheap.
class Bls {
 public:
  using List = std::span<const std::string>;

  static constexpr size_t kMinSeedBytes = 32;

  explicit Bls(RemoteSuite suite);

  // A secret key: from the system's randomness, or else from a secret `seed`.
  // Neither makes a call.
  Secret KeyGen() const;
  absl::StatusOr<Secret> KeyGen(const Secret& seed,
                                std::string_view key_info = "") const;

  absl::StatusOr<std::string> SkToPk(const Secret& secret_key) const;

  absl::StatusOr<std::string> Sign(const Secret& secret_key,
                                   std::string_view message) const;
  absl::Status Verify(std::string_view public_key, std::string_view message,
                      std::string_view signature) const;

  // Two round trips, since the proof signs the public key.
  absl::StatusOr<std::string> PopProve(const Secret& secret_key) const;
  absl::Status PopVerify(std::string_view public_key,
                         std::string_view proof) const;

  absl::StatusOr<std::string> Aggregate(List signatures) const;

  // The three below are sound only if every key has passed PopVerify.

  // The key under which an aggregate of signatures of one message verifies.
  absl::StatusOr<std::string> AggregateKeys(List public_keys) const;

  // Each key signed the message at its index. A second round trip follows if
  // the signature is the point at infinity.
  absl::Status AggregateVerify(List public_keys, List messages,
                               std::string_view signature) const;

  // Every key signed `message`. Two round trips: one for AggregateKeys.
  absl::Status FastAggregateVerify(List public_keys, std::string_view message,
                                   std::string_view signature) const;

 private:
  absl::StatusOr<std::string> TimesSecret(const Secret& secret_key,
                                          v1::Group group, Point point) const;
  // e(key, H(message)).
  Factor Signed(Point key, std::string_view message,
                std::string_view dst) const;
  // Errors call the signature `operand`.
  absl::Status CoreVerify(const std::vector<Factor>& signed_messages,
                          std::string_view operand,
                          std::string_view signature) const;

  RemoteSuite suite_;
  v1::Group key_group_;
  std::string signature_dst_;
  std::string proof_dst_;
};

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_BLS_H_
