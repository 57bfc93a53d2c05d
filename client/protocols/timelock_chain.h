// drand's chains, rounds and beacons, and the JSON in which it publishes them.
// Nothing here makes a call. Errors are as refusal.h says.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_TIMELOCK_CHAIN_H_
#define PAIRINGD_CLIENT_PROTOCOLS_TIMELOCK_CHAIN_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "client/protocols/ibe_keys.h"

namespace pairingd::protocols {

// The tags under which drand hashes to each group.
inline constexpr std::string_view kDrandG1Dst =
    "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
inline constexpr std::string_view kDrandG2Dst =
    "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_";

// A series of rounds, counted from 1, that are signed under one key.
struct DrandChain {
  // When the beacon of `round` is due. InfiniteFuture if no Time is that late.
  absl::Time TimeOf(uint64_t round) const;

  // The first round that is not due before `time`. Refuses a time before
  // `genesis`, or an infinite one.
  absl::StatusOr<uint64_t> RoundAt(absl::Time time) const;

  IbePublicKey public_key;
  // The chain's name in files: 32 bytes.
  std::string hash;
  // When round 1 was due, and the time between rounds.
  absl::Time genesis;
  absl::Duration period;
};

// A chain's signature of a round.
struct DrandBeacon {
  uint64_t round = 0;
  std::string signature;
};

// From a chain's /info document, in either version of drand's HTTP API. Refuses
// one whose hash is not that of its fields, and a scheme as DrandPublicKey
// does. The hash does not cover the scheme. Errors blame "chain".
absl::StatusOr<DrandChain> ParseDrandChain(std::string_view json);

// The signature is checked when it is used. Errors blame "beacon".
absl::StatusOr<DrandBeacon> ParseDrandBeacon(std::string_view json);

// From the `schemeID` and `public_key` of a chain's information. Refuses a
// scheme that has no timelock encryption on bls12-381.
absl::StatusOr<IbePublicKey> DrandPublicKey(std::string_view scheme,
                                            std::string_view point);

// A round in decimal digits alone, from 1.
std::optional<uint64_t> ParseRound(std::string_view digits);

std::string RoundIdentity(uint64_t round);

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_TIMELOCK_CHAIN_H_
