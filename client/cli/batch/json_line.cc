#include "client/cli/batch/json_line.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/status_macros.h"

namespace pairingd::cli {
namespace {

// No line needs more, and each level costs far more memory than its bracket.
constexpr int kMaxDepth = 5;

// If `line` is an object, the text of each key and then of its value. The
// parser keeps no such text, and its callbacks take quadratic time.
absl::StatusOr<std::vector<std::string>> Split(std::string_view line) {
  std::vector<std::string> parts(1);
  int depth = 0;
  bool quoted = false;
  bool escaped = false;
  for (const char c : line) {
    if (quoted) {
      quoted = escaped || c != '"';
      escaped = !escaped && c == '\\';
    } else if (c == '"') {
      quoted = true;
    } else if (c == '{' || c == '[') {
      if (++depth > kMaxDepth) {
        return absl::InvalidArgumentError("the line nests too deeply");
      }
      if (depth == 1) continue;
    } else if (c == '}' || c == ']') {
      if (--depth == 0) continue;
    } else if (depth == 1 && (c == ':' || c == ',')) {
      if (!parts.back().empty()) parts.emplace_back();
      continue;
    } else if (depth == 0 || absl::ascii_isspace(c)) {
      continue;
    }
    parts.back().push_back(c);
  }
  return parts;
}

// The parser's own errors quote the text.
absl::StatusOr<InputJson> Parse(std::string_view line) {
  // The parser would take it for the end.
  if (line.find('\0') != line.npos) {
    return absl::InvalidArgumentError(
        "not JSON: it holds a zero byte; save the file as UTF-8");
  }
  try {
    return InputJson::parse(line);
  } catch (const InputJson::parse_error& error) {
    return absl::InvalidArgumentError(
        absl::StrCat("not JSON at byte ", error.byte,
                     "; put one object, in UTF-8, on each line"));
  } catch (const InputJson::out_of_range&) {
    return absl::InvalidArgumentError(
        "a number is out of range; write it in a string");
  }
}

}  // namespace

absl::StatusOr<std::vector<JsonMember>> ParseJsonLine(std::string_view line) {
  ASSIGN_OR_RETURN(std::vector<std::string> parts, Split(line));
  ASSIGN_OR_RETURN(InputJson object, Parse(line));
  if (!object.is_object()) {
    return absl::InvalidArgumentError(
        "not a JSON object; put one on each line");
  }
  std::vector<JsonMember> members;
  for (size_t i = 0; i + 1 < parts.size(); i += 2) {
    auto key = InputJson::parse(std::string_view(parts[i])).get<std::string>();
    const auto member = object.find(key);
    if (member == object.end()) {
      return absl::InvalidArgumentError(key + ": is given twice");
    }
    members.push_back(
        {std::move(key), std::move(*member), std::move(parts[i + 1])});
    object.erase(member);
  }
  return members;
}

}  // namespace pairingd::cli
