#include "client/protocols/age/reader.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/status_macros.h"

namespace pairingd::protocols::age {

absl::StatusOr<std::string_view> Reader::Peek(size_t size) {
  while (unread().size() < size && !ended_) RETURN_IF_ERROR(Fill());
  return unread().substr(0, size);
}

absl::StatusOr<std::string_view> Reader::Read(size_t size) {
  ASSIGN_OR_RETURN(const std::string_view bytes, Peek(size));
  start_ += bytes.size();
  return bytes;
}

absl::StatusOr<std::string_view> Reader::ReadLine(size_t limit) {
  for (size_t searched = 0;;) {
    const std::string_view bytes = unread().substr(0, limit);
    if (const size_t end = bytes.find('\n', searched); end != bytes.npos) {
      return Read(end + 1);
    }
    if (bytes.size() == limit || ended_) return Read(limit);
    searched = bytes.size();
    RETURN_IF_ERROR(Fill());
  }
}

absl::Status Reader::Fill() {
  ASSIGN_OR_RETURN(const std::string piece, next_());
  ended_ = piece.empty();
  buffer_.erase(0, std::exchange(start_, 0));
  buffer_ += piece;
  return absl::OkStatus();
}

}  // namespace pairingd::protocols::age
