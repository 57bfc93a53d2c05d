// Cache keys, which name their content without revealing it.

#ifndef PAIRINGD_SERVER_ENGINE_CACHE_KEY_H_
#define PAIRINGD_SERVER_ENGINE_CACHE_KEY_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/common/secret.h"

namespace pairingd::server {

using CacheKey = std::array<uint64_t, 4>;

// Computes HMAC-SHA-256 of a list of fields, under a secret that the process
// draws at random, so no caller can aim at a bucket of the cache's hash table.
// Strings are prefixed with their length, so that fields never run together.
class KeyBuilder {
 public:
  KeyBuilder();

  KeyBuilder& Add(std::string_view field);
  KeyBuilder& Add(uint32_t field);
  CacheKey Finish() const;

 private:
  void Append(const void* data, size_t size);

  core::SecretVector<unsigned char> message_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_CACHE_KEY_H_
