#include "client/cli/batch/batch_line.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/cli/calls/operands.h"
#include "client/cli/calls/operations.h"
#include "client/cli/toolkit/command.h"
#include "client/status_macros.h"

namespace pairingd::cli {
namespace {

// No line needs more, and each level costs far more memory than its bracket.
constexpr int kMaxDepth = 5;

// Returns the text of each key and value of the object in `line`, alternately.
// It lets an "id" be copied exactly as it was typed. The JSON library keeps no
// such text, and its callbacks take quadratic time.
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

// Replaces the library's errors, which would quote text that may be secret.
absl::StatusOr<InputJson> Parse(std::string_view line) {
  // The library would take a zero byte for the end of the input.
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

// Each Assign returns false if `value` is of the wrong type.
bool Assign(const InputJson& value, bool& flag) {
  if (value.is_boolean()) flag = value.get<bool>();
  return value.is_boolean();
}

// A JSON number is refused, because it is decimal and every operand is hex.
bool Assign(const InputJson& value, std::string& text) {
  if (value.is_string()) text = value.get<std::string>();
  return value.is_string();
}

bool Assign(const InputJson& value, std::optional<std::string>& text) {
  return Assign(value, text.emplace());
}

template <typename T>
bool Assign(const InputJson& value, std::vector<T>& list) {
  if (!value.is_array()) return Assign(value, list.emplace_back());
  for (const InputJson& item : value) {
    if (!Assign(item, list.emplace_back())) return false;
  }
  return true;
}

absl::Status Assign(const InputJson& value, const Option& option) {
  if (std::visit([&](auto* variable) { return Assign(value, *variable); },
                 option.variable)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat(option.name, ": must be ",
                   std::holds_alternative<bool*>(option.variable)
                       ? "true or false"
                       : "a string in quotes, with any number in hex"));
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

BatchLine BatchLineParser::Parse(std::string_view text) {
  const absl::StatusOr<std::vector<JsonMember>> members = ParseJsonLine(text);
  if (!members.ok()) return {.operation = members.status()};
  BatchLine line;
  if (const auto id = std::ranges::find(*members, "id", &JsonMember::key);
      id != members->end() && !id->value.is_null()) {
    line.id = id->text;
  }
  const absl::StatusOr<const OperationKind*> kind = Read(*members);
  if (!kind.ok()) {
    line.operation = kind.status();
    return line;
  }
  // A line may come from a stranger, so it cannot name a file.
  OperandReader reader(client_, served_, arguments_,
                       OperandReader::Files::kRefused);
  line.operation = (*kind)->Build(arguments_, reader);
  line.names = reader.names();
  return line;
}

absl::StatusOr<const OperationKind*> BatchLineParser::Read(
    const std::vector<JsonMember>& members) {
  const auto op = std::ranges::find(members, "op", &JsonMember::key);
  const auto kind =
      op != members.end() && op->value.is_string()
          ? std::ranges::find(kinds_, op->value.get<std::string>(),
                              &OperationKind::name)
          : kinds_.end();
  if (kind == kinds_.end()) {
    return absl::InvalidArgumentError(
        "op: choose pair, blind, check, multiply or convert");
  }
  arguments_ = defaults_;
  for (const auto& [key, value, text] : members) {
    // With no scalars, multiply adds the points. A scalar that is missing by
    // mistake must not have that effect.
    if (key == "scalar" && kind->name == "multiply" && value.empty()) {
      return absl::InvalidArgumentError(
          "scalar: is empty; give one for each point, or leave the key out");
    }
    if (key == "op" || key == "id" || value.is_null()) continue;
    const auto option =
        std::ranges::find(kind->options, "--" + key, &Option::name);
    if (option == kind->options.end() && key != "suite") {
      return absl::InvalidArgumentError(
          absl::StrCat(key, ": is not a key of ", kind->name));
    }
    RETURN_IF_ERROR(Assign(value, key == "suite" ? suite_ : *option));
  }
  return &*kind;
}

std::string BatchLineParser::WithKeys(std::string_view message) const {
  std::map<std::string, std::string> keys = {{suite_.name, "suite"}};
  for (const OperationKind& kind : kinds_) {
    for (const Option& option : kind.options) {
      keys[option.name] = option.name.substr(2);
    }
  }
  return absl::StrReplaceAll(message, keys);
}

}  // namespace pairingd::cli
