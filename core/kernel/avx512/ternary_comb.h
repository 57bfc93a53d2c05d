// Bit planes of up to 510 trits in AVX-512 registers, multiplied by a comb
// that looks its table up by permutations, so that no address depends on an
// operand.
//
// Include this between PAIRINGD_BEGIN_AVX512 and PAIRINGD_END_AVX512.

#ifndef PAIRINGD_CORE_KERNEL_AVX512_TERNARY_COMB_H_
#define PAIRINGD_CORE_KERNEL_AVX512_TERNARY_COMB_H_

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/algebra/ternary_planes.h"

namespace pairingd::core {

// The comb reads three trits at a time. Up to its sign, such a digit is one of
// the 14 polynomials that stand for 0 to 13 in balanced ternary.
struct Avx512CombDigits {
  consteval Avx512CombDigits() {
    for (int bits = 0; bits < 64; ++bits) {
      int value = 0;
      for (int i = 2; i >= 0; --i) {
        value =
            3 * value + ((bits >> i) & 1) * ((bits >> (3 + i)) & 1 ? -1 : 1);
      }
      recode[bits] = value < 0 ? 16 - value : value;
      for (int i = 0; i < 3 && value >= 0; ++i) {
        nonzero[i][value] = -((bits >> i) & 1);
        sign[i][value] = -((bits >> (3 + i)) & 1);
      }
    }
  }

  // From three nonzero bits and three sign bits to the digit's magnitude, plus
  // 16 if it is negative.
  alignas(64) std::array<uint8_t, 64> recode{};
  // Trit i of each magnitude, repeated through a word.
  alignas(64) std::array<std::array<int32_t, 16>, 3> nonzero{};
  alignas(64) std::array<std::array<int32_t, 16>, 3> sign{};
};
inline constexpr Avx512CombDigits kAvx512CombDigits;

// The three shuffles that spread a plane, giving bits `first` and up.
struct Avx512SpreadPlan {
  consteval explicit Avx512SpreadPlan(int first) {
    for (int i = 0; i < 64; ++i) {
      const int word_start = (first + 64 * (i / 8) + 2) / 3 / 8;
      const int source = (first + 8 * i + 2) / 3;
      bytes[i] = std::min(word_start + i % 8, 63);
      shifts[i] = source - 8 * word_start;
      phases[i] = 8 * (3 * source - first - 8 * i);
      spread[i] = ((i & 1) | (i & 2) << 2 | (i & 4) << 4) << (i / 8);
    }
  }

  alignas(64) std::array<uint8_t, 64> bytes{};   // Those that each word needs.
  alignas(64) std::array<uint8_t, 64> shifts{};  // To each byte's three bits.
  alignas(64) std::array<uint8_t, 64> phases{};  // Where the first one goes.
  alignas(64) std::array<uint8_t, 64> spread{};  // From phase and bits.
};

// A Plane, as ternary_planes.h defines it, for polynomials of `kM` trits.
template <int kM>
class Avx512Plane {
 public:
  // A polynomial times a digit must fit a register.
  static_assert(kM + 2 <= 512);

  Avx512Plane() = default;

  template <typename Function>
  static Avx512Plane Bitwise(Function /*f*/, Avx512Plane a, Avx512Plane b,
                             Avx512Plane c) {
    constexpr int kTruthTable = Function()(0xf0, 0xcc, 0xaa) & 0xff;
    return Avx512Plane(
        _mm512_ternarylogic_epi32(a.bits_, b.bits_, c.bits_, kTruthTable));
  }

  template <int kShift>
  Avx512Plane Up() const {
    return Window<512 - kShift>(Avx512Plane(), *this);
  }
  template <int kShift>
  Avx512Plane Down() const {
    return Window<kShift>(*this, Avx512Plane());
  }

  Avx512Plane Truncate() const {
    return Avx512Plane(bits_ &
                       Broadcast(~uint64_t{0}).template Down<512 - kM>().bits_);
  }

