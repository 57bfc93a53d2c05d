#include "client/cli/toolkit/printable.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_format.h"

namespace pairingd::cli {
namespace {

// The UTF-8 sequence that starts `text`, or else its first byte.
std::string_view FirstCharacter(std::string_view text) {
  const auto ones = [](uint8_t byte) { return std::countl_one(byte); };
  const size_t size = ones(text[0]);
  const bool whole = size >= 2 && size <= std::min<size_t>(4, text.size()) &&
                     std::ranges::count(text.substr(1, size - 1), 1, ones) ==
                         static_cast<ptrdiff_t>(size - 1);
  return text.substr(0, whole ? size : 1);
}

}  // namespace

std::string Printable(std::string_view text, std::string_view kept) {
  std::string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    const std::string_view character = FirstCharacter(text);
    text.remove_prefix(character.size());
    // Below U+00C0, a character's last byte is its number.
    const uint8_t code = character.back();
    if ((character.size() == 1 || character[0] == '\xc2') &&
        (code < 0x20 || (code >= 0x7f && code < 0xa0)) &&
        kept.find(character) == kept.npos) {
      absl::StrAppendFormat(&shown, "\\u%04x", code);
    } else {
      shown.append(character);
    }
  }
  return shown;
}

}  // namespace pairingd::cli
