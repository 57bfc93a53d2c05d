// Reads lines and blocks from an input that arrives in pieces of any size.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_AGE_READER_H_
#define PAIRINGD_CLIENT_PROTOCOLS_AGE_READER_H_

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace pairingd::protocols::age {

// A view that it returns lasts until the next call.
class Reader {
 public:
  // `next` gives the next piece. An empty one ends the input.
  explicit Reader(std::function<absl::StatusOr<std::string>()> next)
      : next_(std::move(next)) {}

  // The next `size` bytes, and fewer only at the end. Peek leaves them unread.
  absl::StatusOr<std::string_view> Peek(size_t size);
  absl::StatusOr<std::string_view> Read(size_t size);

  // The next line with its line feed, which is missing if the input ends or
  // `limit` bytes pass first.
  absl::StatusOr<std::string_view> ReadLine(size_t limit);

 private:
  std::string_view unread() const {
    return std::string_view(buffer_).substr(start_);
  }
  absl::Status Fill();

  std::function<absl::StatusOr<std::string>()> next_;
  std::string buffer_;
  size_t start_ = 0;
  bool ended_ = false;
};

}  // namespace pairingd::protocols::age

#endif  // PAIRINGD_CLIENT_PROTOCOLS_AGE_READER_H_
