#include "client/protocols/local/primitives.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "absl/log/absl_check.h"
#include "client/protocols/local/secret.h"
#include "openssl/core_names.h"
#include "openssl/crypto.h"
#include "openssl/evp.h"
#include "openssl/kdf.h"
#include "openssl/params.h"
#include "openssl/rand.h"

namespace pairingd::protocols {
namespace {

OSSL_PARAM Octets(const char* name, std::string_view bytes) {
  return OSSL_PARAM_construct_octet_string(
      name, const_cast<char*>(bytes.data()), bytes.size());
}

using Hasher = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;

// Freeing it wipes its state.
Hasher Start(const EVP_MD* hash) {
  Hasher hasher(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  ABSL_CHECK(hasher != nullptr &&
             EVP_DigestInit_ex(hasher.get(), hash, nullptr) == 1);
  return hasher;
}

void Absorb(const Hasher& hasher,
            std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    ABSL_CHECK(EVP_DigestUpdate(hasher.get(), part.data(), part.size()) == 1);
  }
}

Hasher StartSm3(std::initializer_list<std::string_view> parts) {
  static const EVP_MD* const kHash = EVP_MD_fetch(nullptr, "SM3", nullptr);
  Hasher hasher = Start(kHash);
  Absorb(hasher, parts);
  return hasher;
}

Secret Hmac(const char* hash, size_t size, std::string_view key,
            std::string_view message) {
  Secret tag(size);
  ABSL_CHECK(EVP_Q_mac(nullptr, "HMAC", nullptr, hash, nullptr, key.data(),
                       key.size(), Unsigned(message), message.size(),
                       tag.data(), tag.size(), nullptr) != nullptr);
  return tag;
}

}  // namespace

Secret Sha256(std::initializer_list<std::string_view> parts) {
  static const EVP_MD* const kHash = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  // Making a context costs more than a short hash, so each thread keeps one.
  thread_local const Hasher kept = Start(kHash);
  Absorb(kept, parts);
  Secret digest(kSha256Bytes);
  // Starting again wipes its state.
  ABSL_CHECK(EVP_DigestFinal_ex(kept.get(), digest.data(), nullptr) == 1 &&
             EVP_DigestInit_ex2(kept.get(), nullptr, nullptr) == 1);
  return digest;
}

Secret HmacSha256(std::string_view key, std::string_view message) {
  return Hmac("SHA256", kSha256Bytes, key, message);
}

Secret Sm3(std::initializer_list<std::string_view> parts) {
  Secret digest(kSm3Bytes);
  ABSL_CHECK(
      EVP_DigestFinal_ex(StartSm3(parts).get(), digest.data(), nullptr) == 1);
  return digest;
}

Secret HmacSm3(std::string_view key, std::string_view message) {
  return Hmac("SM3", kSm3Bytes, key, message);
}

// OpenSSL's X963KDF is the same function, but hashes the parts again for each
// block.
Secret Sm3Kdf(std::initializer_list<std::string_view> parts, size_t size) {
  const Hasher prefix = StartSm3(parts);
  const Hasher hasher(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  Secret output(size);
  Secret block(kSm3Bytes);
  for (size_t done = 0; done < size; done += kSm3Bytes) {
    const std::string counter = BigEndian(done / kSm3Bytes + 1, 4);
    ABSL_CHECK(hasher != nullptr &&
               EVP_MD_CTX_copy_ex(hasher.get(), prefix.get()) == 1 &&
               EVP_DigestUpdate(hasher.get(), counter.data(), counter.size()) ==
                   1 &&
               EVP_DigestFinal_ex(hasher.get(), block.data(), nullptr) == 1);
    std::copy_n(block.data(), std::min(kSm3Bytes, size - done),
                output.data() + done);
  }
  return output;
}

Secret Hkdf(std::string_view salt, std::string_view key, std::string_view info,
            size_t size) {
  static EVP_KDF* const kKdf = EVP_KDF_fetch(nullptr, "HKDF", nullptr);
  const std::unique_ptr<EVP_KDF_CTX, decltype(&EVP_KDF_CTX_free)> context(
      EVP_KDF_CTX_new(kKdf), EVP_KDF_CTX_free);
  char hash[] = "SHA256";
  const OSSL_PARAM parameters[] = {
      OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, hash, 0),
      Octets(OSSL_KDF_PARAM_SALT, salt), Octets(OSSL_KDF_PARAM_KEY, key),
      Octets(OSSL_KDF_PARAM_INFO, info), OSSL_PARAM_construct_end()};
  Secret output(size);
  ABSL_CHECK(EVP_KDF_derive(context.get(), output.data(), size, parameters) ==
             1);
  return output;
}

Secret RandomBytes(size_t size) {
  Secret bytes(size);
  ABSL_CHECK(RAND_priv_bytes_ex(nullptr, bytes.data(), size, 0) == 1);
  return bytes;
}

Secret Xor(std::string_view data, std::string_view mask) {
  ABSL_CHECK(mask.size() >= data.size());
  Secret sum(data);
  for (size_t i = 0; i < sum.size(); ++i) sum.data()[i] ^= mask[i];
  return sum;
}

bool SameBytes(std::string_view a, std::string_view b) {
  return a.size() == b.size() &&
         CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::string BigEndian(uint64_t number, size_t size) {
  std::string bytes(size, '\0');
  for (; size > 0; number >>= 8) bytes[--size] = static_cast<char>(number);
  return bytes;
}

}  // namespace pairingd::protocols
