// Parses one line of `pairingctl batch`: a JSON object whose "op" is a command,
// and whose other keys are that command's options. A line is untrusted, so the
// time is linear in its length.

#ifndef PAIRINGD_CLIENT_CLI_BATCH_BATCH_LINE_H_
#define PAIRINGD_CLIENT_CLI_BATCH_BATCH_LINE_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/batch/key_line.h"
#include "client/cli/calls/operands.h"
#include "client/cli/calls/operations.h"
#include "client/client.h"
#include "nlohmann/json.hpp"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {

// Keys are kept in a std::map, so that many of them cannot make parsing slow.
// Numbers are long doubles, so that an "id" may have thousands of digits.
// NOLINTBEGIN(google-runtime-float)
using InputJson = nlohmann::basic_json<std::map, std::vector, std::string, bool,
                                       int64_t, uint64_t, long double>;
// NOLINTEND(google-runtime-float)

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

struct BatchLine {
  // The JSON text of its "id", or empty.
  std::string id;
  absl::StatusOr<v1::Operation> operation = v1::Operation();
  FieldNames names;
  // A good wrap or unwrap line has this, and an empty operation.
  std::optional<KeyLine> keys;
};

class BatchLineParser {
 public:
  // The defaults stand for the keys that a line leaves out.
  BatchLineParser(const client::Client& client, Arguments defaults,
                  KeyDefaults key_defaults)
      : client_(client),
        defaults_(std::move(defaults)),
        key_defaults_(std::move(key_defaults)) {}
  BatchLineParser(const BatchLineParser&) = delete;
  BatchLineParser& operator=(const BatchLineParser&) = delete;

  // A bad line's operation is InvalidArgument. It may ask the server for its
  // suites, and fail as that call does.
  BatchLine Parse(std::string_view text);

  // `message`, with keys such as "g1" in place of options such as "--g1".
  std::string WithKeys(std::string_view message) const;

 private:
  // Sets `arguments_`.
  absl::StatusOr<const OperationKind*> Read(std::vector<JsonMember>& members);
  absl::StatusOr<KeyLine> ReadKeyLine(bool wraps,
                                      std::vector<JsonMember>& members) const;
  // Null if a line of that kind has no such key.
  const Option* Find(const OperationKind& kind, const std::string& key) const;

  const client::Client& client_;
  v1::ListSuitesResponse served_;
  const Arguments defaults_;
  const KeyDefaults key_defaults_;
  Arguments arguments_;
  const std::vector<OperationKind> kinds_ = OperationKinds(arguments_);
  // The general options that a line may have too.
  const std::vector<Option> general_ = {
      {.name = "--suite", .variable = &arguments_.suite},
      {.name = "--literal", .variable = &arguments_.literal}};
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_BATCH_BATCH_LINE_H_