  template <int kFirst>
  Avx512Plane Spread() const {
    static constexpr Avx512SpreadPlan kPlan(kFirst);
    const __m512i triples = _mm512_multishift_epi64_epi8(
        Vector(kPlan.shifts),
        _mm512_permutexvar_epi8(Vector(kPlan.bytes), bits_));
    return Avx512Plane(_mm512_permutexvar_epi8(
        (triples & _mm512_set1_epi8(7)) | Vector(kPlan.phases),
        Vector(kPlan.spread)));
  }

  static Avx512Plane Broadcast(uint64_t word) {
    return Avx512Plane(_mm512_set1_epi64(static_cast<int64_t>(word)));
  }
  static Avx512Plane Load(const uint64_t* words) {
    return Avx512Plane(_mm512_maskz_loadu_epi64(kWordMask, words));
  }
  void Store(uint64_t* words) const {
    _mm512_mask_storeu_epi64(words, kWordMask, bits_);
  }

  // Each 32-bit lane multiplies `b` by its own word of `a`, and a pass of the
  // loop gives one word of all sixteen results. Horner's rule sums them.
  [[gnu::always_inline]] static TritProduct<Avx512Plane> Multiply(
      const Trits<Avx512Plane>& a, const Trits<Avx512Plane>& b) {
    const Digits digits = Recode(a);
    const Shifts shifts = {ToWords(b), ToWords(b.template Up<1>()),
                           ToWords(b.template Up<2>())};
    // The words of the multiples, between two of zeros.
    std::array<Polynomial, kMultipleWords + 2> table;
    table.front() = table.back() = {};
    for (int word = 0; word < kMultipleWords; ++word) {
      table[word + 1] = Multiples(shifts, word);
    }
    std::array<Polynomial, kGroups> sums{};
    Polynomial low{};
    Polynomial high{};
#pragma clang loop unroll(disable)
    for (int word = 0; word <= kMultipleWords; ++word) {
      low = Window<32>(low, high);
      high = high.template Down<32>() +
             Column(digits, table[word], table[word + 1], sums);
    }
    constexpr int kStart = 512 - 32 * kMultipleWords;
    return {Window<kStart>(low, high), Window<kStart + kM>(low, high)};
  }

 private:
  using Polynomial = Trits<Avx512Plane>;

  static constexpr __mmask8 kWordMask = (1 << ((kM + 63) / 64)) - 1;
  static constexpr int kDigits = 11;  // In a 32-bit word.
  // Digit i is worth t^3i. That shift is made in two steps, so that few are
  // needed: the table's serves every group of digits, and a group's sum is then
  // shifted as one.
  static constexpr int kGroupDigits = 3;
  static constexpr int kGroups = (kDigits + kGroupDigits - 1) / kGroupDigits;
  static constexpr int kMultipleWords = (kM + 2 + 31) / 32;

  struct Digit {
    __m512i index;
  };
  using Digits = std::array<Digit, kDigits>;

  struct Words {
    alignas(64) std::array<int32_t, 16> nonzero;
    alignas(64) std::array<int32_t, 16> sign;
  };
  using Shifts = std::array<Words, 3>;  // b, b t and b t^2.

  explicit Avx512Plane(__m512i bits) : bits_(bits) {}

  template <typename Array>
  static __m512i Vector(const Array& array) {
    return _mm512_load_si512(array.data());
  }

  // The 512 bits from `kFirst` up, of `low` followed by `high`.
  template <int kFirst>
  static Avx512Plane Window(Avx512Plane low, Avx512Plane high) {
    if constexpr (kFirst == 512) {
      return high;
    } else if constexpr (kFirst % 32 == 0) {
      return Avx512Plane(
          _mm512_alignr_epi32(high.bits_, low.bits_, kFirst / 32));
    } else {
      constexpr int kAligned = kFirst - kFirst % 32;
      return Avx512Plane(_mm512_shrdi_epi32(
          Window<kAligned>(low, high).bits_,
          Window<kAligned + 32>(low, high).bits_, kFirst % 32));
    }
  }
  template <int kFirst>
  static Polynomial Window(const Polynomial& low, const Polynomial& high) {
    return {Window<kFirst>(low.nonzero, high.nonzero),
            Window<kFirst>(low.sign, high.sign)};
  }

