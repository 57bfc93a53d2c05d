#include "client/protocols/payload.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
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
               bool is_last, std::string& chunk, std::string& tag) {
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

std::optional<std::string> Open(const Secret& key, uint64_t index, bool is_last,
                                std::string_view sealed) {
  std::string chunk(sealed.substr(0, sealed.size() - kTagBytes));
  std::string tag(sealed.substr(chunk.size()));
  if (Transform(kOpen, key, index, is_last, chunk, tag)) return chunk;
  Wipe(chunk);
  return std::nullopt;
}

absl::Status Damaged(std::string_view cause) {
  return Refusal("ciphertext", kDoesNotDecrypt, cause);
}

}  // namespace

absl::StatusOr<std::string> InMemory(
    std::string_view input, absl::FunctionRef<absl::Status(Source, Sink)> run) {
  std::string output;
  const auto source = [&](size_t size) -> absl::StatusOr<std::string> {
    std::string bytes(input.substr(0, size));
    input.remove_prefix(bytes.size());
    return bytes;
  };
  const auto sink = [&](std::string_view bytes) {
    output.append(bytes);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(run(source, sink));
  return output;
}

absl::Status SealPayload(const Secret& key, Source message, Sink payload,
                         LastChunk last) {
  std::string tag(kTagBytes, '\0');
  ASSIGN_OR_RETURN(std::string chunk, message(kChunkBytes));
  for (uint64_t index = 0;; ++index) {
    bool is_last = chunk.size() < kChunkBytes;
    std::string next;
    if (!is_last) {
      ASSIGN_OR_RETURN(next, message(kChunkBytes));
      is_last = next.empty() && last == LastChunk::kNotEmpty;
    }
    ABSL_CHECK(Transform(kSeal, key, index, is_last, chunk, tag));
    RETURN_IF_ERROR(payload(chunk + tag));
    if (is_last) return absl::OkStatus();
    chunk = std::move(next);
  }
}

absl::Status OpenPayload(const Secret& key, Source payload, Sink message,
                         LastChunk last) {
  const bool may_end_full = last == LastChunk::kNotEmpty;
  for (uint64_t index = 0;; ++index) {
    ASSIGN_OR_RETURN(const std::string sealed,
                     payload(kChunkBytes + kTagBytes));
    if (sealed.size() < kTagBytes) return Damaged("is truncated");
    const bool is_full = sealed.size() == kChunkBytes + kTagBytes;
    bool is_last = !is_full;
    std::optional<std::string> chunk = Open(key, index, is_last, sealed);
    if (!chunk.has_value() && is_full && may_end_full) {
      is_last = true;
      chunk = Open(key, index, is_last, sealed);
    }
    if (!chunk.has_value()) return Damaged("is truncated, or was altered");
    if (chunk->empty() && index > 0 && may_end_full) {
      return Damaged("ends in an empty chunk, which age forbids");
    }
    RETURN_IF_ERROR(message(*chunk));
    if (!is_full) return absl::OkStatus();
    if (is_last) {
      ASSIGN_OR_RETURN(const std::string rest, payload(1));
      return rest.empty() ? absl::OkStatus() : Damaged("goes on after its end");
    }
  }
}

}  // namespace pairingd::protocols
