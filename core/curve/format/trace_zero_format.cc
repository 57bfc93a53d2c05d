#include "core/curve/format/trace_zero_format.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/encoding.h"
#include "core/base/mask.h"
#include "core/curve/format/point_format.h"

namespace pairingd::core {

namespace {

constexpr uint8_t kCompressedPrefix = 8;

}  // namespace

TraceZeroFormat::TraceZeroFormat(int m)
    : PrefixFormat(FieldShape(2, m, 3), 1 + FieldShape(2, m, 2).bytes()) {}

Verdict TraceZeroFormat::Unpack(Encoding encoding, std::string_view bytes,
                                PointBytes* point) const {
  if (encoding != Encoding::kCompressed || bytes.size() != SizeOf(encoding)) {
    return PrefixFormat::Unpack(encoding, bytes, point);
  }
  const size_t size = field().coefficient_bytes;
  const uint8_t prefix = bytes[0];
  point->x[size - 1] = (prefix >> 1) & 1;
  std::ranges::copy(bytes.substr(1), point->x.begin() + size);
  point->compressed = true;
  point->sign = prefix & 1;
  const Mask well_formed(ZeroMask((prefix & ~3) ^ kCompressedPrefix));
  return well_formed.Declassify() ? Verdict::kOk : Verdict::kMalformed;
}

std::string TraceZeroFormat::Pack(Encoding encoding,
                                  const PointBytes& point) const {
  if (encoding != Encoding::kCompressed || point.identity) {
    return PrefixFormat::Pack(encoding, point);
  }
  const size_t size = field().coefficient_bytes;
  std::string bytes(SizeOf(encoding), 0);
  bytes[0] = static_cast<char>(kCompressedPrefix + 2 * (point.x[size - 1] & 1) +
                               Sign(point));
  std::copy_n(point.x.begin() + size, 2 * size, bytes.begin() + 1);
  return bytes;
}

}  // namespace pairingd::core
