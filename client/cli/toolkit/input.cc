#include "client/cli/toolkit/input.h"

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/hex.h"

namespace pairingd::cli {
namespace {

absl::Status Refusal(std::string_view name, std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(name, ": ", cause));
}

absl::StatusOr<std::string> ParseNamedHex(std::string_view name,
                                          std::string_view text, HexKind kind) {
  absl::StatusOr<std::string> bytes = ParseHex(text, kind);
  return bytes.ok() ? bytes : Refusal(name, bytes.status().message());
}

}  // namespace

absl::StatusOr<std::string> ReadFile(std::string_view name,
                                     std::string_view path,
                                     size_t max_mebibytes) {
  static bool has_read_stdin = false;
  if (path == "-" && std::exchange(has_read_stdin, true)) {
    return Refusal(name, "only one operand can come from standard input");
  }
  const auto failure = [&](std::string_view cause) {
    // A path that is all hex may be the secret itself.
    return Refusal(name,
                   ParseHex(path, HexKind::kInteger).ok()
                       ? absl::StrCat("takes a file, and not hex: ", cause)
                       : absl::StrCat("cannot read \"", path, "\": ", cause));
  };
  std::FILE* const file =
      path == "-" ? stdin : std::fopen(std::string(path).c_str(), "rb");
  if (file == nullptr) return failure(std::strerror(errno));
  const absl::Cleanup closer = [file] {
    if (file != stdin) std::fclose(file);
  };
  constexpr size_t kChunk = 1 << 16;
  std::string bytes;
  while (std::feof(file) == 0) {
    const size_t size = bytes.size();
    bytes.resize(size + kChunk);
    bytes.resize(size + std::fread(&bytes[size], 1, kChunk, file));
    if (std::ferror(file) != 0) return failure(std::strerror(errno));
    if (bytes.size() > max_mebibytes << 20) {
      return failure(absl::StrCat("it is over ", max_mebibytes, " MiB"));
    }
  }
  return bytes;
}

absl::StatusOr<std::string> ReadHexFile(std::string_view name,
                                        std::string_view path, HexKind kind) {
  const absl::StatusOr<std::string> text = ReadFile(name, path);
  return text.ok() ? ParseNamedHex(name, *text, kind) : text.status();
}

absl::StatusOr<std::string> ReadHex(std::string_view name,
                                    std::string_view text, HexKind kind) {
  return absl::ConsumePrefix(&text, "@") ? ReadHexFile(name, text, kind)
                                         : ParseNamedHex(name, text, kind);
}

}  // namespace pairingd::cli
