// From an error about a field of a request back to the user's operand.

#ifndef PAIRINGD_CLIENT_CLI_CALLS_FIELD_NAMES_H_
#define PAIRINGD_CLIENT_CLI_CALLS_FIELD_NAMES_H_

#include <map>
#include <string>

#include "absl/status/status.h"

namespace pairingd::cli {

class FieldNames {
 public:
  // `field` is a path such as "base.pairing.g1", and `name` such as "--g1".
  void Add(const std::string& field, const std::string& name) {
    names_[field] = name;
  }

  // A server's refusal names the operand, and ends with its reason. Any other
  // status stays as it is.
  absl::Status Reworded(const absl::Status& status) const;

 private:
  std::map<std::string, std::string> names_;
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_CALLS_FIELD_NAMES_H_
