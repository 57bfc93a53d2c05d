#include "client/protocols/sm9.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/client.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/scalar_field.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
#include "client/protocols/remote_suite.h"
#include "client/protocols/sm9_formats.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {
namespace {

using Kind = Point::Kind;

constexpr v1::Encoding kValues = v1::ENCODING_SM9;
constexpr v1::PointEncoding kPoints = v1::POINT_ENCODING_UNCOMPRESSED;

// What H1 and H2 take from the KDF, before they reduce it.
constexpr size_t kHashBytes = 40;

v1::Group PublicGroup(Sm9Scheme scheme) {
  return scheme == Sm9Scheme::kSign ? v1::GROUP_G2 : v1::GROUP_G1;
}

Point Encoded(Kind kind, std::string_view name, std::string_view bytes) {
  return {kind, std::string(name), bytes, kPoints};
}

Point PointOf(const Sm9PublicKey& key, std::string_view name = "public_key") {
  return Encoded(Kind::kRecurring, name, key.point);
}

Point PointOf(const Sm9PrivateKey& key) {
  return Encoded(Kind::kSecret, "private_key", key.point.view());
}

// The standard's g, which the server caches.
Pairing BaseOf(const Sm9PublicKey& key, std::string_view name = "public_key") {
  return {PublicGroup(key.scheme), PointOf(key, name), {}};
}

// A point as the standard hashes it, without its 04.
std::string_view Coordinates(std::string_view point) {
  return point.substr(point.empty() ? 0 : 1);
}

Secret DeriveKey(std::string_view point, const Secret& w,
                 std::string_view identity, size_t size) {
  return Sm3Kdf({Coordinates(point), w.view(), identity}, size);
}

// In constant time.
bool IsZeros(std::string_view bytes) {
  return std::reduce(bytes.begin(), bytes.end(), 0, std::bit_or()) == 0;
}

std::vector<std::string_view> Views(std::span<const Secret> secrets) {
  std::vector<std::string_view> views;
  views.reserve(secrets.size());
  for (const Secret& secret : secrets) views.push_back(secret.view());
  return views;
}

absl::Status CheckScheme(std::string_view operand, const Sm9PublicKey& key,
                         Sm9Scheme scheme) {
  if (key.scheme == scheme) return absl::OkStatus();
  return Refusal(operand, kMismatch,
                 scheme == Sm9Scheme::kSign ? "is for encryption, not signing"
                                            : "is for signing, not encryption");
}

absl::Status CheckSize(std::string_view operand, size_t size) {
  if (size >= 1 && size <= kMaxSm9Bytes) return absl::OkStatus();
  return Refusal(operand, kMalformed,
                 absl::StrCat("must be from 1 byte to ", kMaxSm9Bytes >> 20,
                              " MiB, not ", size, " bytes"));
}

template <typename T>
absl::StatusOr<T> Named(std::string_view operand, absl::StatusOr<T> parsed) {
  if (parsed.ok()) return parsed;
  return Refusal(operand, kMalformed, parsed.status().message());
}

absl::Status DoesNotDecrypt(std::string_view operand) {
  return Refusal(operand, kDoesNotDecrypt,
                 "was altered, or is for another key or identity");
}

}  // namespace

absl::StatusOr<Sm9> Sm9::Open(const client::Client& client) {
  ASSIGN_OR_RETURN(RemoteSuite suite, RemoteSuite::Open(client, kSm9Suite));
  return Sm9(std::move(suite));
}

Sm9 Sm9::WithScalarsForTesting(std::function<Secret()> next) const {
  Sm9 copy = *this;
  copy.next_scalar_ = std::move(next);
  return copy;
}

std::vector<Secret> Sm9::Draw(size_t count) const {
  std::vector<Secret> scalars(count);
  for (Secret& scalar : scalars) {
    scalar = next_scalar_ ? next_scalar_() : suite_.scalars().Random();
  }
  return scalars;
}

