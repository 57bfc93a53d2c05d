// Hex and base64 for secrets. The libraries' routines look each digit up in a
// table, which shows in the processor's cache.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_LOCAL_DIGITS_H_
#define PAIRINGD_CLIENT_PROTOCOLS_LOCAL_DIGITS_H_

#include <string_view>

#include "client/protocols/local/secret.h"

namespace pairingd::protocols {

// No branch or address in these depends on a byte or a digit.

// In lower case.
Secret ToHex(std::string_view bytes);
// In the standard alphabet of RFC 4648, with no padding.
Secret ToBase64(std::string_view bytes);

struct Decoded {
  Secret bytes;
  // Whether the text was only digits, and as many as some bytes have.
  bool valid;
};

Decoded FromHex(std::string_view digits);
Decoded FromBase64(std::string_view digits);

Secret ToLower(std::string_view text);

// Its addresses show where the white space is, and nothing else.
Secret WithoutSpace(std::string_view text);

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_LOCAL_DIGITS_H_
