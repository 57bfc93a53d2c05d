// Reads a file or a pipe as lines of UTF-8, in bounded memory. It need not
// block, so that its caller can write results while input is slow to come.

#ifndef PAIRINGD_CLIENT_CLI_BATCH_LINE_READER_H_
#define PAIRINGD_CLIENT_CLI_BATCH_LINE_READER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "net/read_file.h"

namespace pairingd::cli {

class LineReader {
 public:
  static constexpr size_t kMaxLineBytes = 4 << 20;

  struct Line {
    // From 1.
    int64_t number;
    // Without its line feed. Nothing if it is over kMaxLineBytes.
    std::optional<std::string> text;
  };

  // `descriptor` stays the caller's.
  explicit LineReader(int descriptor) : descriptor_(descriptor) {}

  // The next line. Nothing at the end, or if there is not yet a whole line and
  // `wait` is false.
  std::optional<Line> Next(bool wait);

  // Whether every line has been returned, or reading has failed.
  bool done() const {
    return at_end_ && start_ == buffer_.size() && !too_long_;
  }

  // InvalidArgument, with the cause, if reading has failed.
  const absl::Status& status() const { return status_; }

 private:
  // Returns false if nothing has come.
  bool Fill(bool wait);

  const int descriptor_;
  net::TextDecoder decoder_;
  std::string undecoded_;
  std::string buffer_;
  // Where the next line starts in `buffer_`.
  size_t start_ = 0;
  int64_t lines_ = 0;
  // The first part of the next line has been dropped.
  bool too_long_ = false;
  bool at_end_ = false;
  absl::Status status_;
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_BATCH_LINE_READER_H_
