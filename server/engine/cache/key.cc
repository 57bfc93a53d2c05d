// OpenSSL's newer interface allocates memory for every hash.
#define OPENSSL_SUPPRESS_DEPRECATED

#include "server/engine/cache/key.h"

#include <openssl/rand.h>
#include <openssl/sha.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/log/absl_check.h"
#include "core/base/secret.h"

namespace pairingd::server {
namespace {

constexpr size_t kMaxBorrowedBytes = 4096;

// The secret fills a block, so no key pays for it.
SHA256_CTX HashOfNewSecret() {
  unsigned char secret[SHA256_CBLOCK];
  ABSL_CHECK(RAND_priv_bytes(secret, sizeof(secret)) == 1);
  SHA256_CTX state;
  SHA256_Init(&state);
  SHA256_Update(&state, secret, sizeof(secret));
  core::Wipe(secret, sizeof(secret));
  return state;
}

}  // namespace

KeyField::KeyField(std::string_view bytes) : bytes_(bytes) {
  if (bytes.size() <= kMaxBorrowedBytes) return;
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         digest_.emplace().data());
}

KeyBuilder::KeyBuilder() {
  static const SHA256_CTX kStart = HashOfNewSecret();
  state_ = kStart;
}

KeyBuilder& KeyBuilder::Add(const KeyField& field) {
  // gRPC's messages are shorter than 2^32 bytes.
  Add(static_cast<uint32_t>(field.bytes_.size()));
  if (field.digest_) {
    SHA256_Update(&state_, field.digest_->data(), field.digest_->size());
  } else {
    SHA256_Update(&state_, field.bytes_.data(), field.bytes_.size());
  }
  return *this;
}

KeyBuilder& KeyBuilder::Add(uint32_t field) {
  SHA256_Update(&state_, &field, sizeof(field));
  return *this;
}

CacheKey KeyBuilder::Finish() {
  CacheKey key;
  SHA256_Final(reinterpret_cast<unsigned char*>(key.data()), &state_);
  return key;
}

}  // namespace pairingd::server
