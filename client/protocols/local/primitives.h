// Hashes and randomness, from OpenSSL. These fail only when it has no memory or
// no entropy, and then they end the process.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_LOCAL_PRIMITIVES_H_
#define PAIRINGD_CLIENT_PROTOCOLS_LOCAL_PRIMITIVES_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "client/protocols/local/secret.h"

namespace pairingd::protocols {

inline constexpr size_t kSha256Bytes = 32;

// Of the parts, joined.
Secret Sha256(std::initializer_list<std::string_view> parts);
Secret HmacSha256(std::string_view key, std::string_view message);

inline constexpr size_t kSm3Bytes = 32;

Secret Sm3(std::initializer_list<std::string_view> parts);
Secret HmacSm3(std::string_view key, std::string_view message);

// SM9's KDF: the hashes of the parts and a counter from 1, end to end.
Secret Sm3Kdf(std::initializer_list<std::string_view> parts, size_t size);

// RFC 5869 with SHA-256. `key` is not empty, and `info` has 1 to
// kMaxHkdfInfoBytes bytes.
inline constexpr size_t kMaxHkdfInfoBytes = 1024;
Secret Hkdf(std::string_view salt, std::string_view key, std::string_view info,
            size_t size);

Secret RandomBytes(size_t size);

// `data` plus the start of `mask`, which is at least as long.
Secret Xor(std::string_view data, std::string_view mask);

// In a time that depends on the sizes alone.
bool SameBytes(std::string_view a, std::string_view b);

// The low `size` bytes of `number`.
std::string BigEndian(uint64_t number, size_t size);

// As OpenSSL takes bytes.
inline const unsigned char* Unsigned(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_LOCAL_PRIMITIVES_H_
