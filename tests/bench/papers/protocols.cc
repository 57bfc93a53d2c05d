#include "tests/bench/papers/protocols.h"

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "client/client.h"
#include "client/protocols/bls.h"
#include "client/protocols/ibe.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/remote_suite.h"
#include "client/protocols/test_server.h"
#include "tests/bench/papers/columns.h"
#include "tests/bench/papers/openssl_signer.h"
#include "tests/bench/papers/table.h"
#include "tests/bench/papers/timing.h"

namespace pairingd::bench {
namespace {

using protocols::IbeScheme;
using protocols::Ok;
using protocols::Secret;

constexpr std::string_view kMessage = "A message of thirty-two bytes...";

const protocols::TestServer& Server() {
  return protocols::TestServer::Shared();
}

// Runs `operation` until the server has made its tables and lines.
Operation Warm(Operation operation) {
  for (int i = 0; i < 64; ++i) operation();
  return operation;
}

std::string NewIdentity() {
  return std::string(protocols::RandomBytes(16).view());
}

void PrintSignatures(std::ostream& out) {
  Table table("Barreto's Table 4: signatures, in µs",
              {"", "signing", "verification"});
  const auto add = [&](const char* label, const Operation& sign,
                       const Operation& verify, const char* printed_sign,
                       const char* printed_verify) {
    const std::vector<double> times =
        MicrosecondsOfEach({Warm(sign), Warm(verify)}, Clock::kWall);
    table.AddRow({label, Beside(times[0], printed_sign),
                  Beside(times[1], printed_verify)});
  };
  const auto openssl = [&](const char* label, const OpensslSigner& signer,
                           auto... printed) {
    const std::string signature = signer.Sign(kMessage);
    add(
        label, [&] { signer.Sign(kMessage); },
        [&] { signer.Verify(kMessage, signature); }, printed...);
  };
  const auto bls = [&](const char* label, const char* suite, auto... printed) {
    const protocols::Bls scheme(Server().Open(suite));
    const Secret secret = scheme.KeyGen();
    const std::string key = Ok(scheme.SkToPk(secret));
    const std::string signature = Ok(scheme.Sign(secret, kMessage));
    add(
        label, [&] { Ok(scheme.Sign(secret, kMessage)); },
        [&] { ABSL_CHECK_OK(scheme.Verify(key, kMessage, signature)); },
        printed...);
  };
  openssl("RSA, 1024 bits", OpensslSigner::Rsa(1024), "7,900", "400");
  openssl("DSA, 1024 bits", OpensslSigner::Dsa1024(), "4,090", "4,870");
  openssl("ECDSA, secp160r1", OpensslSigner::Ecdsa("secp160r1"), "4,000",
          "5,170");
  openssl("ECDSA, sect163r2", OpensslSigner::Ecdsa("sect163r2"), "5,770",
          "7,150");
  bls("BLS, ss3-97", "ss3-97", "3,570", "53,000");
  bls("BLS, mnt6-159", "mnt6-159", "2,750", "81,000");
  openssl("RSA, 3072 bits", OpensslSigner::Rsa(3072), "", "");
  openssl("ECDSA, P-256", OpensslSigner::Ecdsa("P-256"), "", "");
  bls("BLS, bls12-381", "bls12-381", "", "");
  table.Print(out);
}

// As in the papers, the message is one key.
struct IbeOperations {
  Operation to_new_identity;
  Operation to_known_identity;
  Operation decrypt;
};

IbeOperations OperationsOf(std::string_view suite, IbeScheme scheme) {
  const protocols::Ibe ibe(Server().Open(suite), v1::CACHE_POLICY_USE);
  const protocols::IbeMasterKey master = Ok(ibe.SetUp(scheme));
  const protocols::IbePrivateKey alice = Ok(ibe.Extract(master, "alice"));
  const auto wrap = [=](std::string_view identity) {
    return Ok(ibe.WrapKey(master.public_key, identity,
                          protocols::RandomBytes(protocols::Ibe::kKeyBytes)));
  };
  const std::string wrapped = wrap("alice");
  return {Warm([=] { wrap(NewIdentity()); }), Warm([=] { wrap("alice"); }),
          [=] { Ok(ibe.UnwrapKey(alice, wrapped)); }};
}

// The figures that a paper prints for a suite, or 0.
struct Printed {
  const char* suite;
  double bf_encrypt = 0;
  double decrypt = 0;
  double sk_encrypt = 0;
};

void PrintIbe(const std::string& title, const std::vector<Printed>& suites,
              bool has_sakai_kasahara, std::ostream& out) {
  Columns columns(Clock::kWall);
  for (const Printed& printed : suites) {
    const auto bf = OperationsOf(printed.suite, IbeScheme::kBonehFranklin);
    std::vector<Cell> cells = {
        {"BF encrypt, new identity", bf.to_new_identity, printed.bf_encrypt},
        {"BF encrypt, known identity", bf.to_known_identity},
        {"BF decrypt", bf.decrypt, printed.decrypt}};
    if (has_sakai_kasahara) {
      const auto sk = OperationsOf(printed.suite, IbeScheme::kSakaiKasahara);
      cells.push_back({"SK encrypt", sk.to_new_identity, printed.sk_encrypt});
      cells.push_back({"SK decrypt", sk.decrypt, printed.decrypt});
    }
    columns.Measure(printed.suite, cells);
  }
  columns.Print(title, out);
}

// Three ways to Boneh-Franklin's e(T, Q)^r, where T is fixed and Q is hashed.
void PrintBlinding(std::ostream& out) {
  const client::Client& client = Server().client();
  Columns columns(Clock::kWall);
  for (const char* suite :
       {"ssp-512", "ssp-1536", "ss2-1223", "ss3-509", "bls12-381"}) {
    const protocols::RemoteSuite remote = Server().Open(suite);
    const std::string r(remote.scalars().Random().view());
    const auto base = [](std::string_view identity, v1::CachePolicy cache) {
      return client::Pairing(client::Generator(),
                             client::HashedPoint(identity, "PAPERS"), cache);
    };
    const auto blind = [&](std::string_view identity) {
      Ok(client.Blind(client::MakeBlindRequest(
          suite, base(identity, v1::CACHE_POLICY_USE), {r})));
    };
    // The server moves the exponent of a pairing that it does not cache onto
    // one of the points.
    const auto on_the_curve = [&] {
      Ok(client.Product(client::MakeProductRequest(
          suite, {client::MakeFactor(
                     base(NewIdentity(), v1::CACHE_POLICY_UNSPECIFIED), r)})));
    };
    const auto round_trip = [&] {
      Ok(client.Multiply(client::MakeMultiplyRequest(
          suite, v1::GROUP_G1, {client::MakeTerm(client::Generator())})));
    };
    columns.Measure(
        suite,
        {{"on the curve", Warm(on_the_curve)},
         {"in the target group, new identity", [&] { blind(NewIdentity()); }},
         {"in the target group, known identity", Warm([&] { blind("bob"); })},
         {"a call with no arithmetic", round_trip}});
  }
  columns.Print("Blinding e(T, Q), in µs", out);
}

}  // namespace

void PrintProtocolTables(std::ostream& out) {
  out << "Lone calls on the "
      << Ok(Server().client().ListSuites()).suites(0).kernel()
      << " kernel, by the wall clock.\n\n";
  PrintSignatures(out);
  PrintIbe("Barreto's Table 5: Boneh-Franklin, in µs",
           {{"ssp-512", 36'000, 30'000}}, /*has_sakai_kasahara=*/false, out);
  PrintIbe("Ahmadi's Table 3: in µs (printed: products in F_p)",
           {{"ssp-1536", 7159, 7657, 3546},
            {"ss2-1223", 4679, 3600, 3272},
            {"ss3-509", 2829, 2338, 2080},
            {"bls12-381"}},
           /*has_sakai_kasahara=*/true, out);
  PrintBlinding(out);
}

}  // namespace pairingd::bench
