// The framing of points on the wire: prefixes, flags, padding and signs. A
// format sees only bytes, so every kernel shares it.

#ifndef PAIRINGD_CORE_CURVE_FORMAT_POINT_FORMAT_H_
#define PAIRINGD_CORE_CURVE_FORMAT_POINT_FORMAT_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/secret.h"

namespace pairingd::core {

// The field of a curve's coordinates: `degree` coefficients in F_p, F_2^m or
// F_3^m.
struct FieldShape {
  // `m` is 1 for a prime field.
  FieldShape(const BigUint& characteristic, int m, int degree = 1);

  size_t bytes() const { return degree * coefficient_bytes; }

  BigUint characteristic;
  int m;
  int degree;
  size_t coefficient_bytes;
};

// A point between its framing and its arithmetic. Coordinates are in the
// field's own wire format, and not yet known to be canonical.
struct PointBytes {
  static constexpr size_t kMaxBytes = 192;

  ~PointBytes() { Wipe(this, sizeof(*this)); }

  std::array<uint8_t, kMaxBytes> x{};
  std::array<uint8_t, kMaxBytes> y{};
  bool identity = false;
  // If so, `sign` stands in for y.
  bool compressed = false;
  uint8_t sign = 0;
};

// Every function takes constant time, apart from the verdict and the identity.
class PointFormat {
 public:
  virtual ~PointFormat() = default;

  const FieldShape& field() const { return field_; }
  // The first is the default.
  std::span<const EncodingSize> encodings() const { return encodings_; }

  // `encoding` is one of encodings(), and `point` is newly made.
  virtual Verdict Unpack(Encoding encoding, std::string_view bytes,
                         PointBytes* point) const = 0;
  // Reads x, y and `identity`.
  virtual std::string Pack(Encoding encoding,
                           const PointBytes& point) const = 0;
  // 0 or 1, and the other for the opposite point. Unless a format says
  // otherwise, this is the sign that docs/wire-format.md gives prefixed points.
  virtual uint8_t Sign(const PointBytes& point) const;

 protected:
  PointFormat(const FieldShape& field, std::vector<EncodingSize> encodings);

  // The length of a finite point.
  size_t SizeOf(Encoding encoding) const;

 private:
  FieldShape field_;
  std::vector<EncodingSize> encodings_;
};

// 02 + sign and x; or 04, x and y; or 00 for the identity.
class PrefixFormat : public PointFormat {
 public:
  explicit PrefixFormat(const FieldShape& field);

  Verdict Unpack(Encoding encoding, std::string_view bytes,
                 PointBytes* point) const override;
  std::string Pack(Encoding encoding, const PointBytes& point) const override;

 protected:
  // For a format that compresses in its own way.
  PrefixFormat(const FieldShape& field, size_t compressed_bytes);
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_FORMAT_POINT_FORMAT_H_
