// Verifies drand beacons on bls12-381, all in one Batch.
//
//   drand [ADDRESS] drand.json
//
// The file lists beacons as drand serves them, each with its chain's
// `public_key` and hashing tag `dst`. Take those two from a source you trust.

#include <cstdint>
#include <string>
#include <vector>

#include "client/client.h"
#include "client/protocols/local/primitives.h"
#include "examples/example.h"
#include "nlohmann/json.hpp"

namespace pairingd::examples {
namespace {

using client::EncodedPoint;
using ::nlohmann::json;

// e(H(message), key) = e(signature, generator).
v1::CheckRequest BeaconCheck(const json& beacon) {
  // Only a chained beacon has a previous signature.
  const protocols::Secret message = protocols::Sha256(
      {FromHex(beacon.value("previous_signature", "")),
       protocols::BigEndian(beacon.at("round").get<uint64_t>(), 8)});
  const v1::Point hash =
      client::HashedPoint(message.view(), beacon.at("dst").get<std::string>());
  const std::string key = FromHex(beacon.at("public_key"));

  // Chains differ in which group holds the key.
  const auto factor = [key_in_g1 = key.size() == 48](const v1::Point& signing,
                                                     const v1::Point& keying) {
    return client::MakeFactor(key_in_g1 ? client::Pairing(keying, signing)
                                        : client::Pairing(signing, keying));
  };
  return client::MakeCheckRequest(
      "bls12-381", {factor(hash, client::Fixed(EncodedPoint(key)))},
      {factor(EncodedPoint(FromHex(beacon.at("signature"))),
              client::Generator())});
}

bool VerifyAll(const client::Client& client, const std::string& path) {
  std::vector<Claim> claims;
  for (const json& beacon : json::parse(Open(path))) {
    claims.push_back(
        {"round " + beacon.at("round").dump(), BeaconCheck(beacon)});
  }
  return VerifyTogether(client, claims);
}

}  // namespace
}  // namespace pairingd::examples

int main(int argc, char** argv) {
  namespace examples = pairingd::examples;
  return examples::Main(argc, argv, "FILE", examples::VerifyAll);
}
