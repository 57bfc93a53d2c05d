// Writes and reads a secret as the client's key files hold it. With --openssl,
// it uses OpenSSL's base64 instead, which the checker must report.

#include <cstdlib>
#include <string>
#include <string_view>

#include "absl/log/absl_check.h"
#include "client/protocols/local/der.h"
#include "client/protocols/local/digits.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "openssl/evp.h"
#include "tests/constant_time/secrets.h"

namespace pairingd::test {
namespace {

void Require(std::string_view what, const protocols::Secret& result) {
  RequireSecret(what, std::string(result.view()));
}

void ProbeDigits(std::string_view key) {
  const protocols::Secret hex = protocols::ToHex(key);
  Require("hex",
          protocols::FromHex(protocols::ToLower(hex.view()).view()).bytes);
  Require("base64",
          protocols::FromBase64(protocols::ToBase64(key).view()).bytes);
  Require("PEM", protocols::FormatPem("KEY", key));
}

void ProbeOpenSsl(std::string_view key) {
  protocols::Secret text(2 * key.size());
  EVP_EncodeBlock(text.data(), protocols::Unsigned(key), key.size());
  Require("base64", text);
}

}  // namespace
}  // namespace pairingd::test

int main(int argc, char** argv) {
  namespace test = pairingd::test;
  ABSL_CHECK(test::CheckerIsRunning());
  const bool openssl = argv[argc - 1] == std::string_view("--openssl");
  for (const int bytes : {96, 97, 98}) {
    const std::string key = test::RandomSecret(bytes);
    if (openssl) {
      test::ProbeOpenSsl(key);
    } else {
      test::ProbeDigits(key);
    }
  }
  return EXIT_SUCCESS;
}