Secret Sm9::H1(const Identity& identity, uint8_t usual_hid) const {
  const std::string hid = BigEndian(identity.hid.value_or(usual_hid), 1);
  return suite_.scalars().ReduceToUnit(
      Sm3Kdf({"\1", identity.name, hid}, kHashBytes).view());
}

Secret Sm9::H2(std::string_view message, std::string_view w) const {
  return suite_.scalars().ReduceToUnit(
      Sm3Kdf({"\2", message, w}, kHashBytes).view());
}

absl::StatusOr<Sm9MasterKey> Sm9::SetUp(Sm9Scheme scheme) const {
  Secret m = std::move(Draw(1).front());
  ASSIGN_OR_RETURN(
      const Secret point,
      suite_.Multiply({PublicGroup(scheme), {{{}, m.view()}}, kPoints}));
  return Sm9MasterKey{{scheme, std::string(point.view())}, std::move(m)};
}

// d = m/(h1 + m)·P.
absl::StatusOr<Sm9PrivateKey> Sm9::Extract(const Sm9MasterKey& master_key,
                                           const Identity& identity) const {
  const auto& [public_key, m] = master_key;
  RETURN_IF_ERROR(suite_.CheckSecretScalar("master_key", m));
  const ScalarField& field = suite_.scalars();
  const Secret h1 = H1(
      identity, public_key.scheme == Sm9Scheme::kSign ? kSignHid : kEncryptHid);
  const Secret t = field.Multiply(
      m.view(), field.Invert(field.Add(h1.view(), m.view()).view()).view());
  const v1::Group group = PublicGroup(public_key.scheme);
  const Sum sums[] = {
      {group, {{{}, m.view()}}, kPoints},
      {OtherGroup(group), {{{}, t.view()}}, kPoints, "identity"}};
  std::vector<absl::StatusOr<Secret>> points = suite_.MultiplyEach(sums);
  ASSIGN_OR_RETURN(const Secret own_point, std::move(points[0]));
  if (own_point.view() != public_key.point) {
    return Refusal("master_key", kMismatch,
                   "its secret does not give its public key");
  }
  ASSIGN_OR_RETURN(Secret d, std::move(points[1]));
  return Sm9PrivateKey{public_key, std::move(d)};
}

absl::StatusOr<std::string> Sm9::Sign(const Sm9PrivateKey& private_key,
                                      std::string_view message) const {
  ASSIGN_OR_RETURN(std::vector<std::string> signatures,
                   SignEach(private_key, {&message, 1}));
  return std::move(signatures.front());
}

// h = H2(message, g^k) and S = (k - h)·d. The standard draws again if k = h.
// That chance is 2^-255, and the server would refuse the S.
absl::StatusOr<std::vector<std::string>> Sm9::SignEach(
    const Sm9PrivateKey& private_key,
    std::span<const std::string_view> messages) const {
  RETURN_IF_ERROR(
      CheckScheme("private_key", private_key.public_key, Sm9Scheme::kSign));
  std::vector<Secret> scalars = Draw(messages.size());
  ASSIGN_OR_RETURN(
      const RemoteSuite::PowersAndSums w,
      suite_.BlindAndMultiply(BaseOf(private_key.public_key, "private_key"),
                              Views(scalars), kValues, {}));
  std::vector<Secret> h(messages.size());
  std::vector<Sum> sums;
  sums.reserve(messages.size());
  for (size_t i = 0; i < messages.size(); ++i) {
    h[i] = H2(messages[i], w.powers[i].view());
    scalars[i] = suite_.scalars().Subtract(scalars[i].view(), h[i].view());
    sums.push_back({v1::GROUP_G1,
                    {{PointOf(private_key), scalars[i].view()}},
                    kPoints,
                    "message"});
  }
  std::vector<std::string> signatures;
  signatures.reserve(messages.size());
  for (const absl::StatusOr<Secret>& s : suite_.MultiplyEach(sums)) {
    RETURN_IF_ERROR(s.status());
    signatures.push_back(
        FormatSm9Signature({h[signatures.size()].view(), s->view()}));
  }
  return signatures;
}

