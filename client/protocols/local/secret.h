// Bytes that are wiped when they are given up.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_LOCAL_SECRET_H_
#define PAIRINGD_CLIENT_PROTOCOLS_LOCAL_SECRET_H_

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "openssl/crypto.h"

namespace pairingd::protocols {

inline void Wipe(std::string& text) {
  OPENSSL_cleanse(text.data(), text.size());
}

// Its size is fixed, so it leaves no copy behind by growing.
class Secret {
 public:
  Secret() = default;
  // Zeros.
  explicit Secret(size_t size) : bytes_(size) {}
  explicit Secret(std::string_view bytes)
      : bytes_(bytes.begin(), bytes.end()) {}

  // Copies `bytes`, and wipes them.
  static Secret Take(std::string& bytes) {
    Secret secret(bytes);
    Wipe(bytes);
    return secret;
  }

  static Secret Join(std::initializer_list<std::string_view> parts) {
    size_t size = 0;
    for (const std::string_view part : parts) size += part.size();
    Secret joined(size);
    unsigned char* next = joined.data();
    for (const std::string_view part : parts) {
      next = std::ranges::copy(part, next).out;
    }
    return joined;
  }

  Secret(const Secret&) = default;
  Secret(Secret&&) = default;
  Secret& operator=(Secret other) noexcept {
    bytes_.swap(other.bytes_);
    return *this;
  }
  ~Secret() { OPENSSL_cleanse(bytes_.data(), bytes_.size()); }

  std::string_view view() const {
    return {reinterpret_cast<const char*>(bytes_.data()), bytes_.size()};
  }
  unsigned char* data() { return bytes_.data(); }
  size_t size() const { return bytes_.size(); }

 private:
  std::vector<unsigned char> bytes_;
};

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_LOCAL_SECRET_H_
