// F_3^m in plain C++: bit planes of 64-bit words.

#ifndef PAIRINGD_CORE_KERNEL_PORTABLE_TERNARY_FIELD_H_
#define PAIRINGD_CORE_KERNEL_PORTABLE_TERNARY_FIELD_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/algebra/ternary_field.h"
#include "core/algebra/ternary_planes.h"

namespace pairingd::core {

inline constexpr int kMaxPortableTrits = 512;

template <typename Word>
struct TritPointers {
  Word* nonzero;
  Word* sign;
};

// Multiplies polynomials of `m` trits. The planes of `product` are twice as
// many words long as those of the factors.
void MultiplyTrits(TritPointers<const uint64_t> a,
                   TritPointers<const uint64_t> b, int m,
                   TritPointers<uint64_t> product);

// A Plane, as ternary_planes.h defines it, for polynomials of `kM` trits.
template <int kM>
struct PortablePlane {
  static constexpr int kWords = (kM + 63) / 64;

  template <typename Function>
  static PortablePlane Bitwise(Function f, const PortablePlane& a,
                               const PortablePlane& b, const PortablePlane& c) {
    return Generate([&](int i) { return f(a.word[i], b.word[i], c.word[i]); });
  }

  template <int kShift>
  PortablePlane Up() const {
    return Generate([this](int i) { return Window(64 * i - kShift); });
  }
  template <int kShift>
  PortablePlane Down() const {
    return Generate([this](int i) { return Window(64 * i + kShift); });
  }

  PortablePlane Truncate() const {
    PortablePlane low = *this;
    low.word.back() &= ~uint64_t{0} >> (64 * kWords - kM);
    return low;
  }

  template <int kFirst>
  PortablePlane Spread() const {
    return Generate([this](int i) {
      const int source = (kFirst + 64 * i + 2) / 3;
      return SpreadWord(Window(source)) << (3 * source - kFirst - 64 * i);
    });
  }

  static PortablePlane Broadcast(uint64_t value) {
    return Generate([value](int /*i*/) { return value; });
  }
  static PortablePlane Load(const uint64_t* words) {
    return Generate([words](int i) { return words[i]; });
  }
  void Store(uint64_t* words) const { std::ranges::copy(word, words); }

  static TritProduct<PortablePlane> Multiply(const Trits<PortablePlane>& a,
                                             const Trits<PortablePlane>& b) {
    static_assert(kM <= kMaxPortableTrits);
    Trits<PortablePlane<128 * kWords>> product;
    MultiplyTrits({a.nonzero.word.data(), a.sign.word.data()},
                  {b.nonzero.word.data(), b.sign.word.data()}, kM,
                  {product.nonzero.word.data(), product.sign.word.data()});
    const auto from = [&](int first) -> Trits<PortablePlane> {
      return {
          Generate(
              [&](int i) { return product.nonzero.Window(first + 64 * i); }),
          Generate([&](int i) { return product.sign.Window(first + 64 * i); })};
    };
    return {from(0), from(kM)};
  }

  template <typename Function>
  [[gnu::always_inline]] static PortablePlane Generate(Function word_at) {
    PortablePlane plane;
#pragma GCC unroll 16
    for (int i = 0; i < kWords; ++i) plane.word[i] = word_at(i);
    return plane;
  }

  // The 64 bits from `first` up. There are zeros beyond both ends.
  [[gnu::always_inline]] uint64_t Window(int first) const {
    const auto at = [this](int i) {
      return 0 <= i && i < kWords ? word[i] : 0;
    };
    const int shift = first & 63;
    const uint64_t low = at(first >> 6) >> shift;
    return shift == 0 ? low : low | at((first >> 6) + 1) << (64 - shift);
  }

  std::array<uint64_t, kWords> word;

 private:
  // Moves bit i to 3i, for i up to 21.
  static uint64_t SpreadWord(uint64_t bits) {
    bits &= 0x3fffff;
    bits = (bits | bits << 32) & 0x003f00000000ffff;
    bits = (bits | bits << 16) & 0x003f0000ff0000ff;
    bits = (bits | bits << 8) & 0x300f00f00f00f00f;
    bits = (bits | bits << 4) & 0x30c30c30c30c30c3;
    return (bits | bits << 2) & 0x9249249249249249;
  }
};

template <typename Modulus>
using PortableTernaryField =
    TernaryField<TernaryPlanes<Modulus, PortablePlane<Modulus::kDegree>>>;

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_PORTABLE_TERNARY_FIELD_H_
