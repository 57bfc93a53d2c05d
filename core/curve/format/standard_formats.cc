#include "core/curve/format/standard_formats.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/encoding.h"
#include "core/base/mask.h"
#include "core/base/words.h"
#include "core/curve/format/point_format.h"

namespace pairingd::core {

namespace {

constexpr int kCompressedShift = 7;
constexpr int kInfinityShift = 6;
constexpr int kSignShift = 5;
constexpr uint8_t kFlags = 0xe0;
constexpr size_t kEip2537Padding = 16;

// Where the coefficients of x, and then of y if there is room, lie in a string.
// EIP-2537 pads them and puts the lowest first; the rest put the highest first.
class Layout {
 public:
  Layout(const FieldShape& field, Encoding encoding)
      : degree_(field.degree),
        size_(field.coefficient_bytes),
        padding_(encoding == Encoding::kEip2537 ? kEip2537Padding : 0),
        count_(encoding == Encoding::kCompressed ? degree_ : 2 * degree_) {}

  size_t bytes() const { return count_ * (padding_ + size_); }

  // Returns whether the padding is zero.
  Mask Read(std::string_view bytes, PointBytes* point) const {
    uint8_t padding = 0;
    for (int i = 0; i < count_; ++i, bytes.remove_prefix(padding_ + size_)) {
      for (const char byte : bytes.substr(0, padding_)) padding |= byte;
      std::ranges::copy(bytes.substr(padding_, size_), Coefficient(*point, i));
    }
    return Mask(ZeroMask(padding));
  }

  // All zeros for the identity.
  std::string Write(const PointBytes& point) const {
    std::string out(bytes(), 0);
    for (int i = 0; i < count_ && !point.identity; ++i) {
      std::copy_n(Coefficient(point, i), size_,
                  out.data() + i * (padding_ + size_) + padding_);
    }
    return out;
  }

 private:
  template <typename Point>
  auto Coefficient(Point& point, int i) const -> decltype(point.x.data()) {
    const int power = padding_ != 0 ? i % degree_ : degree_ - 1 - i % degree_;
    return (i < degree_ ? point.x : point.y).data() + power * size_;
  }

  int degree_;
  size_t size_;
  size_t padding_;
  int count_;
};

EncodingSize Sized(const FieldShape& field, Encoding encoding) {
  return {encoding, Layout(field, encoding).bytes()};
}

Mask HasZeroCoordinates(const PointBytes& point) {
  uint8_t any = 0;
  for (size_t i = 0; i < PointBytes::kMaxBytes; ++i) {
    any |= point.x[i] | point.y[i];
  }
  return Mask(ZeroMask(any));
}

// The Ethereum forms have no flags: (0, 0) is the identity.
Verdict UnpackEthereum(const Layout& layout, std::string_view bytes,
                       PointBytes* point) {
  if (bytes.size() != layout.bytes()) return Verdict::kWrongLength;
  if (!layout.Read(bytes, point).Declassify()) return Verdict::kMalformed;
  point->identity = HasZeroCoordinates(*point).Declassify();
  return Verdict::kOk;
}

}  // namespace

ZcashFormat::ZcashFormat(const FieldShape& field)
    : PointFormat(field, {Sized(field, Encoding::kCompressed),
                          Sized(field, Encoding::kUncompressed),
                          Sized(field, Encoding::kEip2537)}),
      half_(field.characteristic >> 1) {}

Verdict ZcashFormat::Unpack(Encoding encoding, std::string_view bytes,
                            PointBytes* point) const {
  const Layout layout(field(), encoding);
  if (encoding == Encoding::kEip2537) {
    return UnpackEthereum(layout, bytes, point);
  }
  if (bytes.size() != layout.bytes()) return Verdict::kWrongLength;
  layout.Read(bytes, point);
  const uint8_t flags = bytes[0];
  point->x[field().bytes() - field().coefficient_bytes] &= ~kFlags;
  point->compressed = encoding == Encoding::kCompressed;
  point->sign = (flags >> kSignShift) & 1;
  const Mask compressed(flags >> kCompressedShift);
  const Mask infinity(flags >> kInfinityShift);
  // The identity has no coordinates, and only a finite, compressed point has a
  // sign. Which rule a string breaks stays secret.
  const Mask malformed = (compressed ^ Mask(point->compressed)) |
                         (infinity & ~HasZeroCoordinates(*point)) |
                         (Mask(point->sign) & (infinity | ~compressed));
  if (malformed.Declassify()) return Verdict::kMalformed;
  point->identity = infinity.Declassify();
  return Verdict::kOk;
}

std::string ZcashFormat::Pack(Encoding encoding,
                              const PointBytes& point) const {
  std::string bytes = Layout(field(), encoding).Write(point);
  if (encoding == Encoding::kEip2537) return bytes;
  uint8_t flags = point.identity << kInfinityShift;
  if (encoding == Encoding::kCompressed) {
    flags |= 1 << kCompressedShift;
    if (!point.identity) flags |= Sign(point) << kSignShift;
  }
  bytes[0] = static_cast<char>(bytes[0] | flags);
  return bytes;
}

uint8_t ZcashFormat::Sign(const PointBytes& point) const {
  const size_t size = field().coefficient_bytes;
  const int count = (size + 7) / 8;
  uint64_t sign = 0;
  for (int i = 0; i < field().degree; ++i) {
    uint64_t words[PointBytes::kMaxBytes / 8];
    WordsFromBytes(point.y.data() + i * size, size, count, words);
    uint64_t any = 0;
    for (int j = 0; j < count; ++j) any |= words[j];
    sign = SelectWord(ZeroMask(any), sign,
                      SubtractWords(half_.data(), words, count, words));
  }
  return sign;
}

Eip197Format::Eip197Format(const FieldShape& field)
    : PointFormat(field, {Sized(field, Encoding::kUncompressed)}) {}

Verdict Eip197Format::Unpack(Encoding encoding, std::string_view bytes,
                             PointBytes* point) const {
  return UnpackEthereum(Layout(field(), encoding), bytes, point);
}

std::string Eip197Format::Pack(Encoding encoding,
                               const PointBytes& point) const {
  return Layout(field(), encoding).Write(point);
}

}  // namespace pairingd::core
