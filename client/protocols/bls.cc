#include "client/protocols/bls.h"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/errors.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/scalar_field.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
#include "client/protocols/remote_suite.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {
namespace {

// `use` is "SIG" or "POP".
std::string Dst(std::string_view use, std::string_view suite) {
  return absl::StrCat("BLS_", use, "_",
                      suite == kBls12Suite
                          ? "BLS12381G2_XMD:SHA-256_SSWU_RO"
                          : absl::StrCat("PAIRINGD-V1-", suite),
                      "_POP_");
}

Point Hashed(std::string_view message, std::string_view dst) {
  return {.kind = Point::Kind::kHashed,
          .name = "message",
          .bytes = message,
          .dst = dst};
}

Point PublicKey(std::string_view bytes) {
  return {Point::Kind::kRecurring, "public_key", bytes};
}

// `keys` are end to end.
Point SumOfKeys(std::string_view keys,
                std::optional<std::string_view> signers = {}) {
  return {.kind = Point::Kind::kRecurringSum,
          .name = "public_keys",
          .bytes = keys,
          .signers = signers};
}

// Refuses an empty list.
absl::StatusOr<std::vector<Term>> Terms(Point::Kind kind,
                                        std::string_view operand,
                                        Bls::List points) {
  if (points.empty()) return Refusal(operand, kMalformed, "there are none");
  std::vector<Term> terms;
  for (const std::string& point : points) {
    terms.push_back(
        {{kind, absl::StrCat(operand, "[", terms.size(), "]"), point}});
  }
  return terms;
}

absl::StatusOr<std::string> Public(const absl::StatusOr<Secret>& point) {
  if (!point.ok()) return point.status();
  return std::string(point->view());
}

absl::Status Verdict(const absl::StatusOr<bool>& holds,
                     std::string_view operand) {
  if (!holds.ok() || *holds) return holds.status();
  return Refusal(operand, kDoesNotVerify, "does not verify");
}

// The verdict on the equation that `equation_of` gives for each item.
template <typename Item, typename EquationOf>
std::vector<absl::Status> Verdicts(const RemoteSuite& suite,
                                   std::span<const Item> items,
                                   std::string_view operand,
                                   EquationOf equation_of) {
  std::vector<Equation> equations;
  equations.reserve(items.size());
  for (const Item& item : items) equations.push_back(equation_of(item));
  std::vector<absl::Status> verdicts;
  verdicts.reserve(items.size());
  for (const absl::StatusOr<bool>& holds : suite.EachHolds(equations)) {
    verdicts.push_back(Verdict(holds, operand));
  }
  return verdicts;
}

}  // namespace

Bls::Bls(RemoteSuite suite)
    : suite_(std::move(suite)),
      key_group_(suite_.name() == kBls12Suite ? v1::GROUP_G1 : v1::GROUP_G2),
      signature_dst_(Dst("SIG", suite_.name())),
      proof_dst_(Dst("POP", suite_.name())) {}

Secret Bls::KeyGen() const { return suite_.scalars().Random(); }

absl::StatusOr<Secret> Bls::KeyGen(const Secret& seed,
                                   std::string_view key_info) const {
  const ScalarField& scalars = suite_.scalars();
  const size_t size = (3 * scalars.bits() + 15) / 16;
  const std::string info = absl::StrCat(key_info, BigEndian(size, 2));
  if (seed.size() < kMinSeedBytes) {
    return Refusal("seed", kMalformed,
                   absl::StrCat("has ", seed.size(), " bytes, and needs ",
                                kMinSeedBytes, " or more"));
  }
  if (info.size() > kMaxHkdfInfoBytes) {
    return Refusal("key_info", kMalformed,
                   absl::StrCat("is over ", kMaxHkdfInfoBytes - 2, " bytes"));
  }
  const Secret material = Secret::Join({seed.view(), BigEndian(0, 1)});
  Secret salt("BLS-SIG-KEYGEN-SALT-");
  while (true) {
    salt = Sha256({salt.view()});
    Secret key =
        scalars.Reduce(Hkdf(salt.view(), material.view(), info, size).view());
    if (scalars.IsUnit(key.view())) return key;
  }
}

absl::StatusOr<std::string> Bls::SkToPk(const Secret& secret_key) const {
  return TimesSecret(secret_key, key_group_, Point());
}

absl::StatusOr<std::string> Bls::Sign(const Secret& secret_key,
                                      std::string_view message) const {
  return TimesSecret(secret_key, OtherGroup(key_group_),
                     Hashed(message, signature_dst_));
}

absl::Status Bls::Verify(std::string_view public_key, std::string_view message,
                         std::string_view signature) const {
  return Verdict(suite_.Holds(Signs(PublicKey(public_key), message, signature)),
                 "signature");
}

absl::StatusOr<std::string> Bls::PopProve(const Secret& secret_key) const {
  ASSIGN_OR_RETURN(const std::string public_key, SkToPk(secret_key));
  return TimesSecret(secret_key, OtherGroup(key_group_),
                     Hashed(public_key, proof_dst_));
}

absl::Status Bls::PopVerify(std::string_view public_key,
                            std::string_view proof) const {
  return Verdict(suite_.Holds(Proves({public_key, proof})), "proof");
}

