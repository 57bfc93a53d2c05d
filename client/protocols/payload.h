// A message of any length under ChaCha20-Poly1305, in constant memory: the
// STREAM construction of Hoang, Reyhanitabar, Rogaway and Vizár.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_PAYLOAD_H_
#define PAIRINGD_CLIENT_PROTOCOLS_PAYLOAD_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/protocols/local/secret.h"

namespace pairingd::protocols {

// Gives the next `size` bytes of the input, and fewer only at its end.
using Source = absl::FunctionRef<absl::StatusOr<std::string>(size_t size)>;
// Takes the next bytes of the output.
using Sink = absl::FunctionRef<absl::Status(std::string_view bytes)>;

// All that `run` writes when it reads `input`.
absl::StatusOr<std::string> InMemory(
    std::string_view input, absl::FunctionRef<absl::Status(Source, Sink)> run);

inline constexpr size_t kPayloadKeyBytes = 32;
// Every chunk but the last has so many bytes of the message.
inline constexpr size_t kChunkBytes = 64 << 10;
inline constexpr size_t kTagBytes = 16;

// The formats differ on a message that fills its chunks exactly.
enum class LastChunk {
  // In pairingd:v1, an empty chunk follows.
  kNotFull,
  // In age, none does, unless the whole message is empty.
  kNotEmpty,
};

// `key` must seal nothing else.
absl::Status SealPayload(const Secret& key, Source message, Sink payload,
                         LastChunk last = LastChunk::kNotFull);

// Gives `message` only authentic chunks, in order. They are the whole message
// only if the result is OK.
absl::Status OpenPayload(const Secret& key, Source payload, Sink message,
                         LastChunk last = LastChunk::kNotFull);

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_PAYLOAD_H_
