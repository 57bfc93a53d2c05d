// Flags that come from a file or from the environment.

#ifndef PAIRINGD_SERVER_MAIN_SETTINGS_H_
#define PAIRINGD_SERVER_MAIN_SETTINGS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace pairingd::server {

struct Setting {
  // For errors: a file and line, or a variable.
  std::string origin;
  // Without its dashes.
  std::string name;
  // Absent if a switch stands alone.
  std::optional<std::string> value;
};

// Reads a flag file's `text`: on each line --NAME=VALUE, --NAME VALUE or
// --NAME, where the dashes are optional, a value may be in quotes, and # begins
// a comment. An error never quotes the file, which might be a key given by
// mistake.
absl::StatusOr<std::vector<Setting>> ParseFlagFile(std::string_view path,
                                                   std::string_view text);

// Every variable PAIRINGD_NAME, whether or not there is such a flag, except the
// project's other variables and those that Kubernetes makes for a Service.
std::vector<Setting> EnvironmentSettings();

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_MAIN_SETTINGS_H_
