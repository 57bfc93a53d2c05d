#include "net/pem.h"

#include <cstddef>
#include <fstream>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "openssl/evp.h"
#include "openssl/pem.h"
#include "tests/support/certificates.h"

namespace pairingd::net {
namespace {

class PemTest : public testing::Test {
 protected:
  static absl::StatusOr<TlsFiles> Check(const TlsFiles& text) {
    return CheckTlsFiles({.options = {"--tls_cert", "--tls_key", "--tls_ca"},
                          .paths = {"cert.pem", "key.pem", "ca.pem"}},
                         text);
  }

  const test::CertificateAuthority ca_;
  const test::Identity server_ = ca_.IssueServer();
  const TlsFiles good_ = {server_.cert_pem + ca_.pem(), server_.key_pem,
                          ca_.pem() + ca_.pem()};
};

TEST_F(PemTest, LineEndsIndentsAndNotesChangeNothing) {
  for (const char* line_end : {"\n", "\r\n", "\r", " \n\n  "}) {
    for (const char* start : {"", "---\nsubject=CN = x\n"}) {
      const auto retype = [&](const std::string& pem) {
        return absl::StrReplaceAll(start + pem, {{"\n", line_end}});
      };
      EXPECT_EQ(Check({retype(good_.cert), retype(good_.key), retype(good_.ca)})
                    .value_or(TlsFiles()),
                good_);
    }
  }
}

TEST_F(PemTest, AFileMayHaveAByteOrderMark) {
  std::string utf16 = "\xff\xfe";
  for (const char c : good_.ca) utf16 += {c, '\0'};
  const TlsSource source = {.paths = {.ca = testing::TempDir() + "/ca.pem"}};
  for (const std::string& bytes : {"\xef\xbb\xbf" + good_.ca, utf16}) {
    std::ofstream(source.paths.ca) << bytes;
    EXPECT_EQ(ReadTlsFiles(source).value().ca, good_.ca);
  }
}

TEST_F(PemTest, RefusesAChainThatIsCutAnywhereButBetweenCertificates) {
  const size_t leaf = server_.cert_pem.size();
  // A last line needs no line end.
  for (size_t size = 0; size < good_.cert.size() - 1; ++size) {
    EXPECT_EQ(Check({good_.cert.substr(0, size), good_.key, ca_.pem()}).ok(),
              size == leaf - 1 || size == leaf)
        << size;
  }
}

TEST_F(PemTest, SaysThatAKeyIsEncrypted) {
  EVP_PKEY* const secret = EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519");
  BIO* const bio = BIO_new(BIO_s_mem());
  std::string password = "password";
  EXPECT_TRUE(PEM_write_bio_PrivateKey(bio, secret, EVP_aes_128_cbc(), nullptr,
                                       0, nullptr, password.data()));
  std::string key(BIO_pending(bio), '\0');
  BIO_read(bio, key.data(), key.size());
  BIO_free(bio);
  EVP_PKEY_free(secret);
  EXPECT_THAT(Check({good_.cert, key, ca_.pem()}).status().message(),
              testing::StartsWith("--tls_key: key.pem is encrypted"));
}

}  // namespace
}  // namespace pairingd::net
