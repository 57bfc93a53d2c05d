// The operands of `pairingctl bls`: secret keys, and points in either group and
// in any encoding. Errors are as invocation.h says.

#ifndef PAIRINGD_CLIENT_CLI_PROTOCOLS_BLS_OPERANDS_H_
#define PAIRINGD_CLIENT_CLI_PROTOCOLS_BLS_OPERANDS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/protocols/invocation.h"
#include "client/protocols/bls.h"
#include "client/protocols/local/secret.h"

namespace pairingd::cli::schemes {

// One member for each option, of the same name.
struct BlsWords {
  std::optional<std::string> scheme;
  std::optional<std::string> signature_group;
  std::optional<std::string> point_encoding;
  std::string secret_key;
  std::vector<std::string> public_key;
  std::vector<std::string> signature;
  std::vector<std::string> proof;
};

// `options`, with --scheme and --signature_group in place of its own if they
// were given.
absl::StatusOr<protocols::BlsOptions> ReadBlsOptions(
    const BlsWords& words, protocols::BlsOptions options = {});

struct BlsSigner {
  // With the options that the key was made for, unless `words` give others.
  protocols::Bls bls;
  protocols::Secret key;
};

absl::StatusOr<BlsSigner> OpenBlsSigner(const BlsWords& words,
                                        Invocation& invocation);

struct BlsPoints {
  // With the groups that the points are in.
  protocols::Bls bls;
  // In the suite's default encoding, as `bls` takes them.
  std::vector<std::string> public_keys;
  std::vector<std::string> signatures;
  std::vector<std::string> proofs;
};

// Makes an error about "proofs[1]" name "--proof #2", and so on. Points that
// need converting take one more round trip.
absl::StatusOr<BlsPoints> OpenBlsPoints(const BlsWords& words,
                                        Invocation& invocation);

}  // namespace pairingd::cli::schemes

#endif  // PAIRINGD_CLIENT_CLI_PROTOCOLS_BLS_OPERANDS_H_
