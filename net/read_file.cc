#include "net/read_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <string>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace pairingd::net {

absl::StatusOr<std::string> ReadFile(const std::string& path) {
  constexpr size_t kMaxBytes = 1 << 20;
  const std::string failure = absl::StrCat("cannot read ", path);
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return absl::ErrnoToStatus(errno, failure);
  const absl::Cleanup closer = [file] { close(file); };

  std::string contents;
  std::array<char, 4096> block;
  while (const ssize_t size = read(file, block.data(), block.size())) {
    if (size < 0) return absl::ErrnoToStatus(errno, failure);
    contents.append(block.data(), size);
    if (contents.size() > kMaxBytes) return absl::ErrnoToStatus(EFBIG, failure);
  }
  return contents;
}

}  // namespace pairingd::net
