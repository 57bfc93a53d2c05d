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
// InvalidArgument for its INVALID. It declares its operands public, so its time
// may depend on them. Thread-safe; copies are cheap.
class Bls {
 public:
  using List = std::span<const std::string>;

  struct SignedMessage {
    std::string_view public_key;
    std::string_view message;
    std::string_view signature;
  };

  struct Possession {
    std::string_view public_key;
    std::string_view proof;
  };

  // The aggregate signature of one message by some members of a committee.
  struct CommitteeSignature {
    // Member i signed if bit i % 8 of byte i / 8 is set. It has just enough
    // bytes, as an SSZ Bitvector has.
    std::string_view signers;
    std::string_view message;
    std::string_view signature;
  };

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

  // What Verify or PopVerify says of each, in order, for much less work. A bad
  // one affects no other. They go in as few messages as the server's limits
  // allow, and if there is no answer, every status says so.
  std::vector<absl::Status> VerifyEach(
      std::span<const SignedMessage> signatures) const;
  std::vector<absl::Status> PopVerifyEach(
      std::span<const Possession> proofs) const;

  absl::StatusOr<std::string> Aggregate(List signatures) const;

  // The four below are sound only if every key has passed PopVerify.

  // The key under which an aggregate of signatures of one message verifies.
  absl::StatusOr<std::string> AggregateKeys(List public_keys) const;

  // Each key signed the message at its index. A second round trip follows if
  // the signature is the point at infinity.
  absl::Status AggregateVerify(List public_keys, List messages,
                               std::string_view signature) const;

  // Every key signed `message`. Keys that do not fit in one message take more
  // round trips.
  absl::Status FastAggregateVerify(List public_keys, std::string_view message,
                                   std::string_view signature) const;

  // FastAggregateVerify of each under its signers' keys, with verdicts as from
  // VerifyEach. The server keeps the committee's `public_keys` as one list,
  // which must fit in a message. A bad key fails all, even if it did not sign.
  std::vector<absl::Status> FastAggregateVerifyEach(
      List public_keys, std::span<const CommitteeSignature> signatures) const;

 private:
  absl::StatusOr<std::string> TimesSecret(const Secret& secret_key,
                                          v1::Group group, Point point) const;
  // e(key, H(message)).
  Factor Signed(Point key, std::string_view message,
                std::string_view dst) const;
  // The draft's CoreVerify. Errors call the signature `operand`.
  Equation Verifies(std::vector<Factor> signed_messages,
                    std::string_view operand, std::string_view signature) const;
  Equation Signs(Point key, std::string_view message,
                 std::string_view signature) const;
  Equation Proves(const Possession& possession) const;

  RemoteSuite suite_;
  v1::Group key_group_;
  std::string signature_dst_;
  std::string proof_dst_;
};

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_BLS_H_
