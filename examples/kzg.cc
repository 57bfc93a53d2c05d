// EIP-4844's verify_kzg_proof, in one Check: the committed polynomial has the
// value y at z.
//
//   kzg [ADDRESS] kzg.json
//
// The file has `tau_g2`, from the trusted setup, and `cases`, each with a
// `name` and an `input` of `commitment`, `z`, `y` and `proof`.

#include <iostream>
#include <string>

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

std::string Verify(const client::Client& client, const v1::Point& tau,
                   const json& input) {
  const v1::Point commitment = EncodedPoint(FromHex(input.at("commitment")));
  const v1::Point proof = EncodedPoint(FromHex(input.at("proof")));
  const std::string z = FromHex(input.at("z"));
  const std::string y = FromHex(input.at("y"));
  // The server takes other lengths too, but itself refuses r and above.
  if (z.size() != 32 || y.size() != 32) return "refused, WRONG_LENGTH";

  // e(commitment - y G1, G2) = e(proof, tau - z G2), with y and z moved into
  // exponents so that no point has to be computed first.
  auto request = client::MakeCheckRequest(
      "bls12-381",
      {MakeFactor(Pairing(commitment, Generator())),
       MakeFactor(Pairing(proof, Generator()), z)},
      {MakeFactor(Pairing(Generator(), Generator()), y),
       MakeFactor(Pairing(proof, tau))});
  // The proof for a constant polynomial is the identity.
  request.mutable_allow()->set_identity(true);
  return Verdict(client.Check(request));
}

bool VerifyAll(const client::Client& client, const std::string& path) {
  const json data = json::parse(Open(path));
  const v1::Point tau = client::Fixed(EncodedPoint(FromHex(data.at("tau_g2"))));
  bool all_valid = !data.at("cases").empty();
  for (const json& item : data.at("cases")) {
    const std::string verdict = Verify(client, tau, item.at("input"));
    std::cout << item.at("name").get<std::string>() << ": " << verdict << '\n';
    all_valid &= verdict == "valid";
  }
  return all_valid;
}

}  // namespace
}  // namespace pairingd::examples

int main(int argc, char** argv) {
  namespace examples = pairingd::examples;
  return examples::Main(argc, argv, "FILE", examples::VerifyAll);
}
