// Writes to a terminal safely: escapes text from a user or a server, and draws
// a line of progress.

#ifndef PAIRINGD_CLIENT_CLI_TOOLKIT_TERMINAL_H_
#define PAIRINGD_CLIENT_CLI_TOOLKIT_TERMINAL_H_

#include <string>
#include <string_view>

#include "absl/time/time.h"

namespace pairingd::cli {

// `text`, with an escape such as \u001b for each control character that is not
// in `kept`: C0, DEL, and C1 in UTF-8 or as a lone byte. Inside a JSON string
// the escape means the character that it replaced.
std::string Printable(std::string_view text, std::string_view kept = "");

// A line on standard error that is redrawn in place, if that is a terminal. For
// one thread at a time.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { Clear(); }

  // Draws `text`, cut to the terminal's width. While a line is showing, at most
  // ten calls a second have any effect.
  void Show(std::string_view text);

  // Call it before writing anything else to the terminal.
  void Clear();

 private:
  const bool on_terminal_;
  bool showing_ = false;
  absl::Time drawn_at_;
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_TOOLKIT_TERMINAL_H_