absl::Status Sm9::Verify(const Sm9PublicKey& public_key, const Identity& signer,
                         std::string_view message,
                         std::string_view signature) const {
  const SignedMessage one = {signer, message, signature};
  return VerifyEach(public_key, {&one, 1}).front();
}

// w = e(S, h1·P2 + M)·g^h must hash to h. Each w is needed, so signatures
// cannot be combined as BLS's are.
std::vector<absl::Status> Sm9::VerifyEach(
    const Sm9PublicKey& public_key,
    std::span<const SignedMessage> signatures) const {
  const absl::Status scheme =
      CheckScheme("public_key", public_key, Sm9Scheme::kSign);
  std::vector<absl::Status> verdicts(signatures.size(), scheme);
  if (!scheme.ok()) return verdicts;
  struct Claim {
    size_t index;
    std::string_view h;
    Secret h1;
  };
  std::vector<Claim> claims;
  std::vector<Product> products;
  claims.reserve(signatures.size());
  products.reserve(signatures.size());
  for (size_t i = 0; i < signatures.size(); ++i) {
    const absl::StatusOr<Sm9Signature> parsed =
        Named("signature", ParseSm9Signature(signatures[i].signature));
    if (!parsed.ok()) {
      verdicts[i] = parsed.status();
      continue;
    }
    if (!suite_.scalars().IsUnit(parsed->h)) {
      verdicts[i] = Refusal("signature", kMalformed,
                            "its h is zero, or not below the group order");
      continue;
    }
    claims.push_back({i, parsed->h, H1(signatures[i].signer, kSignHid)});
    const Point s = Encoded(Kind::kOneOff, "signature", parsed->s);
    products.push_back(
        {.factors = {{{v1::GROUP_G1, s, {}}, claims.back().h1.view()},
                     {{v1::GROUP_G1, s, PointOf(public_key)}},
                     {BaseOf(public_key), parsed->h}},
         .encoding = kValues,
         .public_operands = true});
  }
  const std::vector<absl::StatusOr<Secret>> values =
      suite_.EvaluateEach(products);
  for (size_t i = 0; i < claims.size(); ++i) {
    const absl::StatusOr<Secret>& w = values[i];
    const size_t index = claims[i].index;
    if (!w.ok()) {
      verdicts[index] = w.status();
    } else if (H2(signatures[index].message, w->view()).view() != claims[i].h) {
      verdicts[index] =
          Refusal("signature", kDoesNotVerify,
                  "is not this identity's signature of the message");
    }
  }
  return verdicts;
}

// k·Q is (k·h1)·P1 + k·M, since the server has tables of those two points.
absl::StatusOr<Sm9::Shares> Sm9::Share(const Sm9PublicKey& public_key,
                                       std::span<const Identity> recipients,
                                       uint8_t usual_hid) const {
  RETURN_IF_ERROR(CheckScheme("public_key", public_key, Sm9Scheme::kEncrypt));
  std::vector<Secret> k = Draw(recipients.size());
  std::vector<Secret> k_h1(k.size());
  std::vector<Sum> sums;
  sums.reserve(k.size());
  for (size_t i = 0; i < k.size(); ++i) {
    k_h1[i] = suite_.scalars().Multiply(k[i].view(),
                                        H1(recipients[i], usual_hid).view());
    sums.push_back({v1::GROUP_G1,
                    {{{}, k_h1[i].view()}, {PointOf(public_key), k[i].view()}},
                    kPoints,
                    "identity"});
  }
  ASSIGN_OR_RETURN(
      RemoteSuite::PowersAndSums results,
      suite_.BlindAndMultiply(BaseOf(public_key), Views(k), kValues, sums));
  return Shares{std::move(k), std::move(results)};
}

