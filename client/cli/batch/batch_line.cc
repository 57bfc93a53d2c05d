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
#include "client/cli/batch/key_line.h"
#include "client/cli/calls/operands.h"
#include "client/cli/calls/operations.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/input.h"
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

// A JSON number is refused, because most writers of JSON round a long one.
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
  return absl::InvalidArgumentError(absl::StrCat(
      option.name, ": must be ",
      std::holds_alternative<bool*>(option.variable)
          ? "true or false"
          : "a string in quotes, with 0x or dec: before a number"));
}

// Whether a list under `key` is one point as snarkjs writes it, with the third
// coordinate 1, or 0 for the identity. No list of that group's points ends so.
bool IsSnarkjsPoint(std::string_view key, const InputJson& list) {
  const auto is = [](const InputJson& number, int small) {
    return number == small || number == absl::StrCat(small);
  };
  if (list.size() != 3) return false;
  const InputJson& z = list[2];
  const bool is_pair =
      key == "g2" && z.is_array() && z.size() == 2 && is(z[1], 0);
  const InputJson& c0 = is_pair ? z[0] : z;
  return is(c0, 0) || is(c0, 1);
}

// Whether the parser has kept every digit of the numbers in `value`.
bool IsExact(const InputJson& value) {
  return value.is_structured()
             ? std::all_of(value.begin(), value.end(), IsExact)
             : !value.is_number_float();
}

// Turns each list that lies `depth` lists deep in `value` into its text, which
// is how a command line gives a point's coordinates.
absl::Status QuoteLists(const std::string& key, InputJson& value, int depth) {
  if (!value.is_array()) return absl::OkStatus();
  if (depth > 0) {
    for (InputJson& item : value) {
      RETURN_IF_ERROR(QuoteLists(key, item, depth - 1));
    }
    return absl::OkStatus();
  }
  if (!IsExact(value)) return BadOperand(key, "put each coordinate in quotes");
  value = value.dump();
  return absl::OkStatus();
}

// A list stands both for an option that repeats and for a point's coordinates.
// Its place tells which.
absl::Status QuoteCoordinates(std::string_view op, const std::string& key,
                              InputJson& value) {
  if (key == "left" || key == "right" || key == "factor") {
    return QuoteLists(key, value, 2);
  }
  if ((key != "g1" && key != "g2") || !value.is_array()) {
    return absl::OkStatus();
  }
  const bool is_point = op == "multiply"
                            ? IsSnarkjsPoint(key, value)
                            : value.size() == 2 || value.size() == 3;
  return QuoteLists(key, value, is_point ? 0 : 1);
}

// Empty if the line has none.
std::string OpOf(const std::vector<JsonMember>& members) {
  const auto op = std::ranges::find(members, "op", &JsonMember::key);
  return op != members.end() && op->value.is_string()
             ? op->value.get<std::string>()
             : "";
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
  absl::StatusOr<std::vector<JsonMember>> members = ParseJsonLine(text);
  if (!members.ok()) return {.operation = members.status()};
  BatchLine line;
  if (const auto id = std::ranges::find(*members, "id", &JsonMember::key);
      id != members->end() && !id->value.is_null()) {
    line.id = id->text;
  }
  if (const std::string op = OpOf(*members); op == "wrap" || op == "unwrap") {
    absl::StatusOr<KeyLine> keys = ReadKeyLine(op == "wrap", *members);
    if (keys.ok()) {
      line.keys = *std::move(keys);
    } else {
      line.operation = keys.status();
    }
    return line;
  }
  const absl::StatusOr<const OperationKind*> kind = Read(*members);
  if (!kind.ok()) {
    line.operation = kind.status();
    return line;
  }
  // A line may come from a stranger, so it cannot name a file.
  OperandReader reader(client_, served_, arguments_, Files::kRefused);
  line.operation = (*kind)->Build(arguments_, reader);
  line.names = reader.names();
  return line;
}

absl::StatusOr<const OperationKind*> BatchLineParser::Read(
    std::vector<JsonMember>& members) {
  const auto kind =
      std::ranges::find(kinds_, OpOf(members), &OperationKind::name);
  if (kind == kinds_.end()) {
    return absl::InvalidArgumentError(
        "op: choose pair, blind, product, check, multiply, convert, wrap or "
        "unwrap");
  }
  arguments_ = defaults_;
  // A line's own tag replaces the default one, in either form.
  if (std::ranges::any_of(members, [](const JsonMember& member) {
        return member.key.starts_with("dst") && !member.value.is_null();
      })) {
    arguments_.dst = arguments_.dst_hex = std::nullopt;
  }
  for (auto& [key, value, text] : members) {
    // Without these numbers, each counts as 1. One that is missing by mistake
    // must not have that effect.
    if (value.empty() && ((key == "scalar" && kind->name == "multiply") ||
                          (key == "exponent" && kind->name == "product"))) {
      return BadOperand(
          key, "is empty; give one for each operand, or leave the key out");
    }
    if (key == "op" || key == "id" || value.is_null()) continue;
    const Option* const option = Find(*kind, key);
    if (option == nullptr) {
      return BadOperand(key, absl::StrCat("is not a key of ", kind->name));
    }
    RETURN_IF_ERROR(QuoteCoordinates(kind->name, key, value));
    RETURN_IF_ERROR(Assign(value, *option));
  }
  arguments_.suite = SuiteName(arguments_.suite);
  return &*kind;
}

absl::StatusOr<KeyLine> BatchLineParser::ReadKeyLine(
    bool wraps, std::vector<JsonMember>& members) const {
  KeyArguments arguments = {.wraps = wraps, .literal = defaults_.literal};
  const std::vector<Option> options = arguments.Options();
  for (auto& [key, value, text] : members) {
    if (key == "id" || value.is_null()) continue;
    if (key == arguments.entries_key()) {
      arguments.is_list = value.is_array();
    } else {
      absl::StrAppend(&arguments.recipient, key, ":", text, ",");
    }
    if (key == "op") continue;
    const auto option = std::ranges::find(options, key, &Option::name);
    if (option == options.end()) {
      return BadOperand(key, "is not a key of " + OpOf(members));
    }
    // These are as drand's own JSON has them.
    if ((key == "chain" || key == "beacon" || key == "round") &&
        !value.is_string()) {
      value = text;
    }
    if (!Assign(value, *option).ok()) {
      return BadOperand(key, key == "literal" ? "must be true or false"
                                              : "must be a string in quotes");
    }
  }
  return KeyLine::Read(arguments, key_defaults_);
}

const Option* BatchLineParser::Find(const OperationKind& kind,
                                    const std::string& key) const {
  for (const std::vector<Option>* options : {&kind.options, &general_}) {
    const auto option = std::ranges::find(*options, "--" + key, &Option::name);
    if (option != options->end()) return &*option;
  }
  return nullptr;
}

std::string BatchLineParser::WithKeys(std::string_view message) const {
  std::map<std::string, std::string> keys;
  for (const Option& option : general_) {
    keys[option.name] = option.name.substr(2);
  }
  for (const OperationKind& kind : kinds_) {
    for (const Option& option : kind.options) {
      keys[option.name] = option.name.substr(2);
    }
  }
  return absl::StrReplaceAll(message, keys);
}

}  // namespace pairingd::cli
