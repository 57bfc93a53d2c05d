// SM9's keys, signatures and ciphertexts, in the DER and PEM forms that gmsm
// and GmSSL have. docs/sm9.md lists them.
//
// A point is 04, x and y. Only its length is checked here, and the server
// checks the rest. The readers take nothing but strict DER. Their errors are
// InvalidArgument, name no operand, and quote no input.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_SM9_FORMATS_H_
#define PAIRINGD_CLIENT_PROTOCOLS_SM9_FORMATS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/protocols/local/secret.h"

namespace pairingd::protocols {

// The longest message to encrypt, and the longest key to derive.
inline constexpr size_t kMaxSm9Bytes = size_t{256} << 20;

// What a master key is for. Keys for encryption also wrap and exchange keys.
enum class Sm9Scheme { kSign, kEncrypt };

struct Sm9PublicKey {
  bool operator==(const Sm9PublicKey&) const = default;

  Sm9Scheme scheme = Sm9Scheme::kSign;
  // In G2 for signing, and in G1 for encryption.
  std::string point;
};

struct Sm9MasterKey {
  Sm9PublicKey public_key;
  Secret scalar;
};

// A user's key. No stored form says whose it is, so neither does this.
struct Sm9PrivateKey {
  Sm9PublicKey public_key;
  // In the other group from the public key's.
  Secret point;
};

// As PEM, which ends with a line break. The secret ones are PKCS #8.
std::string FormatKey(const Sm9PublicKey& key);
Secret FormatKey(const Sm9MasterKey& key);
Secret FormatKey(const Sm9PrivateKey& key);

// These take PEM or DER, and refuse an encrypted key by name. A bare secret, as
// gmsm's MarshalASN1 writes it, needs `public_key`. Any other must agree with
// it.
absl::StatusOr<Sm9PublicKey> ParseSm9PublicKey(std::string_view bytes);
absl::StatusOr<Sm9MasterKey> ParseSm9MasterKey(
    std::string_view bytes, const std::optional<Sm9PublicKey>& public_key = {});
absl::StatusOr<Sm9PrivateKey> ParseSm9PrivateKey(
    std::string_view bytes, const std::optional<Sm9PublicKey>& public_key = {});

// The views that a reader returns are of its argument.
struct Sm9Signature {
  std::string_view h;
  std::string_view s;
};

std::string FormatSm9Signature(const Sm9Signature& signature);
absl::StatusOr<Sm9Signature> ParseSm9Signature(std::string_view der);

// The DER of a wrapped key, which is a point of G1.
std::string FormatSm9Wrap(std::string_view point);
absl::StatusOr<std::string_view> ParseSm9Wrap(std::string_view der);

// In the stream mode. Here the point C1 lacks its 04.
struct Sm9Ciphertext {
  std::string_view c1;
  std::string_view c3;
  std::string_view c2;
};

enum class Sm9Layout {
  kDer,
  // C1, C3 and C2 end to end, as in the standard's examples.
  kRaw,
};

// The reader refuses the DER of an SM4 mode by name.
std::string FormatSm9Ciphertext(const Sm9Ciphertext& ciphertext,
                                Sm9Layout layout);
absl::StatusOr<Sm9Ciphertext> ParseSm9Ciphertext(std::string_view bytes,
                                                 Sm9Layout layout);

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_SM9_FORMATS_H_
