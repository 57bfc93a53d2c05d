// Puts a server's refusal in the words of the command line.

#ifndef PAIRINGD_CLIENT_CLI_CALLS_FIELD_NAMES_H_
#define PAIRINGD_CLIENT_CLI_CALLS_FIELD_NAMES_H_

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"

namespace pairingd::cli {

// The name of a list's entry, counting from 1 as the options do.
std::string Entry(std::string_view list, size_t index);

// Remembers which operand each field of a request came from.
class FieldNames {
 public:
  // `field` is a path such as "base.pairing.g1", and `name` such as "--g1".
  // The entries of a list are named after it, as in "--g1, point #2". `hint`
  // follows the cause if the server cannot decode the field.
  void Add(const std::string& field, std::string name, std::string hint = "") {
    sources_[field] = {std::move(name), std::move(hint)};
  }

  // Rewrites a server's refusal to name the user's operand in place of the
  // field, and to end with its reason. Any other status stays as it is.
  absl::Status Reworded(const absl::Status& status) const;

 private:
  struct Source {
    std::string name;
    std::string hint;
  };

  std::map<std::string, Source> sources_;
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_CALLS_FIELD_NAMES_H_
