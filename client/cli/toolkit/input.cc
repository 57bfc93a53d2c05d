#include "client/cli/toolkit/input.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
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
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/hex.h"
#include "client/cli/toolkit/number.h"
#include "client/status_macros.h"
#include "net/read_file.h"

namespace pairingd::cli {
namespace {

// Whether what was given as a path has the form of an operand, and so may be
// the secret itself.
bool MayBeSecret(std::string_view path) {
  const std::array<std::string_view, 7> starts = {
      kDecimalPrefix, kLittleEndianPrefix, kBase64Prefix, "[", "{", "\"", "'"};
  path = absl::StripAsciiWhitespace(path);
  // A key with a stray character is still a secret.
  constexpr int kKeyDigits = 32;
  const bool has_key =
      !std::ranges::search_n(path.substr(path.rfind('/') + 1), kKeyDigits, true,
                             {}, absl::ascii_isxdigit)
           .empty();
  // The base64 of a key of 16 or 32 bytes ends in padding.
  return has_key || ParseHex(path, HexKind::kInteger).ok() ||
         path.ends_with('=') ||
         std::ranges::any_of(starts, [&](std::string_view start) {
           return absl::StartsWithIgnoreCase(path, start);
         });
}

}  // namespace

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

std::string SuiteName(std::string_view typed) {
  const std::string name =
      absl::StrReplaceAll(absl::AsciiStrToLower(typed), {{"_", "-"}});
  return name == "bn128" || name == "alt-bn128" ? "bn254" : name;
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
    return BadOperand(
        name, MayBeSecret(path)
                  ? absl::StrCat("takes a file, and not what it holds: ", cause)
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

absl::StatusOr<std::string> ReadWord(std::string_view name,
                                     std::string_view word) {
  if (absl::ConsumePrefix(&word, "@")) return ReadText(name, word, 1);
  absl::StatusOr<std::string> text = PlainText(std::string(word));
  if (!text.ok()) return BadOperand(name, text.status().message());
  return text;
}

absl::StatusOr<std::string> ReadBytes(std::string_view name,
                                      std::string_view word, HexKind kind) {
  ASSIGN_OR_RETURN(const std::string text, ReadWord(name, word));
  absl::StatusOr<std::string> bytes = ParseBytes(text, kind);
  if (!bytes.ok()) return BadOperand(name, bytes.status().message());
  return bytes;
}

}  // namespace pairingd::cli
