// EIP-4844's verify_kzg_proof, for many openings in one Batch. Each says that
// the committed polynomial has the value y at z.
//
//   kzg [ADDRESS] kzg.json
//
// The file has `tau_g2`, from the trusted setup, and `cases`, each with a
// `name` and an `input` of `commitment`, `z`, `y` and `proof`.

#include <optional>
#include <string>
#include <vector>

#include "client/client.h"
#include "examples/example.h"
#include "nlohmann/json.hpp"

namespace pairingd::examples {
namespace {

using client::EncodedPoint;
using client::Generator;
using client::MakeFactor;
using client::Pairing;
using ::nlohmann::json;

// e(commitment + z proof, G2) = e(G1, G2)^y e(proof, tau). Every pair has G2 or
// tau, so the server merges any number of openings into two pairs.
std::optional<v1::CheckRequest> OpeningCheck(const v1::Point& tau,
                                             const json& input) {
  const std::string commitment = FromHex(input.at("commitment"));
  const std::string proof = FromHex(input.at("proof"));
  const std::string z = FromHex(input.at("z"));
  const std::string y = FromHex(input.at("y"));
  // The server checks the rest, and refuses a scalar of r or more.
  if (commitment.size() != 48 || proof.size() != 48 || z.size() != 32 ||
      y.size() != 32) {
    return std::nullopt;
  }
  const std::string one = std::string(31, '\0') + '\1';
  const v1::Point sum =
      client::WithScalars(client::SumOfPoints(commitment + proof), one + z);
  auto request = client::MakeCheckRequest(
      "bls12-381", {MakeFactor(Pairing(sum, Generator()))},
      {MakeFactor(Pairing(Generator(), Generator()), y),
       MakeFactor(Pairing(EncodedPoint(proof), tau))});
  // The proof for a constant polynomial is the identity.
  request.mutable_allow()->set_identity(true);
  return request;
}

bool VerifyAll(const client::Client& client, const std::string& path) {
  const json data = json::parse(Open(path));
  const v1::Point tau = client::Fixed(EncodedPoint(FromHex(data.at("tau_g2"))));
  std::vector<Claim> claims;
  for (const json& item : data.at("cases")) {
    claims.push_back({item.at("name"), OpeningCheck(tau, item.at("input"))});
  }
  return VerifyTogether(client, claims);
}

}  // namespace
}  // namespace pairingd::examples

int main(int argc, char** argv) {
  namespace examples = pairingd::examples;
  return examples::Main(argc, argv, "FILE", examples::VerifyAll);
}
