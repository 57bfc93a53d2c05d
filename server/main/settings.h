// Flags that come from a file or from the environment.

#ifndef PAIRINGD_SERVER_MAIN_SETTINGS_H_
#define PAIRINGD_SERVER_MAIN_SETTINGS_H_

#include "CLI/App.hpp"
#include "absl/status/status.h"

namespace pairingd::server {

// Sets each flag that the command line of `app` left out: from its variable
// PAIRINGD_NAME, or else from the file that --flagfile names. An error names
// the variable, or the file and the line. It never quotes a line that is not a
// flag, since the file might be a key given by mistake.
//
// CLI11's own envname and set_config are not safe enough: they pass over a
// variable that is empty, invalid or misspelt, and put the file above it.
absl::Status ApplySettings(CLI::App& app);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_MAIN_SETTINGS_H_
