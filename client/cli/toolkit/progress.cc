#include "client/cli/toolkit/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"

namespace pairingd::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";
constexpr absl::Duration kRedrawInterval = absl::Milliseconds(100);

}  // namespace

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