std::vector<absl::Status> Bls::VerifyEach(
    std::span<const SignedMessage> signatures) const {
  return Verdicts(
      suite_, signatures, "signature", [&](const SignedMessage& item) {
        return Signs(PublicKey(item.public_key), item.message, item.signature);
      });
}

std::vector<absl::Status> Bls::PopVerifyEach(
    std::span<const Possession> proofs) const {
  return Verdicts(suite_, proofs, "proof",
                  [&](const Possession& item) { return Proves(item); });
}

absl::StatusOr<std::string> Bls::Aggregate(List signatures) const {
  ASSIGN_OR_RETURN(std::vector<Term> terms,
                   Terms(Point::Kind::kOneOff, "signatures", signatures));
  return Public(suite_.Multiply({.group = OtherGroup(key_group_),
                                 .terms = std::move(terms),
                                 .allow_identity = true}));
}

absl::StatusOr<std::string> Bls::AggregateKeys(List public_keys) const {
  ASSIGN_OR_RETURN(std::vector<Term> terms,
                   Terms(Point::Kind::kRecurring, "public_keys", public_keys));
  return Public(suite_.Multiply({.group = key_group_,
                                 .terms = std::move(terms),
                                 .name = "public_keys",
                                 .public_operands = true}));
}

absl::Status Bls::AggregateVerify(List public_keys, List messages,
                                  std::string_view signature) const {
  ASSIGN_OR_RETURN(const std::vector<Term> keys,
                   Terms(Point::Kind::kRecurring, "public_keys", public_keys));
  if (messages.size() != keys.size()) {
    return Refusal("messages", kMalformed,
                   absl::StrCat("there are ", messages.size(), " for ",
                                keys.size(), " public keys"));
  }
  std::vector<Factor> factors;
  factors.reserve(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    factors.push_back(Signed(keys[i].point, messages[i], signature_dst_));
  }
  Equation equation = Verifies(std::move(factors), "signature", signature);
  absl::Status status = Verdict(suite_.Holds(equation), "signature");
  // The identity is a valid signature if the keys cancel, so check that case in
  // a second call. Allowing the identity in the first call would have allowed
  // it as a key too.
  if (client::ErrorField(status) == "signature" &&
      client::ErrorReason(status) == "IDENTITY_NOT_ALLOWED") {
    equation.right.clear();
    return Verdict(suite_.Holds(equation), "signature");
  }
  return status;
}

absl::Status Bls::FastAggregateVerify(List public_keys,
                                      std::string_view message,
                                      std::string_view signature) const {
  ASSIGN_OR_RETURN(const std::string keys,
                   suite_.Join("public_keys", key_group_, public_keys));
  // The server refuses the identity as a key and as their sum, as the draft's
  // KeyValidate does.
  absl::StatusOr<bool> holds =
      suite_.Holds(Signs(SumOfKeys(keys), message, signature));
  if (client::ErrorReason(holds.status()) == "MESSAGE_TOO_LARGE") {
    // The client can add the keys in parts.
    ASSIGN_OR_RETURN(const std::string sum, AggregateKeys(public_keys));
    holds = suite_.Holds(
        Signs({Point::Kind::kOneOff, "public_keys", sum}, message, signature));
  }
  return Verdict(holds, "signature");
}

std::vector<absl::Status> Bls::FastAggregateVerifyEach(
    List public_keys, std::span<const CommitteeSignature> signatures) const {
  const absl::StatusOr<std::string> keys =
      suite_.Join("public_keys", key_group_, public_keys);
  if (!keys.ok()) return std::vector(signatures.size(), keys.status());
  return Verdicts(suite_, signatures, "signature",
                  [&](const CommitteeSignature& item) {
                    return Signs(SumOfKeys(*keys, item.signers), item.message,
                                 item.signature);
                  });
}

absl::StatusOr<std::string> Bls::TimesSecret(const Secret& secret_key,
                                             v1::Group group,
                                             Point point) const {
  RETURN_IF_ERROR(suite_.CheckSecretScalar("secret_key", secret_key));
  return Public(
      suite_.Multiply({group, {{std::move(point), secret_key.view()}}}));
}

Factor Bls::Signed(Point key, std::string_view message,
                   std::string_view dst) const {
  return {Pairing(key_group_, std::move(key), Hashed(message, dst))};
}

Equation Bls::Verifies(std::vector<Factor> signed_messages,
                       std::string_view operand,
                       std::string_view signature) const {
  const Point point = {Point::Kind::kOneOff, std::string(operand), signature};
  return {.left = std::move(signed_messages),
          .right = {{Pairing(key_group_, Point(), point)}},
          .public_operands = true};
}

Equation Bls::Signs(Point key, std::string_view message,
                    std::string_view signature) const {
  return Verifies({Signed(std::move(key), message, signature_dst_)},
                  "signature", signature);
}

Equation Bls::Proves(const Possession& possession) const {
  const auto& [key, proof] = possession;
  return Verifies({Signed(PublicKey(key), key, proof_dst_)}, "proof", proof);
}

}  // namespace pairingd::protocols
