#include "client/protocols/timelock.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "client/errors.h"
#include "client/protocols/age/age.h"
#include "client/protocols/ibe.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/payload.h"
#include "client/protocols/refusal.h"
#include "client/protocols/timelock_chain.h"
#include "client/status_macros.h"

namespace pairingd::protocols {
namespace {

constexpr char kStanzaType[] = "tlock";

// As in tle, a tlock stanza without exactly a round and a chain is taken for
// another recipient's.
absl::StatusOr<std::vector<TimelockStanza>> TimelockStanzas(
    std::span<const age::Stanza> stanzas, const DrandChain* chain) {
  std::vector<TimelockStanza> found;
  std::string other_chain;
  for (const auto& [arguments, body] : stanzas) {
    if (arguments.size() != 3 || arguments[0] != kStanzaType) continue;
    const std::optional<uint64_t> round = ParseRound(arguments[1]);
    std::string hash;
    if (!round.has_value() || !absl::HexStringToBytes(arguments[2], &hash) ||
        hash.size() != kSha256Bytes) {
      return Refusal("ciphertext", kMalformed,
                     "is damaged in the round or chain of a tlock stanza");
    }
    if (chain == nullptr || hash == chain->hash) {
      found.push_back({*round, std::move(hash), body});
    } else {
      other_chain = arguments[2];
    }
  }
  if (!found.empty()) return found;
  return Refusal("ciphertext", kMismatch,
                 chain == nullptr || other_chain.empty()
                     ? "is an age file with no tlock stanza"
                     : absl::StrCat("is for the chain ", other_chain, ", not ",
                                    absl::BytesToHexString(chain->hash)));
}

// An error of Ibe's, in terms of the chain and the beacon.
absl::Status Reworded(const absl::Status& status, uint64_t round) {
  const std::string operand = client::ErrorField(status);
  if (operand == "public_key") return Renamed(status, "chain");
  if (operand != "private_key") return status;
  return Refusal("beacon", client::ErrorReason(status),
                 absl::StrCat("its signature is not that of round ", round,
                              " of this chain"));
}

}  // namespace

absl::StatusOr<std::vector<TimelockStanza>> ReadTimelockStanzas(
    Source ciphertext, const DrandChain* chain) {
  ASSIGN_OR_RETURN(const std::vector<age::Stanza> stanzas,
                   age::ReadStanzas(ciphertext));
  return TimelockStanzas(stanzas, chain);
}

absl::StatusOr<std::string> Timelock::Encrypt(uint64_t round,
                                              std::string_view message,
                                              age::Form form) const {
  return InMemory(message, [&](Source source, Sink sink) {
    return Encrypt(round, source, sink, form);
  });
}

absl::StatusOr<std::string> Timelock::Decrypt(
    const DrandBeacon& beacon, std::string_view ciphertext) const {
  return InMemory(ciphertext, [&](Source source, Sink sink) {
    return Decrypt(beacon, source, sink);
  });
}

absl::Status Timelock::Encrypt(uint64_t round, Source message, Sink ciphertext,
                               age::Form form) const {
  const Secret file_key = RandomBytes(age::kFileKeyBytes);
  ASSIGN_OR_RETURN(const std::vector<std::string> wrapped,
                   WrapEach(round, {&file_key, 1}));
  const age::Stanza stanza = {
      .arguments = {kStanzaType, absl::StrCat(round),
                    absl::BytesToHexString(chain_.hash)},
      .body = wrapped[0]};
  return age::Encrypt(file_key, {&stanza, 1}, form, message, ciphertext);
}

absl::Status Timelock::Decrypt(const DrandBeacon& beacon, Source ciphertext,
                               Sink message) const {
  return age::Decrypt(
      [&](std::span<const age::Stanza> stanzas) {
        return FileKey(beacon, stanzas);
      },
      ciphertext, message);
}

absl::StatusOr<std::vector<std::string>> Timelock::WrapEach(
    uint64_t round, std::span<const Secret> keys) const {
  if (round == 0) {
    return Refusal("round", kMalformed, "is 0, which never has a beacon");
  }
  absl::StatusOr<std::vector<std::string>> wrapped =
      ibe_.WrapEach(chain_.public_key, RoundIdentity(round), keys);
  if (!wrapped.ok()) return Reworded(wrapped.status(), round);
  return wrapped;
}

std::vector<absl::StatusOr<Secret>> Timelock::UnwrapEach(
    const DrandBeacon& beacon,
    std::span<const std::string_view> wrapped) const {
  std::vector<absl::StatusOr<Secret>> keys =
      ibe_.UnwrapEach({chain_.public_key, RoundIdentity(beacon.round),
                       Secret(beacon.signature)},
                      wrapped, Ibe::KeyIs::kPublished);
  for (absl::StatusOr<Secret>& key : keys) {
    if (!key.ok()) key = Reworded(key.status(), beacon.round);
  }
  return keys;
}

absl::StatusOr<Secret> Timelock::FileKey(
    const DrandBeacon& beacon, std::span<const age::Stanza> stanzas) const {
  ASSIGN_OR_RETURN(const std::vector<TimelockStanza> ours,
                   TimelockStanzas(stanzas, &chain_));
  const auto stanza =
      std::ranges::find(ours, beacon.round, &TimelockStanza::round);
  if (stanza == ours.end()) {
    return Refusal(
        "beacon", kMismatch,
        absl::StrCat("is of round ", beacon.round,
                     ", but the file needs round ",
                     std::ranges::min(ours, {}, &TimelockStanza::round).round));
  }
  const std::string_view wrapped = stanza->wrapped;
  absl::StatusOr<Secret> key = std::move(UnwrapEach(beacon, {&wrapped, 1})[0]);
  if (client::ErrorField(key.status()) != "wrapped") return key;
  return Refusal("ciphertext", kDoesNotDecrypt,
                 "was altered: its tlock stanza does not open");
}

}  // namespace pairingd::protocols
