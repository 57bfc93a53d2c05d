#include "core/curve/format/standard_formats.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/encoding.h"
#include "core/base/mask.h"
#include "core/base/words.h"
#include "core/curve/format/point_format.h"

namespace pairingd::core {

namespace {

// ZCash's and gnark-crypto's flags are in a string's first byte, and arkworks's
// in its last.
constexpr int kCompressedShift = 7;
constexpr int kInfinityShift = 6;
constexpr int kSignShift = 5;
constexpr uint8_t kFlags = 0xe0;
constexpr int kGnarkFiniteShift = 7;
constexpr int kGnarkSignShift = 6;
constexpr uint8_t kGnarkFlags = 0xc0;
constexpr int kArkworksSignShift = 7;
constexpr uint8_t kArkworksFlags = 0xc0;
constexpr size_t kEip2537Padding = 16;

bool IsArkworks(Encoding encoding) {
  return encoding == Encoding::kArkworksCompressed ||
         encoding == Encoding::kArkworksUncompressed;
}

bool IsCompressed(Encoding encoding) {
  return encoding == Encoding::kCompressed ||
         encoding == Encoding::kArkworksCompressed;
}

// Where the coefficients of x, and then of y if there is room, lie in a string.
// EIP-2537 pads them and puts the lowest first. So does arkworks, with no
// padding and little-endian. The rest put the highest first.
class Layout {
 public:
  Layout(const FieldShape& field, Encoding encoding)
      : degree_(field.degree),
        size_(field.coefficient_bytes),
        padding_(encoding == Encoding::kEip2537 ? kEip2537Padding : 0),
        count_(IsCompressed(encoding) ? degree_ : 2 * degree_),
        little_endian_(IsArkworks(encoding)) {}

  size_t bytes() const { return count_ * (padding_ + size_); }

  // Returns whether the padding is zero.
  Mask Read(std::string_view bytes, PointBytes* point) const {
    uint8_t padding = 0;
    for (int i = 0; i < count_; ++i, bytes.remove_prefix(padding_ + size_)) {
      for (const char byte : bytes.substr(0, padding_)) padding |= byte;
      Copy(bytes.data() + padding_, Coefficient(*point, i));
    }
    return Mask(ZeroMask(padding));
  }

  // All zeros for the identity.
  std::string Write(const PointBytes& point) const {
    std::string out(bytes(), 0);
    for (int i = 0; i < count_ && !point.identity; ++i) {
      Copy(Coefficient(point, i),
           out.data() + i * (padding_ + size_) + padding_);
    }
    return out;
  }

 private:
  template <typename From, typename To>
  void Copy(const From* from, To* to) const {
    std::copy_n(from, size_, to);
    if (little_endian_) std::reverse(to, to + size_);
  }

  template <typename Point>
  auto Coefficient(Point& point, int i) const -> decltype(point.x.data()) {
    const int power = padding_ != 0 || little_endian_
                          ? i % degree_
                          : degree_ - 1 - i % degree_;
    return (i < degree_ ? point.x : point.y).data() + power * size_;
  }

