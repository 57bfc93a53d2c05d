// Reads the small files that configure a program.

#ifndef PAIRINGD_NET_READ_FILE_H_
#define PAIRINGD_NET_READ_FILE_H_

#include <string>

#include "absl/status/statusor.h"

namespace pairingd::net {

// The whole of a file of at most 1 MiB. An error names the path.
absl::StatusOr<std::string> ReadFile(const std::string& path);

}  // namespace pairingd::net

#endif  // PAIRINGD_NET_READ_FILE_H_
