#include "client/protocols/payload.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
#include "client/status_macros.h"
#include "openssl/evp.h"

namespace pairingd::protocols {
namespace {

enum Direction { kOpen = 0, kSeal = 1 };

// Seals or opens one chunk in place, and writes or checks `tag`. Returns
// whether the chunk is authentic.
bool Transform(Direction direction, const Secret& key, uint64_t index,
               std::string& chunk, std::string& tag) {
  const bool is_last = chunk.size() < kChunkBytes;
  const std::string nonce = BigEndian(index, 11) + BigEndian(is_last, 1);
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> owner(
      EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  EVP_CIPHER_CTX* const cipher = owner.get();
  const auto move_tag = [&](int command) {
    ABSL_CHECK(EVP_CIPHER_CTX_ctrl(cipher, command, kTagBytes, tag.data()) > 0);
  };
  auto* const bytes = reinterpret_cast<unsigned char*>(chunk.data());
  int size = 0;
  ABSL_CHECK(key.size() == kPayloadKeyBytes && cipher != nullptr &&
             EVP_CipherInit_ex2(cipher, EVP_chacha20_poly1305(),
                                Unsigned(key.view()), Unsigned(nonce),
                                direction, nullptr) == 1 &&
             EVP_CipherUpdate(cipher, bytes, &size, bytes, chunk.size()) == 1);
  if (direction == kOpen) move_tag(EVP_CTRL_AEAD_SET_TAG);
  if (EVP_CipherFinal_ex(cipher, bytes + size, &size) != 1) return false;
  if (direction == kSeal) move_tag(EVP_CTRL_AEAD_GET_TAG);
  return true;
}

}  // namespace

absl::Status SealPayload(const Secret& key, Source message, Sink payload) {
  std::string tag(kTagBytes, '\0');
  for (uint64_t index = 0;; ++index) {
    ASSIGN_OR_RETURN(std::string chunk, message(kChunkBytes));
    ABSL_CHECK(Transform(kSeal, key, index, chunk, tag));
    RETURN_IF_ERROR(payload(chunk + tag));
    if (chunk.size() < kChunkBytes) return absl::OkStatus();
  }
}

absl::Status OpenPayload(const Secret& key, Source payload, Sink message) {
  for (uint64_t index = 0;; ++index) {
    ASSIGN_OR_RETURN(std::string chunk, payload(kChunkBytes + kTagBytes));
    if (chunk.size() < kTagBytes) {
      return Refusal("ciphertext", kDoesNotDecrypt, "is truncated");
    }
    std::string tag = chunk.substr(chunk.size() - kTagBytes);
    chunk.resize(chunk.size() - kTagBytes);
    if (!Transform(kOpen, key, index, chunk, tag)) {
      Wipe(chunk);
      return Refusal("ciphertext", kDoesNotDecrypt,
                     "is truncated, or was altered");
    }
    RETURN_IF_ERROR(message(chunk));
    if (chunk.size() < kChunkBytes) return absl::OkStatus();
  }
}

}  // namespace pairingd::protocols
