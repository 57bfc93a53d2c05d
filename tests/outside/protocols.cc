// Another project's program. It uses each protocol once, through the server
// that PAIRINGD_SERVER names.

#include <iostream>
#include <string>

#include "client/client.h"
#include "client/protocols/bls.h"
#include "client/protocols/hybrid.h"
#include "client/protocols/sm9.h"

int main() {
  namespace pp = pairingd::protocols;
  const auto client = pairingd::client::Client::Create().value();
  const auto suite = pp::RemoteSuite::Open(client, "bls12-381").value();

  const pp::Ibe ibe(suite);
  const auto master = ibe.SetUp(pp::IbeScheme::kBonehFranklin).value();
  const auto bob = ibe.Extract(master, "bob").value();
  const std::string sent =
      pp::Encrypt(ibe, master.public_key, "bob", "hello").value();
  std::cout << pp::Decrypt(ibe, bob, sent).value() << '\n';

  const pp::Bls bls(suite);
  const pp::Secret key = bls.KeyGen();
  const std::string public_key = bls.SkToPk(key).value();
  const std::string by_key = bls.Sign(key, "hello").value();

  const auto sm9 = pp::Sm9::Open(client).value();
  const auto issuer = sm9.SetUp(pp::Sm9Scheme::kSign).value();
  const std::string by_alice =
      sm9.Sign(sm9.Extract(issuer, {"alice"}).value(), "hello").value();

  for (const char* message : {"hello", "goodbye"}) {
    std::cout
        << bls.Verify(public_key, message, by_key).code() << ' '
        << sm9.Verify(issuer.public_key, {"alice"}, message, by_alice).code()
        << '\n';
  }
}
