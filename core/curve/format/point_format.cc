#include "core/curve/format/point_format.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/mask.h"

namespace pairingd::core {

namespace {

constexpr uint8_t kCompressedPrefix = 2;
constexpr uint8_t kUncompressedPrefix = 4;

size_t CoefficientBytes(const BigUint& characteristic, int m) {
  if (characteristic == 2) return (m + 7) / 8;
  if (characteristic == 3) return (m + 4) / 5;
  return characteristic.ByteLength();
}

// Whether the lowest trit that is not zero is 2.
uint64_t TernarySign(std::span<const uint8_t> bytes) {
  uint64_t lowest = 0;
  for (const uint8_t byte : bytes) {
    lowest = SelectWord(ZeroMask(byte), lowest, byte);
  }
  for (int i = 0; i < 4; ++i) {
    const uint64_t third = lowest * 171 >> 9;
    lowest = SelectWord(ZeroMask(lowest - 3 * third), third, lowest);
  }
  return (lowest - 3 * (lowest * 171 >> 9)) >> 1;
}

}  // namespace

FieldShape::FieldShape(const BigUint& characteristic, int m, int degree)
    : characteristic(characteristic),
      m(m),
      degree(degree),
      coefficient_bytes(CoefficientBytes(characteristic, m)) {}

PointFormat::PointFormat(const FieldShape& field,
                         std::vector<EncodingSize> encodings)
    : field_(field), encodings_(std::move(encodings)) {
  ABSL_CHECK_LE(field.bytes(), PointBytes::kMaxBytes);
}

size_t PointFormat::SizeOf(Encoding encoding) const {
  return std::ranges::find(encodings_, encoding, &EncodingSize::encoding)
      ->bytes;
}

uint8_t PointFormat::Sign(const PointBytes& point) const {
  const size_t size = field_.coefficient_bytes;
  if (field_.characteristic == 2) return point.y[size - 1] & 1;
  const bool ternary = field_.characteristic == 3;
  // The first coefficient that is not zero decides.
  uint64_t sign = 0;
  for (int i = field_.degree - 1; i >= 0; --i) {
    const auto coefficient = std::span(point.y).subspan(i * size, size);
    uint64_t any = 0;
    for (const uint8_t byte : coefficient) any |= byte;
    sign =
        SelectWord(ZeroMask(any), sign,
                   ternary ? TernarySign(coefficient) : coefficient.back() & 1);
  }
  return sign;
}

PrefixFormat::PrefixFormat(const FieldShape& field)
    : PrefixFormat(field, 1 + field.bytes()) {}

PrefixFormat::PrefixFormat(const FieldShape& field, size_t compressed_bytes)
    : PointFormat(field, {{Encoding::kCompressed, compressed_bytes},
                          {Encoding::kUncompressed, 1 + 2 * field.bytes()}}) {}

Verdict PrefixFormat::Unpack(Encoding encoding, std::string_view bytes,
                             PointBytes* point) const {
  if (bytes.size() == 1 && Mask(ZeroMask(bytes[0])).Declassify()) {
    point->identity = true;
    return Verdict::kOk;
  }
  if (bytes.size() != SizeOf(encoding)) return Verdict::kWrongLength;
  const size_t size = field().bytes();
  const uint8_t prefix = bytes[0];
  std::ranges::copy(bytes.substr(1, size), point->x.begin());
  point->compressed = encoding == Encoding::kCompressed;
  uint8_t wrong_bits = 0;
  if (point->compressed) {
    point->sign = prefix & 1;
    wrong_bits = (prefix & ~1) ^ kCompressedPrefix;
  } else {
    std::ranges::copy(bytes.substr(1 + size), point->y.begin());
    wrong_bits = prefix ^ kUncompressedPrefix;
  }
  const Mask well_formed(ZeroMask(wrong_bits));
  return well_formed.Declassify() ? Verdict::kOk : Verdict::kMalformed;
}

std::string PrefixFormat::Pack(Encoding encoding,
                               const PointBytes& point) const {
  if (point.identity) return std::string(1, '\0');
  const size_t size = field().bytes();
  std::string bytes(SizeOf(encoding), 0);
  std::copy_n(point.x.begin(), size, bytes.begin() + 1);
  if (encoding == Encoding::kUncompressed) {
    bytes[0] = kUncompressedPrefix;
    std::copy_n(point.y.begin(), size, bytes.begin() + 1 + size);
  } else {
    bytes[0] = static_cast<char>(kCompressedPrefix + Sign(point));
  }
  return bytes;
}

}  // namespace pairingd::core
