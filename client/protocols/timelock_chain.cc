#include "client/protocols/timelock_chain.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "client/protocols/ibe_keys.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/refusal.h"
#include "client/protocols/remote_suite.h"
#include "client/status_macros.h"
#include "nlohmann/json.hpp"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {
namespace {

using Json = nlohmann::json;

constexpr size_t kG1Bytes = 48;
constexpr size_t kG2Bytes = 96;
constexpr uint64_t kMaxInt64 = std::numeric_limits<int64_t>::max();

// Also the scheme of a document that names none.
constexpr std::string_view kChainedScheme = "pedersen-bls-chained";

// The keys that differ between the versions of drand's HTTP API.
struct Keys {
  std::string_view hash, seed, scheme, beacon_id;
};
constexpr Keys kVersion1 = {"hash", "groupHash", "schemeID",
                            "metadata/beaconID"};
constexpr Keys kVersion2 = {"chain_hash", "genesis_seed", "scheme",
                            "beacon_id"};

// An untrusted JSON object. A key may be a path, as in "metadata/beaconID".
class Document {
 public:
  // Errors blame `operand`.
  static absl::StatusOr<Document> Parse(std::string_view operand,
                                        std::string_view text) {
    std::string cause = "is not one JSON object, as drand publishes it";
    // The library's own messages would quote the text.
    try {
      Json json = Json::parse(text);
      if (json.is_object()) return Document(operand, std::move(json));
    } catch (const Json::parse_error& error) {
      absl::StrAppend(&cause, ": the syntax breaks at byte ", error.byte);
    } catch (const Json::out_of_range&) {
      absl::StrAppend(&cause, ": a number is out of range");
    }
    return Refusal(operand, kMalformed, cause);
  }

  bool Has(std::string_view key) const { return Find(key) != nullptr; }

  absl::StatusOr<uint64_t> Number(std::string_view key, uint64_t most) const {
    const Json* const value = Find(key);
    const uint64_t number = value != nullptr && value->is_number_unsigned()
                                ? value->get<uint64_t>()
                                : 0;
    if (number >= 1 && number <= most) return number;
    return Needs(key, absl::StrCat("a whole number from 1 to ", most,
                                   ", without quotes"));
  }

  absl::StatusOr<std::string> Text(std::string_view key,
                                   std::string_view if_absent) const {
    const Json* const value = Find(key);
    if (value == nullptr) return std::string(if_absent);
    if (value->is_string()) return value->get<std::string>();
    return Needs(key, "a string");
  }

  absl::StatusOr<std::string> Bytes(std::string_view key) const {
    std::string bytes;
    if (absl::HexStringToBytes(Text(key, "").value_or(""), &bytes) &&
        !bytes.empty()) {
      return bytes;
    }
    return Needs(key, "a string of hex digits alone");
  }

  absl::Status Malformed(std::string_view cause) const {
    return Refusal(operand_, kMalformed, cause);
  }

 private:
  Document(std::string_view operand, Json json)
      : operand_(operand), json_(std::move(json)) {}

  const Json* Find(std::string_view key) const {
    const Json::json_pointer path(absl::StrCat("/", key));
    return json_.contains(path) ? &json_.at(path) : nullptr;
  }

  absl::Status Needs(std::string_view key, std::string_view what) const {
    return Malformed(Has(key) ? absl::StrCat("its \"", key, "\" must be ", what)
                              : absl::StrCat("has no \"", key, "\""));
  }

  std::string_view operand_;
  Json json_;
};

}  // namespace

absl::Time DrandChain::TimeOf(uint64_t round) const {
  // Abseil's arithmetic saturates.
  return genesis +
         period * static_cast<int64_t>(std::min(round - 1, kMaxInt64));
}

absl::StatusOr<uint64_t> DrandChain::RoundAt(absl::Time time) const {
  if (time < genesis) {
    return Refusal("time", kMalformed, "is before the chain began");
  }
  const absl::Duration wait = absl::Ceil(time - genesis, period);
  if (wait == absl::InfiniteDuration()) {
    return Refusal("time", kMalformed, "is too far off");
  }
  return static_cast<uint64_t>(wait / period) + 1;
}

