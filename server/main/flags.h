// The server's flags. docs/operations.md describes each.

#ifndef PAIRINGD_SERVER_MAIN_FLAGS_H_
#define PAIRINGD_SERVER_MAIN_FLAGS_H_

#include <sys/types.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "core/suite/registry.h"
#include "net/pem.h"
#include "net/version.h"
#include "server/main/log.h"
#include "server/net/address.h"

namespace pairingd::server {

using net::kVersion;

struct Flags {
  // The text that --help or --version asked for. If set, nothing else is.
  std::string print_and_exit;

  Address listen;
  // Whether to serve the clients' default socket too.
  bool default_socket = true;
  std::optional<Address> health_listen;
  std::optional<Address> metrics_listen;
  mode_t socket_mode = 0;
  // The paths of the files, or all empty for plaintext.
  net::TlsFiles tls;

  int workers = 1;
  core::Kernel kernel = core::Kernel::kPortable;
  bool allow_broken_suites = false;

  size_t cache_bytes = 0;
  size_t queue_bytes = 0;
  absl::Duration queue_time;
  size_t max_message_bytes = 0;
  size_t max_items = 0;
  int max_connections = 0;
  int max_streams = 0;

  // Zero for no limit.
  absl::Duration max_connection_age;
  absl::Duration shutdown_delay;
  absl::Duration shutdown_grace;
  LogFormat log_format = LogFormat::kText;
  bool allow_core_dumps = false;
};

// The command line overrides the environment, which overrides the flag file.
// An error is one line, and names the flag and where it was set.
absl::StatusOr<Flags> ParseFlags(int argc, const char* const* argv);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_MAIN_FLAGS_H_