absl::StatusOr<std::vector<Sm9::WrappedKey>> Sm9::Encapsulate(
    const Sm9PublicKey& public_key, std::span<const Identity> recipients,
    size_t key_bytes, size_t extra_bytes) const {
  ASSIGN_OR_RETURN(Shares shares, Share(public_key, recipients, kEncryptHid));
  auto& [powers, points] = shares.results;
  std::vector<WrappedKey> keys(recipients.size());
  std::vector<size_t> zeros;
  std::vector<Identity> again;
  for (size_t i = 0; i < keys.size(); ++i) {
    keys[i].key = DeriveKey(points[i], powers[i], recipients[i].name,
                            key_bytes + extra_bytes);
    keys[i].wrapped = std::move(points[i]);
    if (!IsZeros(keys[i].key.view().substr(0, key_bytes))) continue;
    zeros.push_back(i);
    again.push_back(recipients[i]);
  }
  if (again.empty()) return keys;
  ASSIGN_OR_RETURN(std::vector<WrappedKey> others,
                   Encapsulate(public_key, again, key_bytes, extra_bytes));
  for (size_t i = 0; i < zeros.size(); ++i) {
    keys[zeros[i]] = std::move(others[i]);
  }
  return keys;
}

absl::StatusOr<Secret> Sm9::Decapsulate(const Sm9PrivateKey& private_key,
                                        std::string_view identity,
                                        std::string_view operand,
                                        std::string_view point,
                                        size_t key_bytes,
                                        size_t extra_bytes) const {
  RETURN_IF_ERROR(
      CheckScheme("private_key", private_key.public_key, Sm9Scheme::kEncrypt));
  ASSIGN_OR_RETURN(
      const Secret w,
      suite_.Pair({v1::GROUP_G1, Encoded(Kind::kOneOff, operand, point),
                   PointOf(private_key)},
                  kValues));
  Secret key = DeriveKey(point, w, identity, key_bytes + extra_bytes);
  if (IsZeros(key.view().substr(0, key_bytes))) return DoesNotDecrypt(operand);
  return key;
}

absl::StatusOr<Sm9::WrappedKey> Sm9::Wrap(const Sm9PublicKey& public_key,
                                          const Identity& recipient,
                                          size_t key_bytes) const {
  ASSIGN_OR_RETURN(std::vector<WrappedKey> keys,
                   WrapEach(public_key, {&recipient, 1}, key_bytes));
  return std::move(keys.front());
}

absl::StatusOr<std::vector<Sm9::WrappedKey>> Sm9::WrapEach(
    const Sm9PublicKey& public_key, std::span<const Identity> recipients,
    size_t key_bytes) const {
  RETURN_IF_ERROR(CheckSize("key_bytes", key_bytes));
  ASSIGN_OR_RETURN(std::vector<WrappedKey> keys,
                   Encapsulate(public_key, recipients, key_bytes, 0));
  for (WrappedKey& key : keys) key.wrapped = FormatSm9Wrap(key.wrapped);
  return keys;
}

absl::StatusOr<Secret> Sm9::Unwrap(const Sm9PrivateKey& private_key,
                                   std::string_view identity,
                                   std::string_view wrapped,
                                   size_t key_bytes) const {
  RETURN_IF_ERROR(CheckSize("key_bytes", key_bytes));
  ASSIGN_OR_RETURN(const std::string_view point,
                   Named("wrapped", ParseSm9Wrap(wrapped)));
  return Decapsulate(private_key, identity, "wrapped", point, key_bytes, 0);
}

// The key is K1, which masks the message, and then K2, for the MAC.
absl::StatusOr<std::string> Sm9::Encrypt(const Sm9PublicKey& public_key,
                                         const Identity& recipient,
                                         std::string_view message,
                                         Sm9Layout layout) const {
  RETURN_IF_ERROR(CheckSize("message", message.size()));
  ASSIGN_OR_RETURN(
      std::vector<WrappedKey> keys,
      Encapsulate(public_key, {&recipient, 1}, message.size(), kSm3Bytes));
  auto& [key, c1] = keys.front();
  const Secret c2 = Xor(message, key.view());
  const Secret c3 = Sm3({c2.view(), key.view().substr(message.size())});
  key = {};
  return FormatSm9Ciphertext({Coordinates(c1), c3.view(), c2.view()}, layout);
}