absl::StatusOr<DrandChain> ParseDrandChain(std::string_view json) {
  ASSIGN_OR_RETURN(const Document info, Document::Parse("chain", json));
  const Keys& keys = info.Has(kVersion2.seed) ? kVersion2 : kVersion1;
  ASSIGN_OR_RETURN(const std::string point, info.Bytes("public_key"));
  ASSIGN_OR_RETURN(const uint64_t period,
                   info.Number("period", std::numeric_limits<uint32_t>::max()));
  ASSIGN_OR_RETURN(const uint64_t genesis,
                   info.Number("genesis_time", kMaxInt64));
  ASSIGN_OR_RETURN(const std::string scheme,
                   info.Text(keys.scheme, kChainedScheme));
  absl::StatusOr<IbePublicKey> key = DrandPublicKey(scheme, point);
  if (!key.ok()) return Renamed(key.status(), "chain");
  if (point.size() != (key->group == v1::GROUP_G1 ? kG1Bytes : kG2Bytes)) {
    return info.Malformed(
        "its \"public_key\" has the wrong length for its "
        "scheme");
  }

  ASSIGN_OR_RETURN(std::string hash, info.Bytes(keys.hash));
  ASSIGN_OR_RETURN(const std::string seed, info.Bytes(keys.seed));
  ASSIGN_OR_RETURN(std::string id, info.Text(keys.beacon_id, ""));
  if (id == "default") id.clear();
  if (Sha256({BigEndian(period, 4), BigEndian(genesis, 8), point, seed, id})
          .view() != hash) {
    return info.Malformed(
        "its hash is not that of its other fields, so it was altered");
  }
  return DrandChain{.public_key = *std::move(key),
                    .hash = std::move(hash),
                    .genesis = absl::FromUnixSeconds(genesis),
                    .period = absl::Seconds(period)};
}

absl::StatusOr<DrandBeacon> ParseDrandBeacon(std::string_view json) {
  ASSIGN_OR_RETURN(const Document document, Document::Parse("beacon", json));
  DrandBeacon beacon;
  ASSIGN_OR_RETURN(
      beacon.round,
      document.Number("round", std::numeric_limits<uint64_t>::max()));
  ASSIGN_OR_RETURN(beacon.signature, document.Bytes("signature"));
  return beacon;
}

absl::StatusOr<IbePublicKey> DrandPublicKey(std::string_view scheme,
                                            std::string_view point) {
  IbePublicKey key = {.suite = std::string(kBls12Suite),
                      .scheme = IbeScheme::kBonehFranklin,
                      .group = v1::GROUP_G2,
                      .point = std::string(point)};
  if (scheme == "pedersen-bls-unchained") {
    key.group = v1::GROUP_G1;
  } else if (scheme == "bls-unchained-on-g1") {
    key.dst = kDrandG2Dst;  // Although it hashes to G1.
  } else if (scheme == kChainedScheme) {
    return Refusal("scheme", kMalformed,
                   "a chained scheme has no timelock encryption, since what a "
                   "round signs is not known in advance; use an unchained "
                   "chain, such as quicknet");
  } else if (scheme != "bls-unchained-g1-rfc9380") {
    return Refusal("scheme", kMalformed,
                   "drand's schemes with timelock encryption are "
                   "bls-unchained-g1-rfc9380, pedersen-bls-unchained and "
                   "bls-unchained-on-g1");
  }
  return key;
}

std::optional<uint64_t> ParseRound(std::string_view digits) {
  uint64_t round = 0;
  if (std::ranges::all_of(digits, absl::ascii_isdigit) &&
      absl::SimpleAtoi(digits, &round) && round != 0) {
    return round;
  }
  return std::nullopt;
}

std::string RoundIdentity(uint64_t round) {
  return std::string(Sha256({BigEndian(round, sizeof(round))}).view());
}

}  // namespace pairingd::protocols
