// Joux's key agreement: three parties broadcast one point each, and all reach
// e(P, P)^(abc). Like plain Diffie-Hellman, it authenticates nobody.
//
//   joux [ADDRESS] ssp-1536

#include <array>
#include <iostream>
#include <stdexcept>
#include <string>

#include "absl/strings/escaping.h"
#include "client/client.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/scalar_field.h"
#include "client/protocols/local/secret.h"
#include "examples/example.h"

namespace pairingd::examples {
namespace {

using client::EncodedPoint;
using protocols::Secret;

// Each point must fit either side of the pairing.
v1::Suite SymmetricSuite(const client::Client& client,
                         const std::string& name) {
  const v1::ListSuitesResponse list = Value(client.ListSuites());
  for (const v1::Suite& suite : list.suites()) {
    if (suite.name() == name && suite.symmetric()) return suite;
  }
  throw std::runtime_error(name + " is not a symmetric suite of this server");
}

bool Agree(const client::Client& client, const std::string& suite) {
  const auto scalars = Value(
      protocols::ScalarField::Create(SymmetricSuite(client, suite).order()));

  std::array<Secret, 3> secrets;
  std::array<std::string, 3> points;
  for (int i = 0; i < 3; ++i) {
    secrets[i] = scalars.Random();
    const auto request = client::MakeMultiplyRequest(
        suite, v1::GROUP_G1,
        {client::MakeTerm(client::Generator(), secrets[i].view())});
    points[i] = Value(client.Multiply(request)).point();
  }

  std::array<std::string, 3> keys;
  for (int i = 0; i < 3; ++i) {
    // The server checks the others' points. Their pairing will not recur.
    auto request = client::MakeBlindRequest(
        suite,
        client::Pairing(EncodedPoint(points[(i + 1) % 3]),
                        EncodedPoint(points[(i + 2) % 3]),
                        v1::CACHE_POLICY_BYPASS),
        {std::string(secrets[i].view())});
    request.set_encoding(v1::ENCODING_T2);
    const Secret key =
        protocols::Hkdf("JOUX-EXAMPLE", Value(client.Blind(request)).values(0),
                        points[0] + points[1] + points[2], 32);
    keys[i] = absl::BytesToHexString(key.view());
    std::cout << "party " << i + 1 << ": " << keys[i] << '\n';
  }
  return keys[0] == keys[1] && keys[1] == keys[2];
}

}  // namespace
}  // namespace pairingd::examples

int main(int argc, char** argv) {
  namespace examples = pairingd::examples;
  return examples::Main(argc, argv, "SUITE", examples::Agree);
}
