#include "client/protocols/age/header.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/protocols/age/reader.h"
#include "client/protocols/age/syntax.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
#include "client/status_macros.h"

namespace pairingd::protocols::age {
namespace {

constexpr std::string_view kVersion = "v1";
constexpr std::string_view kStanzaMark = "-> ";
constexpr std::string_view kMacMark = "---";

Secret Mac(const Secret& file_key, std::string_view text) {
  return HmacSha256(Hkdf("", file_key.view(), "header", kSha256Bytes).view(),
                    text);
}

bool IsArgument(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, absl::ascii_isgraph);
}

// The rules that a header's stanzas must keep. Errors blame `operand`.
absl::Status CheckStanzas(std::string_view operand,
                          std::span<const Stanza> stanzas) {
  if (stanzas.empty()) return Refusal(operand, kMalformed, "has no recipient");
  for (const auto& [arguments, body] : stanzas) {
    if (arguments.empty() || !std::ranges::all_of(arguments, IsArgument)) {
      return Refusal(operand, kMalformed,
                     "has a stanza with an empty or unprintable argument");
    }
    if (arguments[0] == "scrypt" && stanzas.size() > 1) {
      return Refusal(operand, kMalformed,
                     "has an scrypt stanza beside another, which age forbids");
    }
  }
  return absl::OkStatus();
}

class Parser {
 public:
  explicit Parser(Reader& file) : file_(file) {}

  absl::StatusOr<Header> Parse() && {
    RETURN_IF_ERROR(ReadVersion());
    while (true) {
      const size_t start = header_.text.size();
      ASSIGN_OR_RETURN(std::string_view line, NextLine());
      if (absl::ConsumePrefix(&line, kStanzaMark)) {
        Stanza& stanza = header_.stanzas.emplace_back();
        stanza.arguments = absl::StrSplit(line, ' ');
        RETURN_IF_ERROR(ReadBody(stanza.body));
        continue;
      }
      if (!absl::ConsumePrefix(&line, absl::StrCat(kMacMark, " "))) {
        return Damaged();
      }
      header_.mac = FromBase64(line, Padding::kNone).value_or("");
      if (header_.mac.size() != kSha256Bytes) return Damaged();
      header_.text.resize(start + kMacMark.size());
      RETURN_IF_ERROR(CheckStanzas("ciphertext", header_.stanzas));
      return std::move(header_);
    }
  }

 private:
  absl::Status ReadVersion() {
    ASSIGN_OR_RETURN(std::string_view line, NextLine());
    if (!absl::ConsumePrefix(&line, kIntro)) return Damaged();
    if (line.ends_with('\r')) return ConvertedAsText();
    if (line == kVersion) return absl::OkStatus();
    return Malformed("is of another version of age than v1");
  }

  // A body ends with its first line that is not full, which may be empty.
  absl::Status ReadBody(std::string& body) {
    while (true) {
      ASSIGN_OR_RETURN(const std::string_view line, NextLine());
      const std::optional<std::string> bytes = FromBase64(line, Padding::kNone);
      if (!bytes.has_value() || line.size() > kColumns) return Damaged();
      body += *bytes;
      if (line.size() < kColumns) return absl::OkStatus();
    }
  }

  // Without its line feed.
  absl::StatusOr<std::string_view> NextLine() {
    const size_t room = (kMaxHeaderMebibytes << 20) - header_.text.size();
    ASSIGN_OR_RETURN(std::string_view line, file_.ReadLine(room));
    header_.text += line;
    ++lines_;
    if (absl::ConsumeSuffix(&line, "\n")) return line;
    if (line.size() < room) return Malformed("is truncated in its header");
    return Malformed(
        absl::StrCat("has a header of over ", kMaxHeaderMebibytes, " MiB"));
  }

  absl::Status Damaged() const {
    return Malformed(
        absl::StrCat("is damaged in line ", lines_, " of its header"));
  }

  Reader& file_;
  Header header_;
  int lines_ = 0;
};

}  // namespace

bool Header::IsAuthentic(const Secret& file_key) const {
  return SameBytes(Mac(file_key, text).view(), mac);
}

absl::StatusOr<Header> ReadHeader(Reader& file) { return Parser(file).Parse(); }

absl::StatusOr<std::string> FormatHeader(std::span<const Stanza> stanzas,
                                         const Secret& file_key) {
  RETURN_IF_ERROR(CheckStanzas("stanzas", stanzas));
  std::string text = absl::StrCat(kIntro, kVersion, "\n");
  for (const auto& [arguments, body] : stanzas) {
    absl::StrAppend(&text, kStanzaMark, absl::StrJoin(arguments, " "), "\n");
    for (size_t i = 0; i <= body.size(); i += kLineBytes) {
      absl::StrAppend(
          &text, ToBase64(body.substr(i, kLineBytes), Padding::kNone), "\n");
    }
  }
  text += kMacMark;
  return absl::StrCat(
      text, " ", ToBase64(Mac(file_key, text).view(), Padding::kNone), "\n");
}

}  // namespace pairingd::protocols::age
