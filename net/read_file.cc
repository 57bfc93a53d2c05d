#include "net/read_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "openssl/crypto.h"
#include "simdutf.h"

namespace pairingd::net {
namespace {

constexpr size_t kLongestMark = 4;

absl::Status LastError() {
  return {absl::ErrnoToStatusCode(errno), std::strerror(errno)};
}

// Sets `text` to the whole characters of `bytes`, and returns how many bytes
// they took. Malformed input takes none.
size_t ConvertUtf16(std::string_view bytes, bool little_endian,
                    std::string& text) {
  const auto* const units = reinterpret_cast<const char16_t*>(bytes.data());
  const size_t count =
      little_endian ? simdutf::trim_partial_utf16le(units, bytes.size() / 2)
                    : simdutf::trim_partial_utf16be(units, bytes.size() / 2);
  text.resize(3 * count);  // No unit takes more bytes in UTF-8.
  const size_t size =
      little_endian
          ? simdutf::convert_utf16le_to_utf8(units, count, text.data())
          : simdutf::convert_utf16be_to_utf8(units, count, text.data());
  // Malformed input leaves the text that came before the fault.
  OPENSSL_cleanse(text.data() + size, text.size() - size);
  text.resize(size);
  return text.empty() ? 0 : 2 * count;
}

}  // namespace

absl::StatusOr<std::string> ReadBytes(int descriptor, size_t max_mebibytes) {
  constexpr size_t kBlockBytes = 64 << 10;
  std::string bytes;
  for (size_t size = 0; size <= max_mebibytes << 20;) {
    if (size == bytes.size()) bytes.resize(size + kBlockBytes);
    const ssize_t count = read(descriptor, &bytes[size], bytes.size() - size);
    if (count < 0) {
      OPENSSL_cleanse(bytes.data(), size);
      return LastError();
    }
    if (count == 0) {
      bytes.resize(size);
      return bytes;
    }
    size += count;
  }
  return absl::OutOfRangeError(
      absl::StrCat("it is over ", max_mebibytes, " MiB"));
}

absl::StatusOr<std::string> ReadTextFile(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  absl::StatusOr<std::string> text = file < 0 ? LastError() : ReadBytes(file);
  if (file >= 0) close(file);
  if (text.ok()) text = ToText(*std::move(text));
  if (text.ok()) return text;
  return absl::Status(
      text.status().code(),
      absl::StrCat("cannot read ", path, ": ", text.status().message()));
}

bool HasByteOrderMark(std::string_view bytes) {
  return simdutf::BOM::check_bom(bytes.data(), bytes.size()) !=
         simdutf::unspecified;
}

absl::StatusOr<std::string> TextDecoder::Decode(std::string& bytes,
                                                bool at_end) {
  std::string_view rest = bytes;
  if (!encoding_.has_value()) {
    // A pipe may deliver a mark in pieces, but a short line must not wait.
    if (rest.size() < kLongestMark && !at_end && !rest.ends_with('\n')) {
      return "";
    }
    const auto encoding = simdutf::BOM::check_bom(rest.data(), rest.size());
    rest.remove_prefix(simdutf::BOM::bom_byte_size(encoding));
    encoding_ = encoding;
  }
  if (encoding_ == simdutf::UTF32_LE || encoding_ == simdutf::UTF32_BE) {
    return absl::InvalidArgumentError("it is in UTF-32; save it as UTF-8");
  }
  std::string text;
  if (encoding_ == simdutf::UTF16_LE || encoding_ == simdutf::UTF16_BE) {
    rest.remove_prefix(
        ConvertUtf16(rest, encoding_ == simdutf::UTF16_LE, text));
  } else {
    text = std::exchange(rest, "");
  }
  // An unfinished character is at most a high surrogate and one more byte.
  const size_t left = rest.size();
  const bool malformed = left > (at_end ? 0 : 3);
  const size_t used = malformed ? bytes.size() : bytes.size() - left;
  OPENSSL_cleanse(bytes.data(), used);
  bytes.erase(0, used);
  if (!malformed) return text;
  OPENSSL_cleanse(text.data(), text.size());
  return absl::InvalidArgumentError("its UTF-16 is damaged or cut short");
}

absl::StatusOr<std::string> ToText(std::string bytes) {
  absl::StatusOr<std::string> text =
      TextDecoder().Decode(bytes, /*at_end=*/true);
  if (!text.ok() || text->find('\0') == text->npos) return text;
  OPENSSL_cleanse(text->data(), text->size());
  return absl::InvalidArgumentError(
      "it holds a zero byte, so it is not text; save it as UTF-8");
}

}  // namespace pairingd::net
