#include "client/protocols/bls.h"

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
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

constexpr std::string_view kProofs = "proofs of possession";
constexpr std::string_view kSumsOfKeys = "aggregate keys";

v1::Group SignatureGroup(const RemoteSuite& suite, v1::Group chosen) {
  if (suite.listing().symmetric()) return v1::GROUP_G1;
  if (chosen == v1::GROUP_G1 || chosen == v1::GROUP_G2) return chosen;
  return suite.name() == kBls12Suite ? v1::GROUP_G2 : v1::GROUP_G1;
}

// The tag of section 4.2. `use` is "SIG" or "POP".
std::string Dst(std::string_view use, std::string_view suite,
                const BlsOptions& options) {
  // In the order of BlsScheme.
  constexpr std::array kSchemeTags = {"POP", "NUL", "AUG"};
  const bool g1 = options.signature_group == v1::GROUP_G1;
  const std::string hash =
      suite == kBls12Suite
          ? absl::StrCat("BLS12381", g1 ? "G1" : "G2", "_XMD:SHA-256_SSWU_RO")
          : absl::StrCat("PAIRINGD-V1-", suite, g1 ? "" : "-G2");
  return absl::StrCat("BLS_", use, "_", hash, "_",
                      kSchemeTags[static_cast<size_t>(options.scheme)], "_");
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

absl::Status CheckDistinct(Bls::List messages) {
  absl::flat_hash_set<std::string_view> seen;
  for (size_t i = 0; i < messages.size(); ++i) {
    if (seen.insert(messages[i]).second) continue;
    return Refusal(absl::StrCat("messages[", i, "]"), kMalformed,
                   "is a repeated message, which the scheme basic forbids");
  }
  return absl::OkStatus();
}

}  // namespace

Bls::Bls(RemoteSuite suite, BlsOptions options)
    : suite_(std::move(suite)),
      options_{options.scheme, SignatureGroup(suite_, options.signature_group)},
      signature_{"signature", Dst("SIG", suite_.name(), options_)},
      proof_{"proof", Dst("POP", suite_.name(), options_)} {}

absl::Status Bls::Verdict(const Use& use,
                          const absl::StatusOr<bool>& holds) const {
  if (!holds.ok() || *holds) return holds.status();
  return Refusal(
      use.operand, kDoesNotVerify,
      absl::StrCat("does not verify under the scheme ",
                   SchemeName(options_.scheme), ", with the tag ", use.dst));
}

template <typename Item, typename EquationOf>
std::vector<absl::Status> Bls::Verdicts(const Use& use,
                                        std::span<const Item> items,
                                        EquationOf equation_of) const {
  std::vector<Equation> equations;
  equations.reserve(items.size());
  for (const Item& item : items) equations.push_back(equation_of(item));
  std::vector<absl::Status> verdicts;
  verdicts.reserve(items.size());
  for (const absl::StatusOr<bool>& holds : suite_.EachHolds(equations)) {
    verdicts.push_back(Verdict(use, holds));
  }
  return verdicts;
}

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
  return TimesSecret(secret_key, key_group(), Point());
}

absl::StatusOr<std::string> Bls::Sign(const Secret& secret_key,
                                      std::string_view message) const {
  std::string public_key;
  if (options_.scheme == BlsScheme::kAug) {
    ASSIGN_OR_RETURN(public_key, SkToPk(secret_key));
  }
  return TimesSecret(secret_key, options_.signature_group,
                     Hashed(signature_, public_key, message));
}

absl::Status Bls::Verify(std::string_view public_key, std::string_view message,
                         std::string_view signature) const {
  return Verdict(signature_, suite_.Holds(Signs(PublicKey(public_key), message,
                                                signature)));
}

std::vector<absl::Status> Bls::VerifyEach(
    std::span<const SignedMessage> signatures) const {
  return Verdicts(signature_, signatures, [&](const SignedMessage& item) {
    return Signs(PublicKey(item.public_key), item.message, item.signature);
  });
}

absl::StatusOr<std::string> Bls::Aggregate(List signatures) const {
  ASSIGN_OR_RETURN(std::vector<Term> terms,
                   Terms(Point::Kind::kOneOff, "signatures", signatures));
  return Public(suite_.Multiply({.group = options_.signature_group,
                                 .terms = std::move(terms),
                                 .allow_identity = true}));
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
  if (options_.scheme == BlsScheme::kBasic) {
    RETURN_IF_ERROR(CheckDistinct(messages));
  }
  std::vector<Factor> factors;
  factors.reserve(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    factors.push_back(Signed(signature_, keys[i].point, messages[i]));
  }
  Equation equation = Verifies(signature_, std::move(factors), signature);
  absl::Status status = Verdict(signature_, suite_.Holds(equation));
  // The identity is a valid signature if the keys cancel, so check that case in
  // a second call. Allowing the identity in the first call would have allowed
  // it as a key too.
  if (client::ErrorField(status) == "signature" &&
      client::ErrorReason(status) == "IDENTITY_NOT_ALLOWED") {
    equation.right.clear();
    return Verdict(signature_, suite_.Holds(equation));
  }
  return status;
}

