// Boneh-Lynn-Shacham signatures: the three schemes of
// draft-irtf-cfrg-bls-signature-04, whose names the functions have.
//
//   const Bls ethereum(suite);
//   const Bls quicknet(suite, {BlsScheme::kBasic, v1::GROUP_G1});
//
// On bls12-381 these are the draft's six ciphersuites. Points are in the
// suite's default encoding only, so that a signature has one spelling.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_BLS_H_
#define PAIRINGD_CLIENT_PROTOCOLS_BLS_H_

#include <array>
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

// How an aggregate is kept safe from a rogue key, which is one chosen to cancel
// the others. A signature of one scheme is false in the other two.
enum class BlsScheme {
  // Each key comes with a proof of possession.
  kPop,
  // The messages must all differ.
  kBasic,
  // Each signer's public key is hashed in front of its message.
  kAug,
};

// In the order of BlsScheme.
inline constexpr std::array<std::string_view, 3> kBlsSchemeNames = {
    "pop", "basic", "aug"};

inline std::string_view SchemeName(BlsScheme scheme) {
  return kBlsSchemeNames[static_cast<size_t>(scheme)];
}

struct BlsOptions {
  BlsScheme scheme = BlsScheme::kPop;
  // Keys are in the other group. By default it is G2 on bls12-381, as in
  // Ethereum, and elsewhere G1, whose points are the shorter. A symmetric suite
  // ignores it.
  v1::Group signature_group = v1::GROUP_UNSPECIFIED;

  bool operator==(const BlsOptions&) const = default;
};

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

  explicit Bls(RemoteSuite suite, BlsOptions options = {});

  // Its `signature_group` is G1 or G2.
  const BlsOptions& options() const { return options_; }

  // A secret key: from the system's randomness, or else from a secret `seed`.
  // Neither makes a call.
  Secret KeyGen() const;
  absl::StatusOr<Secret> KeyGen(const Secret& seed,
                                std::string_view key_info = "") const;

  absl::StatusOr<std::string> SkToPk(const Secret& secret_key) const;

  // Two round trips under kAug, which signs the public key too.
  absl::StatusOr<std::string> Sign(const Secret& secret_key,
                                   std::string_view message) const;
  absl::Status Verify(std::string_view public_key, std::string_view message,
                      std::string_view signature) const;

  // What Verify says of each, in order, for much less work. A bad one affects
  // no other. They go in as few messages as the server's limits allow, and if
  // there is no answer, every status says so.
  std::vector<absl::Status> VerifyEach(
      std::span<const SignedMessage> signatures) const;

  absl::StatusOr<std::string> Aggregate(List signatures) const;

  // Each key signed the message at its index. kBasic refuses a repeated
  // message, and kPop is sound only if every key has passed PopVerify. A second
  // round trip follows if the signature is the point at infinity.
  absl::Status AggregateVerify(List public_keys, List messages,
                               std::string_view signature) const;

  // The rest belongs to kPop. The other schemes refuse it, and blame "scheme".

  // Two round trips, since the proof signs the public key.
  absl::StatusOr<std::string> PopProve(const Secret& secret_key) const;
  absl::Status PopVerify(std::string_view public_key,
                         std::string_view proof) const;
  // With verdicts as from VerifyEach.
  std::vector<absl::Status> PopVerifyEach(
      std::span<const Possession> proofs) const;

  // The three below are sound only if every key has passed PopVerify.

  // The key under which an aggregate of signatures of one message verifies.
  absl::StatusOr<std::string> AggregateKeys(List public_keys) const;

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
  // What a point of the signatures' group stands for.
  struct Use {
    // What errors call the point.
    std::string_view operand;
    std::string dst;
  };

  v1::Group key_group() const { return OtherGroup(options_.signature_group); }
  // Refuses another scheme than kPop, which alone has `feature`.
  absl::Status RequirePop(std::string_view feature) const;
  // The keys end to end, for a sum.
  absl::StatusOr<std::string> JoinKeys(List public_keys) const;

  absl::StatusOr<std::string> TimesSecret(const Secret& secret_key,
                                          v1::Group group, Point point) const;
  // H(message), or under kAug H(public_key || message).
  Point Hashed(const Use& use, std::string_view public_key,
               std::string_view message) const;
  // e(key, H(message)).
  Factor Signed(const Use& use, Point key, std::string_view message) const;
  // The draft's CoreAggregateVerify.
  Equation Verifies(const Use& use, std::vector<Factor> signed_messages,
                    std::string_view signature) const;
  // The draft's CoreVerify.
  Equation Signs(Point key, std::string_view message,
                 std::string_view signature) const;
  Equation Proves(const Possession& possession) const;

  absl::Status Verdict(const Use& use, const absl::StatusOr<bool>& holds) const;
  // The verdict on the equation that `equation_of` gives for each item.
  template <typename Item, typename EquationOf>
  std::vector<absl::Status> Verdicts(const Use& use,
                                     std::span<const Item> items,
                                     EquationOf equation_of) const;

  RemoteSuite suite_;
  BlsOptions options_;
  Use signature_;
  Use proof_;
};

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_BLS_H_
