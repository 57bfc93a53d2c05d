#include "client/protocols/age/armor.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/protocols/age/reader.h"
#include "client/protocols/age/syntax.h"
#include "client/protocols/payload.h"
#include "client/status_macros.h"
#include "net/read_file.h"

namespace pairingd::protocols::age {
namespace {

constexpr std::string_view kBegin = "-----BEGIN AGE ENCRYPTED FILE-----";
constexpr std::string_view kEnd = "-----END AGE ENCRYPTED FILE-----";

std::string Lines(std::string_view bytes) {
  const std::string digits = ToBase64(bytes, Padding::kPadded);
  std::string lines;
  for (size_t i = 0; i < digits.size(); i += kColumns) {
    absl::StrAppend(&lines, std::string_view(digits).substr(i, kColumns), "\n");
  }
  return lines;
}

class Parser {
 public:
  explicit Parser(Reader& text) : text_(text) {}

  absl::Status ReadBegin() {
    RETURN_IF_ERROR(SkipWhiteSpace());
    ASSIGN_OR_RETURN(const std::string_view line, NextLine());
    if (line == kBegin) return absl::OkStatus();
    if (line.starts_with(kBegin)) {
      return Malformed(
          "each line of its armor must end in LF or CRLF, with no spaces");
    }
    if (line.starts_with(kIntro)) return ConvertedAsText();
    if (line.empty()) return Malformed("is empty");
    return Malformed(absl::StrCat("is not an age file, whose first line is ",
                                  kIntro, "v1 or ", kBegin));
  }

  // The bytes of the next line, or none at the end.
  absl::StatusOr<std::string> ReadBytes() {
    ASSIGN_OR_RETURN(const std::string_view start, text_.Peek(kEnd.size()));
    if (start == kEnd) return ReadEnd();
    ASSIGN_OR_RETURN(const std::string_view line, NextLine());
    std::string bytes = FromBase64(line, Padding::kPadded).value_or("");
    ASSIGN_OR_RETURN(const std::string_view next, text_.Peek(1));
    if (next.empty()) {
      return Malformed("is truncated: its armor has no END line");
    }
    if (bytes.empty() || bytes.size() > kLineBytes || had_last_line_) {
      return Malformed(absl::StrCat(
          "is damaged in line ", lines_, " of its armor, which must be base64 ",
          "alone, with ", kColumns, " characters on each line but the last"));
    }
    had_last_line_ = bytes.size() < kLineBytes;
    return bytes;
  }

 private:
  absl::StatusOr<std::string> ReadEnd() {
    RETURN_IF_ERROR(text_.Read(kEnd.size()).status());
    RETURN_IF_ERROR(SkipWhiteSpace());
    ASSIGN_OR_RETURN(const std::string_view rest, text_.Peek(1));
    if (rest.empty()) return "";
    return Malformed("has text after the END line of its armor");
  }

  absl::Status SkipWhiteSpace() {
    while (true) {
      ASSIGN_OR_RETURN(const std::string_view next, text_.Peek(1));
      if (next.empty() || !absl::ascii_isspace(next[0])) {
        return absl::OkStatus();
      }
      lines_ += next[0] == '\n';
      RETURN_IF_ERROR(text_.Read(1).status());
    }
  }

  // Without its line break. One that is too long is cut, and still too long.
  absl::StatusOr<std::string_view> NextLine() {
    ASSIGN_OR_RETURN(std::string_view line, text_.ReadLine(kColumns + 2));
    ++lines_;
    if (absl::ConsumeSuffix(&line, "\n")) absl::ConsumeSuffix(&line, "\r");
    return line;
  }

  Reader& text_;
  int64_t lines_ = 0;
  bool had_last_line_ = false;
};

}  // namespace

absl::Status WriteArmored(Sink file,
                          absl::FunctionRef<absl::Status(Sink)> write) {
  RETURN_IF_ERROR(file(absl::StrCat(kBegin, "\n")));
  std::string held;
  const auto write_full_lines = [&](std::string_view bytes) {
    held += bytes;
    const size_t size = held.size() - held.size() % kLineBytes;
    const std::string lines = Lines(std::string_view(held).substr(0, size));
    held.erase(0, size);
    return file(lines);
  };
  RETURN_IF_ERROR(write(write_full_lines));
  return file(absl::StrCat(Lines(held), kEnd, "\n"));
}

absl::Status ReadArmored(Reader& file,
                         absl::FunctionRef<absl::Status(Reader&)> read) {
  net::TextDecoder decoder;
  std::string undecoded;
  Reader text([&]() -> absl::StatusOr<std::string> {
    ASSIGN_OR_RETURN(const std::string_view bytes, file.Read(kChunkBytes));
    undecoded += bytes;
    absl::StatusOr<std::string> piece =
        decoder.Decode(undecoded, /*at_end=*/bytes.size() < kChunkBytes);
    if (!piece.ok()) return Malformed(piece.status().message());
    return piece;
  });
  Parser parser(text);
  RETURN_IF_ERROR(parser.ReadBegin());
  Reader inside([&] { return parser.ReadBytes(); });
  return read(inside);
}

}  // namespace pairingd::protocols::age
