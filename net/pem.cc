#include "net/pem.h"

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "net/read_file.h"
#include "openssl/err.h"
#include "openssl/pem.h"
#include "openssl/ssl.h"
#include "openssl/x509.h"

namespace pairingd::net {
namespace {

template <typename T, auto kFree>
using Owned = std::unique_ptr<T, decltype([](T* object) { kFree(object); })>;
using Bio = Owned<BIO, BIO_free>;
using Certificate = Owned<X509, X509_free>;
using Context = Owned<SSL_CTX, SSL_CTX_free>;
using Key = Owned<EVP_PKEY, EVP_PKEY_free>;

using File = std::string TlsFiles::*;

absl::Status Bad(const TlsSource& source, File file, std::string_view problem) {
  return absl::InvalidArgumentError(absl::StrCat(
      source.options.*file, ": ", source.paths.*file, " ", problem));
}

// OpenSSL passes over a block whose first line is indented or cut short, and
// the certificate would be missed without a word. So this drops the blanks,
// and counts the lines that begin or end a certificate.
struct PemText {
  explicit PemText(std::string_view text) {
    constexpr std::string_view kBegin = "-----BEGIN CERTIFICATE-----";
    bool ends_within_border = false;
    for (std::string_view line : absl::StrSplit(text, absl::ByAnyChar("\r\n"),
                                                absl::SkipWhitespace())) {
      line = absl::StripAsciiWhitespace(line);
      absl::StrAppend(&lines, line, "\n");
      const bool is_border = absl::StrContains(line, "CERTIFICATE-----");
      certificate_borders += is_border;
      ends_within_border = !is_border && kBegin.starts_with(line);
    }
    certificate_borders += ends_within_border;
  }

  Bio Open() const { return Bio(BIO_new_mem_buf(lines.data(), lines.size())); }

  std::string lines;
  size_t certificate_borders = 0;
};

// Without this, OpenSSL would ask for one on the terminal.
int NoPassword(char* /*buffer*/, int /*size*/, int /*writing*/,
               void* /*data*/) {
  return -1;
}

absl::StatusOr<std::vector<Certificate>> ParseCertificates(
    const TlsSource& source, File file, std::string_view text) {
  const PemText pem(text);
  const Bio bio = pem.Open();
  std::vector<Certificate> certificates;
  while (X509* next =
             PEM_read_bio_X509(bio.get(), nullptr, NoPassword, nullptr)) {
    certificates.emplace_back(next);
  }
  if (pem.certificate_borders == 0) {
    return Bad(source, file, "holds no PEM certificate");
  }
  if (pem.certificate_borders != 2 * certificates.size()) {
    return Bad(source, file,
               "holds a certificate that is cut short or damaged");
  }
  return certificates;
}

absl::StatusOr<Key> ParseKey(const TlsSource& source, std::string_view text) {
  Key key(PEM_read_bio_PrivateKey(PemText(text).Open().get(), nullptr,
                                  NoPassword, nullptr));
  if (key != nullptr) return key;
  return Bad(source, &TlsFiles::key,
             absl::StrContains(text, "ENCRYPTED")
                 ? "is encrypted; give a key that has no password"
                 : "holds no whole PEM private key");
}

absl::Status CheckIdentity(const TlsSource& source,
                           const std::vector<Certificate>& chain,
                           EVP_PKEY* key) {
  X509* const leaf = chain.front().get();
  if (X509_check_private_key(leaf, key) != 1) {
    return Bad(source, &TlsFiles::key,
               absl::StrCat("does not match the first certificate in ",
                            source.paths.cert));
  }
  if (X509_cmp_current_time(X509_get0_notAfter(leaf)) <= 0) {
    return Bad(source, &TlsFiles::cert, "has expired");
  }
  if (X509_cmp_current_time(X509_get0_notBefore(leaf)) >= 0) {
    return Bad(source, &TlsFiles::cert, "is not valid yet");
  }
  // OpenSSL has rules of its own, such as the least size of a key.
  ERR_clear_error();
  const Context context(SSL_CTX_new(TLS_method()));
  bool usable = context != nullptr &&
                SSL_CTX_use_certificate(context.get(), leaf) == 1 &&
                SSL_CTX_use_PrivateKey(context.get(), key) == 1;
  for (size_t i = 1; usable && i < chain.size(); ++i) {
    usable = SSL_CTX_add1_chain_cert(context.get(), chain[i].get()) == 1;
  }
  if (usable) return absl::OkStatus();
  const char* const reason = ERR_reason_error_string(ERR_peek_error());
  return Bad(source, &TlsFiles::cert,
             absl::StrCat("is refused by OpenSSL: ",
                          reason != nullptr ? reason : "no reason given"));
}

template <typename Write>
std::string Written(Write write) {
  const Bio bio(BIO_new(BIO_s_mem()));
  ABSL_CHECK(bio != nullptr && write(bio.get()) == 1);
  char* data = nullptr;
  const size_t size = BIO_get_mem_data(bio.get(), &data);
  return std::string(data, size);
}

std::string ToPem(const std::vector<Certificate>& certificates) {
  std::string pem;
  for (const Certificate& each : certificates) {
    pem +=
        Written([&](BIO* bio) { return PEM_write_bio_X509(bio, each.get()); });
  }
  return pem;
}

std::string ToPem(const Key& key) {
  return Written([&](BIO* bio) {
    return PEM_write_bio_PrivateKey(bio, key.get(), nullptr, nullptr, 0,
                                    nullptr, nullptr);
  });
}

}  // namespace

absl::StatusOr<TlsFiles> ReadTlsFiles(const TlsSource& source) {
  TlsFiles text;
  for (const File file : {&TlsFiles::cert, &TlsFiles::key, &TlsFiles::ca}) {
    const std::string& option = source.options.*file;
    const std::string& path = source.paths.*file;
    if (path.empty()) continue;
    // A key given in place of its path must not be quoted.
    if (absl::StrContains(path, "-----BEGIN")) {
      return absl::InvalidArgumentError(
          absl::StrCat(option, ": give a file's path, not its contents"));
    }
    // A pipe could not be read again, and might never open.
    if (std::error_code ignored; std::filesystem::is_other(path, ignored)) {
      return Bad(source, file, "is not a regular file");
    }
    absl::StatusOr<std::string> contents = ReadTextFile(path);
    if (!contents.ok()) {
      return absl::Status(
          contents.status().code(),
          absl::StrCat(option, ": ", contents.status().message()));
    }
    text.*file = *std::move(contents);
  }
  return text;
}

absl::StatusOr<TlsFiles> CheckTlsFiles(const TlsSource& source,
                                       const TlsFiles& text) {
  const absl::Cleanup forget_errors = ERR_clear_error;
  TlsFiles checked;
  if (!source.paths.cert.empty()) {
    const auto chain = ParseCertificates(source, &TlsFiles::cert, text.cert);
    if (!chain.ok()) return chain.status();
    const absl::StatusOr<Key> key = ParseKey(source, text.key);
    if (!key.ok()) return key.status();
    if (absl::Status status = CheckIdentity(source, *chain, key->get());
        !status.ok()) {
      return status;
    }
    checked = {.cert = ToPem(*chain), .key = ToPem(*key)};
  }
  if (!source.paths.ca.empty()) {
    const auto authorities = ParseCertificates(source, &TlsFiles::ca, text.ca);
    if (!authorities.ok()) return authorities.status();
    checked.ca = ToPem(*authorities);
  }
  return checked;
}

}  // namespace pairingd::net