absl::StatusOr<std::string> Sm9::Decrypt(const Sm9PrivateKey& private_key,
                                         std::string_view identity,
                                         std::string_view ciphertext,
                                         Sm9Layout layout) const {
  constexpr char kOperand[] = "ciphertext";
  ASSIGN_OR_RETURN(const Sm9Ciphertext parts,
                   Named(kOperand, ParseSm9Ciphertext(ciphertext, layout)));
  const auto& [c1, c3, c2] = parts;
  RETURN_IF_ERROR(CheckSize(kOperand, c2.size()));
  ASSIGN_OR_RETURN(const Secret key,
                   Decapsulate(private_key, identity, kOperand,
                               absl::StrCat("\4", c1), c2.size(), kSm3Bytes));
  const std::string_view k2 = key.view().substr(c2.size());
  if (SameBytes(Sm3({c2, k2}).view(), c3)) {
    return std::string(Xor(c2, key.view()).view());
  }
  if (SameBytes(HmacSm3(k2, c2).view(), c3)) {
    return Refusal(kOperand, kDoesNotDecrypt,
                   "has GmSSL's HMAC-SM3 in place of the standard's MAC");
  }
  return DoesNotDecrypt(kOperand);
}

absl::StatusOr<Sm9::Exchange> Sm9::StartExchange(const Sm9PublicKey& public_key,
                                                 const Identity& peer) const {
  ASSIGN_OR_RETURN(Shares shares, Share(public_key, {&peer, 1}, kExchangeHid));
  Exchange exchange;
  exchange.peer_ = peer.name;
  exchange.point_ = std::move(shares.results.sums.front());
  exchange.nonce_ = std::move(shares.nonces.front());
  exchange.power_ = std::move(shares.results.powers.front());
  return exchange;
}

absl::StatusOr<Sm9::Agreement> Sm9::FinishExchange(
    Exchange exchange, Role role, const Sm9PrivateKey& private_key,
    std::string_view identity, std::string_view peer_point,
    size_t key_bytes) const {
  const Secret k = std::move(exchange.nonce_);
  if (k.size() == 0) {
    return Refusal("exchange", kMalformed, "has been finished already");
  }
  RETURN_IF_ERROR(CheckSize("key_bytes", key_bytes));
  RETURN_IF_ERROR(
      CheckScheme("private_key", private_key.public_key, Sm9Scheme::kEncrypt));
  const std::string_view exponents[] = {"\1", k.view()};
  ASSIGN_OR_RETURN(
      const RemoteSuite::PowersAndSums values,
      suite_.BlindAndMultiply(
          {v1::GROUP_G1, Encoded(Kind::kOneOff, "peer_point", peer_point),
           PointOf(private_key)},
          exponents, kValues, {}));

  // Each side's g is the base raised to its nonce: g1 is A's, and g2 is B's.
  struct Side {
    std::string_view id, r, g, prefix;
  };
  const bool initiates = role == Role::kInitiator;
  const Side own = {identity, Coordinates(exchange.point_),
                    exchange.power_.view(), initiates ? "\x83" : "\x82"};
  const Side peer = {exchange.peer_, Coordinates(peer_point),
                     values.powers[0].view(), initiates ? "\x82" : "\x83"};
  const Side& a = initiates ? own : peer;
  const Side& b = initiates ? peer : own;
  const std::string_view g3 = values.powers[1].view();
  const Secret inner = Sm3({b.g, g3, a.id, b.id, a.r, b.r});
  return Agreement{Sm3Kdf({a.id, b.id, a.r, b.r, a.g, b.g, g3}, key_bytes),
                   std::string(Sm3({own.prefix, a.g, inner.view()}).view()),
                   Sm3({peer.prefix, a.g, inner.view()})};
}

absl::Status Sm9::Agreement::Confirm(std::string_view peer_confirmation) const {
  if (peer_confirmation.size() == kSm3Bytes &&
      SameBytes(peer_confirmation, expected_confirmation.view())) {
    return absl::OkStatus();
  }
  return Refusal("peer_confirmation", kDoesNotVerify,
                 "does not come from a peer that has this key");
}

}  // namespace pairingd::protocols
