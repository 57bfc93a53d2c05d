// What an age file's header and its armor have in common.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_AGE_SYNTAX_H_
#define PAIRINGD_CLIENT_PROTOCOLS_AGE_SYNTAX_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/escaping.h"
#include "client/protocols/refusal.h"

namespace pairingd::protocols::age {

// How a binary file of any version starts.
inline constexpr std::string_view kIntro = "age-encryption.org/";

// A full line of base64, and what it holds.
inline constexpr size_t kColumns = 64;
inline constexpr size_t kLineBytes = 48;

enum class Padding { kNone, kPadded };

inline std::string ToBase64(std::string_view bytes, Padding padding) {
  std::string text = absl::Base64Escape(bytes);
  if (padding == Padding::kNone) text.erase(text.find_last_not_of('=') + 1);
  return text;
}

// Takes only what ToBase64 writes, so that bytes have one spelling.
inline std::optional<std::string> FromBase64(std::string_view text,
                                             Padding padding) {
  std::string bytes;
  if (absl::Base64Unescape(text, &bytes) && ToBase64(bytes, padding) == text) {
    return bytes;
  }
  return std::nullopt;
}

inline absl::Status Malformed(std::string_view cause) {
  return Refusal("ciphertext", kMalformed, cause);
}

inline absl::Status ConvertedAsText() {
  return Malformed("was converted as text; copy it as a binary file");
}

}  // namespace pairingd::protocols::age

#endif  // PAIRINGD_CLIENT_PROTOCOLS_AGE_SYNTAX_H_
