#include "client/cli/toolkit/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/string_view.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"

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

constexpr std::string_view kEraseLine = "\r\x1b[K";
constexpr absl::Duration kRedrawInterval = absl::Milliseconds(100);

}  // namespace

std::string Printable(std::string_view text, std::string_view kept) {
  std::string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    const std::string_view character = FirstCharacter(text);
    text.remove_prefix(character.size());
    // Below U+00C0, the last byte of a character in UTF-8 equals its code
    // point.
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

ProgressLine::ProgressLine()
    : on_terminal_(isatty(STDERR_FILENO) == 1 &&
                   absl::NullSafeStringView(std::getenv("TERM")) != "dumb") {}

void ProgressLine::Show(std::string_view text) {
  if (!on_terminal_) return;
  const absl::Time now = absl::Now();
  if (showing_ && now - drawn_at_ < kRedrawInterval) return;
  // A line that wraps cannot be erased.
  winsize size = {};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    text = text.substr(0, size.ws_col - 1);
  }
  std::cerr << absl::StrCat(kEraseLine, text);
  showing_ = true;
  drawn_at_ = now;
}

void ProgressLine::Clear() {
  if (std::exchange(showing_, false)) std::cerr << kEraseLine;
}

}  // namespace pairingd::cli
