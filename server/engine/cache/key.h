// Cache keys, which name their content without revealing it.

#ifndef PAIRINGD_SERVER_ENGINE_CACHE_KEY_H_
#define PAIRINGD_SERVER_ENGINE_CACHE_KEY_H_

#include <openssl/sha.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/secret.h"

namespace pairingd::server {

using CacheKey = std::array<uint64_t, 4>;

// A string in a key. A long one is hashed at once, where it lies, and its
// digest stands for it. A short one is borrowed.
class KeyField {
 public:
  explicit KeyField(std::string_view bytes);

 private:
  friend class KeyBuilder;

  const std::string_view bytes_;
  std::optional<std::array<unsigned char, 32>> digest_;
};

// Computes SHA-256 of a secret and a list of fields. The process draws the
// secret at random, so no caller can aim at a bucket of the cache's hash table.
// Keys never leave the process, so they need no HMAC. Strings are prefixed with
// their length, so that fields never run together.
class KeyBuilder {
 public:
  KeyBuilder();
  ~KeyBuilder() { core::Wipe(&state_, sizeof(state_)); }

  KeyBuilder& Add(const KeyField& field);
  KeyBuilder& Add(std::string_view field) { return Add(KeyField(field)); }
  KeyBuilder& Add(uint32_t field);
  // Nothing may be added afterwards.
  CacheKey Finish();

 private:
  SHA256_CTX state_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_CACHE_KEY_H_
