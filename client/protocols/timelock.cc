#include "client/protocols/timelock.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/protocols/ibe_keys.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/refusal.h"
#include "client/protocols/remote_suite.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {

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
  } else if (scheme != "bls-unchained-g1-rfc9380") {
    return Refusal("scheme", kMalformed,
                   "drand's schemes with timelock encryption are "
                   "bls-unchained-g1-rfc9380, pedersen-bls-unchained and "
                   "bls-unchained-on-g1");
  }
  return key;
}

std::string RoundIdentity(uint64_t round) {
  return std::string(Sha256({BigEndian(round, sizeof(round))}).view());
}

}  // namespace pairingd::protocols
