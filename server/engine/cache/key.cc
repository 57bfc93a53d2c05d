#include "server/engine/cache/key.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "absl/log/absl_check.h"
#include "core/base/secret.h"

namespace pairingd::server {
namespace {

constexpr size_t kMaxCopiedBytes = 4096;

using Mac = std::unique_ptr<EVP_MAC_CTX, decltype(&EVP_MAC_CTX_free)>;

const EVP_MAC_CTX* NewKeyedMac() {
  EVP_MAC* const hmac = EVP_MAC_fetch(nullptr, OSSL_MAC_NAME_HMAC, nullptr);
  ABSL_CHECK(hmac != nullptr);
  EVP_MAC_CTX* const mac = EVP_MAC_CTX_new(hmac);
  EVP_MAC_free(hmac);
  char digest[] = OSSL_DIGEST_NAME_SHA2_256;
  const OSSL_PARAM parameters[] = {
      OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest, 0),
      OSSL_PARAM_construct_end()};
  std::array<unsigned char, 32> secret;
  ABSL_CHECK(mac != nullptr &&
             RAND_priv_bytes(secret.data(), secret.size()) == 1 &&
             EVP_MAC_init(mac, secret.data(), secret.size(), parameters));
  core::Wipe(secret.data(), secret.size());
  return mac;
}

EVP_MAC_CTX* ThisThreadsMac() {
  static const EVP_MAC_CTX* const original = NewKeyedMac();
  thread_local const Mac copy(EVP_MAC_CTX_dup(original), EVP_MAC_CTX_free);
  ABSL_CHECK(copy != nullptr);
  return copy.get();
}

}  // namespace

KeyField::KeyField(std::string_view bytes) : bytes_(bytes) {
  if (bytes.size() <= kMaxCopiedBytes) return;
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         digest_.emplace().data());
}

KeyBuilder::KeyBuilder() { message_.reserve(512); }

KeyBuilder& KeyBuilder::Add(const KeyField& field) {
  // gRPC's messages are shorter than 2^32 bytes.
  Add(static_cast<uint32_t>(field.bytes_.size()));
  if (field.digest_) {
    Append(field.digest_->data(), field.digest_->size());
  } else {
    Append(field.bytes_.data(), field.bytes_.size());
  }
  return *this;
}

KeyBuilder& KeyBuilder::Add(uint32_t field) {
  Append(&field, sizeof(field));
  return *this;
}

void KeyBuilder::Append(const void* data, size_t size) {
  const auto* const bytes = static_cast<const unsigned char*>(data);
  message_.insert(message_.end(), bytes, bytes + size);
}

CacheKey KeyBuilder::Finish() const {
  EVP_MAC_CTX* const mac = ThisThreadsMac();
  CacheKey key;
  size_t size = 0;
  // With no key, EVP_MAC_init starts a new message under the old one.
  ABSL_CHECK(EVP_MAC_init(mac, nullptr, 0, nullptr) &&
             EVP_MAC_update(mac, message_.data(), message_.size()) &&
             EVP_MAC_final(mac, reinterpret_cast<unsigned char*>(key.data()),
                           &size, sizeof(key)));
  return key;
}

}  // namespace pairingd::server
