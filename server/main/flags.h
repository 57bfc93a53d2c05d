// The server's command line. docs/operations.md describes each flag.

#ifndef PAIRINGD_SERVER_MAIN_FLAGS_H_
#define PAIRINGD_SERVER_MAIN_FLAGS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/suite/registry.h"
#include "server/main/address.h"

namespace pairingd::server {

inline constexpr std::string_view kVersion = "0.1.0";

struct Flags {
  // The text that --help or --version asked for. If set, nothing else is.
  std::string print_and_exit;

  Address listen;
  std::optional<Address> metrics_listen;
  int workers = 1;
  core::Kernel kernel = core::Kernel::kPortable;
  bool allow_broken_suites = false;
  size_t cache_bytes = 0;
  size_t queue_bytes = 0;
  size_t max_message_bytes = 0;
  size_t max_items = 0;
};

// An error is one line, and names the flag.
absl::StatusOr<Flags> ParseFlags(int argc, const char* const* argv);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_MAIN_FLAGS_H_
