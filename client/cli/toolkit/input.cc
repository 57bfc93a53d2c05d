#include "client/cli/toolkit/input.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/hex.h"
#include "client/status_macros.h"
#include "net/read_file.h"

namespace pairingd::cli {

absl::Status BadOperand(std::string_view name, std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(name, ": ", cause));
}

std::string Nth(std::string_view option, size_t index, size_t count) {
  return count == 1 ? std::string(option)
                    : absl::StrCat(option, " #", index + 1);
}

std::string Alternatives(std::vector<std::string> items) {
  std::string last = std::move(items.back());
  items.pop_back();
  if (items.empty()) return last;
  return absl::StrCat(absl::StrJoin(items, ", "), " or ", last);
}

absl::StatusOr<int> Choose(std::string_view name, std::string_view text,
                           const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, absl::AsciiStrToLower(text));
  if (found != choices.end()) return found - choices.begin();
  return BadOperand(name, "choose " + Alternatives(choices));
}

bool TakeStandardInput() {
  static bool taken = false;
  return !std::exchange(taken, true);
}

absl::StatusOr<std::string> ReadFile(std::string_view name,
                                     std::string_view path,
                                     size_t max_mebibytes) {
  if (path == "-" && !TakeStandardInput()) {
    return BadOperand(name, "only one operand can come from standard input");
  }
  const auto failure = [&](std::string_view cause) {
    // A path that is all hex may be the secret itself.
    return BadOperand(
        name, ParseHex(path, HexKind::kInteger).ok()
                  ? absl::StrCat("takes a file, and not hex: ", cause)
                  : absl::StrCat("cannot read \"", path, "\": ", cause));
  };
  const int file = path == "-" ? dup(STDIN_FILENO)
                               : open(std::string(path).c_str(), O_RDONLY);
  if (file < 0) return failure(std::strerror(errno));
  absl::StatusOr<std::string> bytes = net::ReadBytes(file, max_mebibytes);
  close(file);
  if (!bytes.ok()) return failure(bytes.status().message());
  return bytes;
}

absl::StatusOr<std::string> ReadText(std::string_view name,
                                     std::string_view path,
                                     size_t max_mebibytes) {
  ASSIGN_OR_RETURN(std::string bytes, ReadFile(name, path, max_mebibytes));
  absl::StatusOr<std::string> text = PlainText(std::move(bytes));
  if (!text.ok()) return BadOperand(name, text.status().message());
  return text;
}

absl::StatusOr<std::string> ReadHex(std::string_view name,
                                    std::string_view text, HexKind kind) {
  std::string contents;
  if (absl::ConsumePrefix(&text, "@")) {
    ASSIGN_OR_RETURN(contents, ReadFile(name, text));
    text = contents;
  }
  absl::StatusOr<std::string> bytes = ParseHex(text, kind);
  if (!bytes.ok()) return BadOperand(name, bytes.status().message());
  return bytes;
}

}  // namespace pairingd::cli
