// SM9, the identity-based standard GM/T 0044-2016: signatures, key
// encapsulation, encryption in the stream mode, and key exchange.
//
//   const Sm9 sm9 = Sm9::Open(client).value();
//   const Sm9MasterKey master = sm9.SetUp(Sm9Scheme::kSign).value();
//   const Sm9PrivateKey alice = sm9.Extract(master, {"alice"}).value();
//   const std::string signature = sm9.Sign(alice, "hello").value();
//   return sm9.Verify(master.public_key, {"alice"}, "hello", signature);

#ifndef PAIRINGD_CLIENT_PROTOCOLS_SM9_H_
#define PAIRINGD_CLIENT_PROTOCOLS_SM9_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/client.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/remote_suite.h"
#include "client/protocols/sm9_formats.h"  // IWYU pragma: export

namespace pairingd::protocols {

inline constexpr std::string_view kSm9Suite = "sm9";

// Each function takes one round trip unless it says otherwise, and reports
// errors as refusal.h says. A list goes in as few messages as the server's
// limits allow. No message that is signed or encrypted goes to the server.
// Thread-safe; copies are cheap.
class Sm9 {
 public:
  // A hid is a byte that is hashed with an identity, so that one name has a
  // different key for each purpose. These are the standard's examples'.
  static constexpr uint8_t kSignHid = 1;
  static constexpr uint8_t kExchangeHid = 2;
  static constexpr uint8_t kEncryptHid = 3;

  struct Identity {
    std::string_view name;
    // Absent means the usual one for the operation, or in Extract for the
    // scheme. So give kExchangeHid to extract a key for exchanges.
    std::optional<uint8_t> hid = {};
  };

  struct SignedMessage {
    Identity signer;
    std::string_view message;
    std::string_view signature;
  };

  struct WrappedKey {
    Secret key;
    // What to send, as DER.
    std::string wrapped;
  };

  // One side's part in a key exchange. It can be finished only once.
  class Exchange {
   public:
    Exchange(Exchange&&) = default;
    Exchange& operator=(Exchange&&) = default;

    // What to send to the peer: the standard's RA or RB.
    const std::string& point() const { return point_; }

   private:
    friend class Sm9;
    Exchange() = default;

    std::string peer_;
    std::string point_;
    Secret nonce_;
    Secret power_;
  };

  // The standard's A and B.
  enum class Role { kInitiator, kResponder };

  struct Agreement {
    // OK if the peer's confirmation shows that it has the same key.
    absl::Status Confirm(std::string_view peer_confirmation) const;

    Secret key;
    // What to send to the peer: the standard's SA or SB.
    std::string confirmation;
    Secret expected_confirmation;
  };

  // Refuses a server that does not serve the suite.
  static absl::StatusOr<Sm9> Open(const client::Client& client);

  // `suite` is kSm9Suite.
  explicit Sm9(RemoteSuite suite) : suite_(std::move(suite)) {}

  // A copy that draws its secret scalars from `next`, to reproduce known
  // answers. One that is known or repeated gives keys away.
  Sm9 WithScalarsForTesting(std::function<Secret()> next) const;

  absl::StatusOr<Sm9MasterKey> SetUp(Sm9Scheme scheme) const;

  // Refuses a master key whose scalar does not give its public key.
  absl::StatusOr<Sm9PrivateKey> Extract(const Sm9MasterKey& master_key,
                                        const Identity& identity) const;

  // Signatures are DER. Two round trips, for a list too.
  absl::StatusOr<std::string> Sign(const Sm9PrivateKey& private_key,
                                   std::string_view message) const;
  absl::StatusOr<std::vector<std::string>> SignEach(
      const Sm9PrivateKey& private_key,
      std::span<const std::string_view> messages) const;

  // OK only for a valid signature. These alone declare their operands public.
  // In a list, a bad entry affects no other, and if there is no answer, every
  // status says so.
  absl::Status Verify(const Sm9PublicKey& public_key, const Identity& signer,
                      std::string_view message,
                      std::string_view signature) const;
  std::vector<absl::Status> VerifyEach(
      const Sm9PublicKey& public_key,
      std::span<const SignedMessage> signatures) const;

  // Makes a fresh key of 1 to kMaxSm9Bytes bytes for each recipient. One that
  // comes out as zeros takes another round trip.
  absl::StatusOr<WrappedKey> Wrap(const Sm9PublicKey& public_key,
                                  const Identity& recipient,
                                  size_t key_bytes) const;
  absl::StatusOr<std::vector<WrappedKey>> WrapEach(
      const Sm9PublicKey& public_key, std::span<const Identity> recipients,
      size_t key_bytes) const;

  // A wrap has no check: for another recipient, this gives an unrelated key.
  absl::StatusOr<Secret> Unwrap(const Sm9PrivateKey& private_key,
                                std::string_view identity,
                                std::string_view wrapped,
                                size_t key_bytes) const;

  // A message has 1 to kMaxSm9Bytes bytes.
  absl::StatusOr<std::string> Encrypt(const Sm9PublicKey& public_key,
                                      const Identity& recipient,
                                      std::string_view message,
                                      Sm9Layout layout = Sm9Layout::kDer) const;
  absl::StatusOr<std::string> Decrypt(const Sm9PrivateKey& private_key,
                                      std::string_view identity,
                                      std::string_view ciphertext,
                                      Sm9Layout layout = Sm9Layout::kDer) const;

  // Each side starts, sends its point, and finishes with the other's. Until
  // Confirm succeeds, nothing shows that the peer has the key.
  absl::StatusOr<Exchange> StartExchange(const Sm9PublicKey& public_key,
                                         const Identity& peer) const;
  absl::StatusOr<Agreement> FinishExchange(Exchange exchange, Role role,
                                           const Sm9PrivateKey& private_key,
                                           std::string_view identity,
                                           std::string_view peer_point,
                                           size_t key_bytes) const;

 private:
  // For each recipient, a fresh k, the power g^k, and the point k·Q.
  struct Shares {
    std::vector<Secret> nonces;
    RemoteSuite::PowersAndSums results;
  };

  std::vector<Secret> Draw(size_t count) const;
  Secret H1(const Identity& identity, uint8_t usual_hid) const;
  Secret H2(std::string_view message, std::string_view w) const;
  absl::StatusOr<Shares> Share(const Sm9PublicKey& public_key,
                               std::span<const Identity> recipients,
                               uint8_t usual_hid) const;
  // Keys with `extra_bytes` more than `key_bytes`, which alone must not be
  // zeros. Each `wrapped` is the bare point.
  absl::StatusOr<std::vector<WrappedKey>> Encapsulate(
      const Sm9PublicKey& public_key, std::span<const Identity> recipients,
      size_t key_bytes, size_t extra_bytes) const;
  // Errors call the point `operand`.
  absl::StatusOr<Secret> Decapsulate(const Sm9PrivateKey& private_key,
                                     std::string_view identity,
                                     std::string_view operand,
                                     std::string_view point, size_t key_bytes,
                                     size_t extra_bytes) const;

  RemoteSuite suite_;
  std::function<Secret()> next_scalar_;
};

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_SM9_H_
