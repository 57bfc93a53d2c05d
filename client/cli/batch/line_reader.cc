#include "client/cli/batch/line_reader.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace pairingd::cli {

std::optional<LineReader::Line> LineReader::Next(bool wait) {
  size_t end = buffer_.find('\n', start_);
  while (end == buffer_.npos && !at_end_) {
    buffer_.erase(0, std::exchange(start_, 0));
    if (buffer_.size() > kMaxLineBytes) {
      too_long_ = true;
      buffer_.clear();
    }
    const size_t searched = buffer_.size();
    if (!Fill(wait)) return std::nullopt;
    end = buffer_.find('\n', searched);
  }
  if (done()) return std::nullopt;
  const std::string_view text =
      std::string_view(buffer_).substr(start_, end - start_);
  start_ = std::min(start_ + text.size() + 1, buffer_.size());
  Line line = {.number = ++lines_};
  if (!std::exchange(too_long_, false) && text.size() <= kMaxLineBytes) {
    line.text = text;
  }
  return line;
}

bool LineReader::Fill(bool wait) {
  pollfd input = {.fd = descriptor_, .events = POLLIN};
  if (poll(&input, 1, wait ? -1 : 0) == 0) return false;
  char chunk[1 << 16];
  const ssize_t size = read(descriptor_, chunk, sizeof(chunk));
  if (size >= 0) {
    undecoded_.append(chunk, size);
    at_end_ = size == 0;
    const absl::StatusOr<std::string> text =
        decoder_.Decode(undecoded_, at_end_);
    if (text.ok()) buffer_.append(*text);
    status_ = text.status();
  } else if (errno != EINTR && errno != EAGAIN) {
    status_ = absl::InvalidArgumentError(std::strerror(errno));
  }
  if (!status_.ok()) {
    buffer_.clear();
    too_long_ = false;
    at_end_ = true;
  }
  return true;
}

}  // namespace pairingd::cli
