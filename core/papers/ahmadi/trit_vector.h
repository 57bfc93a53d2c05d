// Trits as Ahmadi, Hankerson and Menezes keep them (section 2): each is the
// difference of two bits, which are never both set.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_TRIT_VECTOR_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_TRIT_VECTOR_H_

#include <array>
#include <bit>
#include <cstdint>

namespace pairingd::core::ahm {

// 64 trits. Arithmetic acts on each position alone.
struct TritWord {
  // `trit`, which is -1, 0 or 1, in every position.
  static TritWord Broadcast(int trit) {
    const uint64_t negative = static_cast<int64_t>(trit) >> 1;
    return {-static_cast<uint64_t>(trit & 1) & ~negative, negative};
  }

  bool operator==(const TritWord&) const = default;

  // Harrison, Page and Smart's seven operations.
  TritWord operator+(TritWord b) const {
    const uint64_t t = (plus | b.minus) ^ (minus | b.plus);
    return {(minus | b.minus) ^ t, (plus | b.plus) ^ t};
  }
  TritWord operator-() const { return {minus, plus}; }
  TritWord operator-(TritWord b) const { return *this + -b; }
  TritWord operator*(TritWord b) const {
    return {(plus & b.plus) | (minus & b.minus),
            (plus & b.minus) | (minus & b.plus)};
  }
  TritWord& operator+=(TritWord b) { return *this = *this + b; }

  TritWord operator<<(int n) const { return {plus << n, minus << n}; }
  TritWord operator>>(int n) const { return {plus >> n, minus >> n}; }
  TritWord operator&(uint64_t mask) const {
    return {plus & mask, minus & mask};
  }
  // The sum, if no position is non-zero in both.
  TritWord operator|(TritWord b) const {
    return {plus | b.plus, minus | b.minus};
  }
  TritWord& operator|=(TritWord b) { return *this = *this | b; }

  uint64_t NonZero() const { return plus | minus; }

  uint64_t plus;
  uint64_t minus;
};

constexpr int WordsFor(int trits) { return (trits + 63) / 64; }

// A polynomial or a vector of coordinates, lowest first. It is zero when
// value-initialised.
template <int kWords>
struct TritVector {
  // The vector whose word i is `word_at(i)`.
  template <typename Function>
  [[gnu::always_inline]] static TritVector Generate(Function word_at) {
    TritVector result;
#pragma unroll
    for (int i = 0; i < kWords; ++i) result.word[i] = word_at(i);
    return result;
  }

  // `coefficient` t^`exponent`.
  static TritVector Term(int coefficient, int exponent) {
    TritVector term = {};
    term.word[exponent / 64] =
        TritWord::Broadcast(coefficient) & uint64_t{1} << (exponent % 64);
    return term;
  }

  // From and to the planes of core/algebra/ternary_codec.h.
  static TritVector Load(const uint64_t* planes) {
    return Generate([planes](int i) {
      return TritWord{planes[i] ^ planes[kWords + i], planes[kWords + i]};
    });
  }
  void Store(uint64_t* planes) const {
    for (int i = 0; i < kWords; ++i) {
      planes[i] = word[i].NonZero();
      planes[kWords + i] = word[i].minus;
    }
  }

  bool operator==(const TritVector&) const = default;

  TritVector operator+(const TritVector& b) const {
    return Generate([&](int i) { return word[i] + b.word[i]; });
  }
  TritVector operator-(const TritVector& b) const {
    return Generate([&](int i) { return word[i] - b.word[i]; });
  }
  TritVector operator-() const {
    return Generate([&](int i) { return -word[i]; });
  }
  TritVector Scale(int trit) const {
    const TritWord factor = TritWord::Broadcast(trit);
    return Generate([&](int i) { return word[i] * factor; });
  }

  // -1, 0 or 1.
  int operator[](unsigned i) const {
    const TritWord trit = word[i / 64] >> (i % 64) & 1;
    return static_cast<int>(trit.plus - trit.minus);
  }

  // The 64 trits from `first` up. There are zeros beyond both ends.
  [[gnu::always_inline]] TritWord Window(int first) const {
    const auto at = [this](int i) {
      return 0 <= i && i < kWords ? word[i] : TritWord{};
    };
    const int shift = first & 63;
    return at(first >> 6) >> shift | at((first >> 6) + 1) << 1 << (63 - shift);
  }

  // `kCount` trits from `first` up.
  template <int kCount>
  [[gnu::always_inline]] TritVector<WordsFor(kCount)> Slice(int first) const {
    auto slice = TritVector<WordsFor(kCount)>::Generate(
        [&](int i) { return Window(first + 64 * i); });
    slice.word.back() = slice.word.back() & ~uint64_t{0} >> (-kCount & 63);
    return slice;
  }

  // Adds `terms` times t^`shift`, and drops what lies beyond the last word.
  [[gnu::always_inline]] void AddShifted(TritWord terms, unsigned shift) {
    const unsigned i = shift / 64;
    if (i < kWords) word[i] += terms << (shift % 64);
    if (i + 1 < kWords && shift % 64 != 0) {
      word[i + 1] += terms >> (64 - shift % 64);
    }
  }

  // The degree, given that it is at most `bound`. That of zero is -1.
  int DegreeVartime(int bound = 64 * kWords - 1) const {
    int i = bound / 64;
    while (i > 0 && word[i].NonZero() == 0) --i;
    return 64 * i + std::bit_width(word[i].NonZero()) - 1;
  }

  std::array<TritWord, kWords> word;
};

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_TRIT_VECTOR_H_
