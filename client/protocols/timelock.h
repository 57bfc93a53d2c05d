// drand's timelock encryption, in the files of its program tle. It is
// Boneh-Franklin on bls12-381: a chain holds the master key, a round is an
// identity, and the round's beacon is its private key.
//
//   const Timelock timelock(Ibe(suite), ParseDrandChain(info).value());
//   const std::string file = timelock.Encrypt(round, "a bid").value();
//   ...
//   timelock.Decrypt(ParseDrandBeacon(published).value(), file);

#ifndef PAIRINGD_CLIENT_PROTOCOLS_TIMELOCK_H_
#define PAIRINGD_CLIENT_PROTOCOLS_TIMELOCK_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/protocols/age/age.h"  // IWYU pragma: export
#include "client/protocols/ibe.h"      // IWYU pragma: export
#include "client/protocols/local/secret.h"
#include "client/protocols/payload.h"
#include "client/protocols/timelock_chain.h"  // IWYU pragma: export

namespace pairingd::protocols {

// A stanza of an age file that a round's beacon opens.
struct TimelockStanza {
  uint64_t round = 0;
  std::string chain_hash;
  std::string wrapped;
};

// A file's tlock stanzas, or only those of `chain`. Refuses a file that has
// none. It reads the header alone and makes no call, so it cannot tell whether
// the file was altered.
absl::StatusOr<std::vector<TimelockStanza>> ReadTimelockStanzas(
    Source ciphertext, const DrandChain* chain = nullptr);

// Encrypting and wrapping take one round trip. Decrypting and unwrapping take
// two, and verify the beacon too. Errors are as refusal.h says; those of a
// Source or a Sink are passed on. Thread-safe.
class Timelock {
 public:
  // `ibe` is on bls12-381.
  Timelock(Ibe ibe, DrandChain chain)
      : ibe_(std::move(ibe)), chain_(std::move(chain)) {}

  const DrandChain& chain() const { return chain_; }

  // The clock is not consulted: a round that is past hides nothing.
  absl::StatusOr<std::string> Encrypt(
      uint64_t round, std::string_view message,
      age::Form form = age::Form::kBinary) const;

  // Takes either form, and ignores the stanzas of other recipients. The refusal
  // of another round's beacon names the round that the file needs.
  absl::StatusOr<std::string> Decrypt(const DrandBeacon& beacon,
                                      std::string_view ciphertext) const;

  // The same in constant memory. After an error, discard what the Sink was
  // given.
  absl::Status Encrypt(uint64_t round, Source message, Sink ciphertext,
                       age::Form form = age::Form::kBinary) const;
  absl::Status Decrypt(const DrandBeacon& beacon, Source ciphertext,
                       Sink message) const;

  // As Ibe's. A wrap is the body of a tlock stanza.
  absl::StatusOr<std::vector<std::string>> WrapEach(
      uint64_t round, std::span<const Secret> keys) const;
  std::vector<absl::StatusOr<Secret>> UnwrapEach(
      const DrandBeacon& beacon,
      std::span<const std::string_view> wrapped) const;

 private:
  absl::StatusOr<Secret> FileKey(const DrandBeacon& beacon,
                                 std::span<const age::Stanza> stanzas) const;

  Ibe ibe_;
  DrandChain chain_;
};

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_TIMELOCK_H_