  int degree_;
  size_t size_;
  size_t padding_;
  int count_;
  bool little_endian_;
};

std::vector<EncodingSize> Sized(const FieldShape& field,
                                const std::vector<Encoding>& encodings) {
  std::vector<EncodingSize> sizes;
  sizes.reserve(encodings.size());
  for (const Encoding encoding : encodings) {
    sizes.push_back({encoding, Layout(field, encoding).bytes()});
  }
  return sizes;
}

Mask HasZeroCoordinates(const PointBytes& point) {
  uint8_t any = 0;
  for (size_t i = 0; i < PointBytes::kMaxBytes; ++i) {
    any |= point.x[i] | point.y[i];
  }
  return Mask(ZeroMask(any));
}

// What a string's flags say of the point. Which rule it breaks stays secret.
struct Flags {
  Mask infinity, malformed;
};

// Each of these three takes the flags off a coordinate that has been read.

// Only a finite, compressed point has a sign.
Flags TakeZcashFlags(const FieldShape& field, PointBytes* point) {
  uint8_t& top = point->x[field.bytes() - field.coefficient_bytes];
  const Mask compressed(top >> kCompressedShift);
  const Mask infinity(top >> kInfinityShift);
  point->sign = (top >> kSignShift) & 1;
  top &= ~kFlags;
  return {infinity, (compressed ^ Mask(point->compressed)) |
                        (Mask(point->sign) & (infinity | ~compressed))};
}

// A finite point has the bit 1 and then its sign, and the identity has 01. 00
// would start an uncompressed point.
Flags TakeGnarkFlags(const FieldShape& field, PointBytes* point) {
  uint8_t& top = point->x[field.bytes() - field.coefficient_bytes];
  const Mask infinity = ~Mask(top >> kGnarkFiniteShift);
  point->sign = (top >> kGnarkSignShift) & 1;
  top &= ~kGnarkFlags;
  return {infinity, infinity & ~Mask(point->sign)};
}

// Every finite point has a sign. arkworks ignores it beside a y, but then a
// point would have two forms.
Flags TakeArkworksFlags(const PointFormat& format, PointBytes* point) {
  const FieldShape& field = format.field();
  auto& last = point->compressed ? point->x : point->y;
  uint8_t& top = last[field.bytes() - field.coefficient_bytes];
  const Mask infinity(top >> kInfinityShift);
  point->sign = top >> kArkworksSignShift;
  top &= ~kArkworksFlags;
  return {infinity, point->compressed
                        ? Mask(point->sign) & infinity
                        : Mask(point->sign ^ format.Sign(*point))};
}

// Reverses the order of the coefficients of a coordinate in F_p or F_p^2.
template <typename Byte>
void SwapCoefficients(const FieldShape& field, Byte* coordinate) {
  if (field.degree == 1) return;
  Byte* const second = coordinate + field.coefficient_bytes;
  std::swap_ranges(coordinate, second, second);
}

}  // namespace

UnprefixedFormat::UnprefixedFormat(const FieldShape& field, Native native,
                                   const std::vector<Encoding>& encodings)
    : PointFormat(field, Sized(field, encodings)),
      native_(native),
      half_(field.characteristic >> 1) {}

UnprefixedFormat::Flagging UnprefixedFormat::FlaggingOf(
    Encoding encoding) const {
  if (IsArkworks(encoding)) return Flagging::kArkworks;
  if (encoding == Encoding::kEip2537) return Flagging::kNone;
  if (native_ == Native::kZcash) return Flagging::kZcash;
  return IsCompressed(encoding) ? Flagging::kGnark : Flagging::kNone;
}

Verdict UnprefixedFormat::Unpack(Encoding encoding, std::string_view bytes,
                                 PointBytes* point) const {
  const Layout layout(field(), encoding);
  if (bytes.size() != layout.bytes()) return Verdict::kWrongLength;
  const Mask padded = layout.Read(bytes, point);
  point->compressed = IsCompressed(encoding);
  const Flags flags = [&]() -> Flags {
    switch (FlaggingOf(encoding)) {
      case Flagging::kNone:  // (0, 0) is the identity.
        return {HasZeroCoordinates(*point), ~padded};
      case Flagging::kZcash:
        return TakeZcashFlags(field(), point);
      case Flagging::kGnark:
        return TakeGnarkFlags(field(), point);
      case Flagging::kArkworks:
        return TakeArkworksFlags(*this, point);
    }
  }();
  // The identity has no coordinates.
  const Mask malformed =
      flags.malformed | (flags.infinity & ~HasZeroCoordinates(*point));
  if (malformed.Declassify()) return Verdict::kMalformed;
  point->identity = flags.infinity.Declassify();
  return Verdict::kOk;
}

std::string UnprefixedFormat::Pack(Encoding encoding,
                                   const PointBytes& point) const {
  std::string bytes = Layout(field(), encoding).Write(point);
  const Flagging flagging = FlaggingOf(encoding);
  if (flagging == Flagging::kNone) return bytes;
  uint8_t flags = point.identity << kInfinityShift;
  if (flagging == Flagging::kArkworks) {
    if (!point.identity) flags |= Sign(point) << kArkworksSignShift;
  } else if (flagging == Flagging::kGnark) {
    if (!point.identity) {
      flags = 1 << kGnarkFiniteShift | Sign(point) << kGnarkSignShift;
    }
  } else if (IsCompressed(encoding)) {
    flags |= 1 << kCompressedShift;
    if (!point.identity) flags |= Sign(point) << kSignShift;
  }
  char& flagged = IsArkworks(encoding) ? bytes.back() : bytes.front();
  flagged = static_cast<char>(flagged | flags);
  return bytes;
}

uint8_t UnprefixedFormat::Sign(const PointBytes& point) const {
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

ZcashFormat::ZcashFormat(const FieldShape& field)
    : UnprefixedFormat(field, Native::kZcash,
                       {Encoding::kCompressed, Encoding::kUncompressed,
                        Encoding::kEip2537}) {}

ZcashAndArkworksFormat::ZcashAndArkworksFormat(const FieldShape& field)
    : UnprefixedFormat(
          field, Native::kZcash,
          {Encoding::kCompressed, Encoding::kUncompressed,
           Encoding::kArkworksCompressed, Encoding::kArkworksUncompressed}) {}

Bn254Format::Bn254Format(const FieldShape& field)
    : UnprefixedFormat(
          field, Native::kEthereum,
          {Encoding::kUncompressed, Encoding::kCompressed,
           Encoding::kArkworksCompressed, Encoding::kArkworksUncompressed}) {}

Verdict Sm9Format::Unpack(Encoding encoding, std::string_view bytes,
                          PointBytes* point) const {
  const Verdict verdict = PrefixFormat::Unpack(encoding, bytes, point);
  SwapCoefficients(field(), point->x.data());
  SwapCoefficients(field(), point->y.data());
  return verdict;
}

std::string Sm9Format::Pack(Encoding encoding, const PointBytes& point) const {
  std::string bytes = PrefixFormat::Pack(encoding, point);
  for (size_t at = 1; at < bytes.size(); at += field().bytes()) {
    SwapCoefficients(field(), &bytes[at]);
  }
  return bytes;
}

}  // namespace pairingd::core