absl::StatusOr<std::string> Bls::PopProve(const Secret& secret_key) const {
  RETURN_IF_ERROR(RequirePop(kProofs));
  ASSIGN_OR_RETURN(const std::string public_key, SkToPk(secret_key));
  return TimesSecret(secret_key, options_.signature_group,
                     Hashed(proof_, public_key, public_key));
}

absl::Status Bls::PopVerify(std::string_view public_key,
                            std::string_view proof) const {
  RETURN_IF_ERROR(RequirePop(kProofs));
  return Verdict(proof_, suite_.Holds(Proves({public_key, proof})));
}

std::vector<absl::Status> Bls::PopVerifyEach(
    std::span<const Possession> proofs) const {
  const absl::Status pop = RequirePop(kProofs);
  if (!pop.ok()) return std::vector(proofs.size(), pop);
  return Verdicts(proof_, proofs,
                  [&](const Possession& item) { return Proves(item); });
}

absl::StatusOr<std::string> Bls::AggregateKeys(List public_keys) const {
  RETURN_IF_ERROR(RequirePop(kSumsOfKeys));
  ASSIGN_OR_RETURN(std::vector<Term> terms,
                   Terms(Point::Kind::kRecurring, "public_keys", public_keys));
  return Public(suite_.Multiply({.group = key_group(),
                                 .terms = std::move(terms),
                                 .name = "public_keys",
                                 .public_operands = true}));
}

absl::Status Bls::FastAggregateVerify(List public_keys,
                                      std::string_view message,
                                      std::string_view signature) const {
  ASSIGN_OR_RETURN(const std::string keys, JoinKeys(public_keys));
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
  return Verdict(signature_, holds);
}

std::vector<absl::Status> Bls::FastAggregateVerifyEach(
    List public_keys, std::span<const CommitteeSignature> signatures) const {
  const absl::StatusOr<std::string> keys = JoinKeys(public_keys);
  if (!keys.ok()) return std::vector(signatures.size(), keys.status());
  return Verdicts(signature_, signatures, [&](const CommitteeSignature& item) {
    return Signs(SumOfKeys(*keys, item.signers), item.message, item.signature);
  });
}

absl::Status Bls::RequirePop(std::string_view feature) const {
  if (options_.scheme == BlsScheme::kPop) return absl::OkStatus();
  return Refusal("scheme", kMismatch,
                 absl::StrCat("is ", SchemeName(options_.scheme),
                              ", but only pop has ", feature));
}

absl::StatusOr<std::string> Bls::JoinKeys(List public_keys) const {
  RETURN_IF_ERROR(RequirePop(kSumsOfKeys));
  return suite_.Join("public_keys", key_group(), public_keys);
}

absl::StatusOr<std::string> Bls::TimesSecret(const Secret& secret_key,
                                             v1::Group group,
                                             Point point) const {
  RETURN_IF_ERROR(suite_.CheckSecretScalar("secret_key", secret_key));
  return Public(
      suite_.Multiply({group, {{std::move(point), secret_key.view()}}}));
}

Point Bls::Hashed(const Use& use, std::string_view public_key,
                  std::string_view message) const {
  return {.kind = Point::Kind::kHashed,
          .name = "message",
          .bytes = message,
          .dst = use.dst,
          .prefix = options_.scheme == BlsScheme::kAug ? public_key : ""};
}

Factor Bls::Signed(const Use& use, Point key, std::string_view message) const {
  Point hash = Hashed(use, key.bytes, message);
  return {Pairing(key_group(), std::move(key), std::move(hash))};
}

Equation Bls::Verifies(const Use& use, std::vector<Factor> signed_messages,
                       std::string_view signature) const {
  const Point point = {Point::Kind::kOneOff, std::string(use.operand),
                       signature};
  return {.left = std::move(signed_messages),
          .right = {{Pairing(key_group(), Point(), point)}},
          .public_operands = true};
}

Equation Bls::Signs(Point key, std::string_view message,
                    std::string_view signature) const {
  return Verifies(signature_, {Signed(signature_, std::move(key), message)},
                  signature);
}

Equation Bls::Proves(const Possession& possession) const {
  const auto& [key, proof] = possession;
  return Verifies(proof_, {Signed(proof_, PublicKey(key), key)}, proof);
}

}  // namespace pairingd::protocols
