#include "tests/bench/papers/openssl_signer.h"

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "absl/log/absl_check.h"
#include "client/protocols/local/primitives.h"
#include "openssl/dsa.h"
#include "openssl/evp.h"

namespace pairingd::bench {
namespace {

using protocols::Unsigned;
using KeyContext = std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)>;
using HashContext = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;

}  // namespace

OpensslSigner::OpensslSigner(EVP_PKEY* key) : key_(key, EVP_PKEY_free) {
  ABSL_CHECK(key != nullptr);
}

OpensslSigner OpensslSigner::Rsa(size_t bits) {
  return OpensslSigner(EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", bits));
}

OpensslSigner OpensslSigner::Dsa1024() {
  const KeyContext maker(EVP_PKEY_CTX_new_from_name(nullptr, "DSA", nullptr),
                         EVP_PKEY_CTX_free);
  EVP_PKEY* group = nullptr;
  ABSL_CHECK(EVP_PKEY_paramgen_init(maker.get()) == 1 &&
             EVP_PKEY_CTX_set_dsa_paramgen_bits(maker.get(), 1024) == 1 &&
             EVP_PKEY_CTX_set_dsa_paramgen_q_bits(maker.get(), 160) == 1 &&
             EVP_PKEY_paramgen(maker.get(), &group) == 1);
  const KeyContext user(EVP_PKEY_CTX_new(group, nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY_free(group);
  EVP_PKEY* key = nullptr;
  ABSL_CHECK(EVP_PKEY_keygen_init(user.get()) == 1 &&
             EVP_PKEY_keygen(user.get(), &key) == 1);
  return OpensslSigner(key);
}

OpensslSigner OpensslSigner::Ecdsa(const char* curve) {
  return OpensslSigner(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", curve));
}

std::string OpensslSigner::Sign(std::string_view message) const {
  const HashContext context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  size_t size = EVP_PKEY_get_size(key_.get());
  std::string signature(size, '\0');
  ABSL_CHECK(EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr,
                                key_.get()) == 1 &&
             EVP_DigestSign(context.get(),
                            reinterpret_cast<unsigned char*>(signature.data()),
                            &size, Unsigned(message), message.size()) == 1);
  signature.resize(size);
  return signature;
}

void OpensslSigner::Verify(std::string_view message,
                           std::string_view signature) const {
  const HashContext context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  ABSL_CHECK(EVP_DigestVerifyInit(context.get(), nullptr, EVP_sha256(), nullptr,
                                  key_.get()) == 1 &&
             EVP_DigestVerify(context.get(), Unsigned(signature),
                              signature.size(), Unsigned(message),
                              message.size()) == 1);
}

}  // namespace pairingd::bench
