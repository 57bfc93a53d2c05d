// Reads small files, and turns the bytes of any file into text.

#ifndef PAIRINGD_NET_READ_FILE_H_
#define PAIRINGD_NET_READ_FILE_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace pairingd::net {

// Reads `descriptor` to its end. An error gives the cause alone. Less than 64
// KiB is held nowhere but in the result, so a caller can wipe a secret.
absl::StatusOr<std::string> ReadBytes(int descriptor, size_t max_mebibytes = 1);

// The text of a file of at most 1 MiB. An error names the path.
absl::StatusOr<std::string> ReadTextFile(const std::string& path);

bool HasByteOrderMark(std::string_view bytes);

// Turns a file's bytes into UTF-8 as they arrive. A file is in UTF-8 unless a
// byte-order mark says UTF-16, which is how Windows PowerShell saves text. The
// mark is dropped. UTF-8 passes unchecked, since a path need not be valid and
// each reader can better say where its own syntax is broken.
class TextDecoder {
 public:
  // Returns the text of `bytes`, and wipes and removes them. Unless `at_end`,
  // it leaves an unfinished character there, for the caller to append to.
  // Returns InvalidArgument for UTF-32, and for UTF-16 that is malformed.
  absl::StatusOr<std::string> Decode(std::string& bytes, bool at_end);

 private:
  // A simdutf::encoding_type, once the start of the file has been seen.
  std::optional<int> encoding_;
};

// Decodes and wipes a whole file. It also refuses a zero byte, which is the
// sign of a binary file or of UTF-16 without its mark.
absl::StatusOr<std::string> ToText(std::string bytes);

}  // namespace pairingd::net

#endif  // PAIRINGD_NET_READ_FILE_H_