  static Words ToWords(const Polynomial& a) {
    Words words;
    _mm512_store_si512(words.nonzero.data(), a.nonzero.bits_);
    _mm512_store_si512(words.sign.data(), a.sign.bits_);
    return words;
  }

  static Digits Recode(const Polynomial& a) {
    const __m512i seven = _mm512_set1_epi32(7);
    const __m512i signs = _mm512_rol_epi32(a.sign.bits_, 3);
    Digits digits;
#pragma clang loop unroll(full)
    for (int i = 0; i < kDigits; ++i) {
      const __m512i bits =
          (_mm512_srli_epi32(a.nonzero.bits_, 3 * i) & seven) |
          (_mm512_rorv_epi32(signs, _mm512_set1_epi32(3 * i)) & ~seven);
      digits[i] = {
          _mm512_permutexvar_epi8(bits, Vector(kAvx512CombDigits.recode))};
    }
    return digits;
  }

  // Lane d gets one word of b times the digit of magnitude d.
  [[gnu::always_inline]] static Polynomial Multiples(const Shifts& shifts,
                                                     int word) {
    const auto term = [&](int i) {
      const Polynomial trit = {
          Avx512Plane(Vector(kAvx512CombDigits.nonzero[i])),
          Avx512Plane(Vector(kAvx512CombDigits.sign[i]))};
      return trit.Scale(
          {Avx512Plane(_mm512_set1_epi32(shifts[i].nonzero[word])),
           Avx512Plane(_mm512_set1_epi32(shifts[i].sign[word]))});
    };
    return term(0) + term(1) + term(2);
  }

  // In each lane, a word of some polynomial times t^kShift, from that word and
  // the one below it.
  template <int kShift>
  static Polynomial ShiftWords(const Polynomial& below,
                               const Polynomial& word) {
    const auto shift = [](Avx512Plane low, Avx512Plane high) {
      return Avx512Plane(_mm512_shldi_epi32(high.bits_, low.bits_, kShift));
    };
    return {shift(below.nonzero, word.nonzero), shift(below.sign, word.sign)};
  }

  // One word of b times the digits from `kDigit` to the end of their group.
  // `table` holds that word of the multiples, and `below` the word before.
  template <int kDigit>
  [[gnu::always_inline]] static Polynomial GroupSum(const Digits& digits,
                                                    const Polynomial& below,
                                                    const Polynomial& table) {
    const Polynomial row =
        ShiftWords<3 * (kDigit % kGroupDigits)>(below, table);
    const __m512i index = digits[kDigit].index;
    const Polynomial term = {
        Avx512Plane(_mm512_permutexvar_epi32(index, row.nonzero.bits_)),
        Avx512Plane(
            _mm512_permutex2var_epi32(row.sign.bits_, index, ~row.sign.bits_))};
    if constexpr (kDigit + 1 == kDigits || (kDigit + 1) % kGroupDigits == 0) {
      return term;
    } else {
      return term + GroupSum<kDigit + 1>(digits, below, table);
    }
  }

  // What groups `kFirst` to `kLast` of each lane add to one word of its result.
  // `sums` carries each GroupSum from one word to the next.
  template <int kFirst = 0, int kLast = kGroups - 1>
  [[gnu::always_inline]] static Polynomial Column(
      const Digits& digits, const Polynomial& below, const Polynomial& table,
      std::array<Polynomial, kGroups>& sums) {
    if constexpr (kFirst < kLast) {
      constexpr int kMiddle = (kFirst + kLast) / 2;
      return Column<kFirst, kMiddle>(digits, below, table, sums) +
             Column<kMiddle + 1, kLast>(digits, below, table, sums);
    } else {
      const Polynomial previous = sums[kFirst];
      sums[kFirst] = GroupSum<kFirst * kGroupDigits>(digits, below, table);
      return ShiftWords<3 * kFirst * kGroupDigits>(previous, sums[kFirst]);
    }
  }

  __m512i bits_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX512_TERNARY_COMB_H_
