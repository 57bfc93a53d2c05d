// A JSON object from a stranger, read in time that is linear in its length.

#ifndef PAIRINGD_CLIENT_CLI_BATCH_JSON_LINE_H_
#define PAIRINGD_CLIENT_CLI_BATCH_JSON_LINE_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "nlohmann/json.hpp"

namespace pairingd::cli {

// Its keys are in a tree, and a number may have thousands of digits.
using InputJson = nlohmann::basic_json<std::map, std::vector, std::string, bool,
                                       int64_t, uint64_t, long double>;

struct JsonMember {
  std::string key;
  InputJson value;
  // The value as it was typed, without the white space between its tokens.
  std::string text;
};

// The members of the object in `line`, in order. Returns InvalidArgument for
// anything else, for a key that repeats, and for deep nesting. No error quotes
// a value, which may be secret.
absl::StatusOr<std::vector<JsonMember>> ParseJsonLine(std::string_view line);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_BATCH_JSON_LINE_H_
