// F_p in plain C++, one element at a time, for any odd prime of at most 1536
// bits. An element is the least Montgomery residue, with R = 2^(64 kWords).

#ifndef PAIRINGD_CORE_KERNEL_PORTABLE_PRIME_FIELD_H_
#define PAIRINGD_CORE_KERNEL_PORTABLE_PRIME_FIELD_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/algebra/field.h"
#include "core/algebra/montgomery.h"
#include "core/base/big_uint.h"
#include "core/base/lanes.h"
#include "core/base/mask.h"
#include "core/base/words.h"

namespace pairingd::core {

template <const BigUint& kPrime>
class PortablePrimeField : public EagerReduction<PortablePrimeField<kPrime>> {
  using Self = PortablePrimeField;

 public:
  static constexpr const BigUint& kModulus = kPrime;
  static constexpr int kLanes = 1;
  static constexpr int kCharacteristic = kLargeCharacteristic;
  static constexpr int kBytes = kPrime.ByteLength();
  static constexpr int kWords = kPrime.WordLength();
  static constexpr int kMontgomeryBits = 64 * kWords;

  PortablePrimeField() = default;

  static Self Zero() { return Self(Words{}); }
  static Self One() { return Self(kOne); }

  [[gnu::noinline]] Self operator+(const Self& b) const {
    Words sum;
    const uint64_t carry = AddWords(data(), b.data(), kWords, sum.data());
    return Least(sum, carry);
  }
  [[gnu::noinline]] Self operator-(const Self& b) const {
    Words difference;
    Words correction;
    const uint64_t negative =
        WordMask(SubtractWords(data(), b.data(), kWords, difference.data()));
    for (int i = 0; i < kWords; ++i) correction[i] = kP[i] & negative;
    AddWords(difference.data(), correction.data(), kWords, difference.data());
    return Self(difference);
  }
  Self operator-() const { return Zero() - *this; }

  [[gnu::noinline]] Self operator*(const Self& b) const {
    return ProductScan([&](int k, Column& column) {
#pragma unroll kInnerUnroll
      for (int i = FirstIn(k); i <= k - FirstIn(k); ++i) {
        column.Add(Uint128{words_[i]} * b.words_[k - i]);
      }
    });
  }

  [[gnu::noinline]] Self Square() const {
    return ProductScan([&](int k, Column& column) {
      Column half;
#pragma unroll kInnerUnroll
      for (int i = FirstIn(k); 2 * i < k; ++i) {
        half.Add(Uint128{words_[i]} * words_[k - i]);
      }
      column.Add(half.sum, 2 * half.overflow);
      column.Add(half.sum);
      if (k % 2 == 0) column.Add(Uint128{words_[k / 2]} * words_[k / 2]);
    });
  }

  [[gnu::noinline]] Self Inverse() const {
    return Montgomery<Self>::Inverse(*this);
  }

  Mask IsZero() const {
    uint64_t any = 0;
    for (const uint64_t word : words_) any |= word;
    return Mask(ZeroMask(any));
  }
  static Self Select(Mask mask, const Self& a, const Self& b) {
    Self result;
    SelectWords(mask.Word(), a.data(), b.data(), kWords, result.words_.data());
    return result;
  }

  [[gnu::noinline]] static Mask FromBytes(
      const LanePointers<const uint8_t, 1>& in, Self* out) {
    return Montgomery<Self>::FromBytes(in, out);
  }
  [[gnu::noinline]] void ToBytes(const LanePointers<uint8_t, 1>& out) const {
    Montgomery<Self>::ToBytes(*this, out);
  }

  static Self Load(const LanePointers<const uint64_t, 1>& in) {
    Self result;
    std::copy_n(in[0], kWords, result.words_.data());
    return result;
  }
  void Store(const LanePointers<uint64_t, 1>& out) const {
    std::copy_n(data(), kWords, out[0]);
  }

 private:
  using Words = std::array<uint64_t, kWords>;

  // A sum of products of words, in 192 bits.
  struct Column {
    void Add(Uint128 term, uint64_t term_overflow = 0) {
      overflow += term_overflow + __builtin_add_overflow(sum, term, &sum);
    }
    uint64_t low() const { return static_cast<uint64_t>(sum); }
    // Removes the lowest word, which leaves the carry to the next column.
    uint64_t Shift() {
      const uint64_t word = low();
      sum = Uint128{overflow} << 64 | sum >> 64;
      overflow = 0;
      return word;
    }

    Uint128 sum = 0;
    uint64_t overflow = 0;
  };

  static constexpr Words kP = kPrime.ToLimbs<kWords>();
  static constexpr Words kOne =
      ((BigUint(1) << kMontgomeryBits) % kPrime).ToLimbs<kWords>();
  static constexpr uint64_t kMontgomery = NegatedInverse(kP[0]);

  // Short products are straight-line code; long ones stay loops.
  static constexpr int kOuterUnroll = kWords <= 8 ? kWords : 1;
  static constexpr int kInnerUnroll = kWords <= 8 ? kWords : 4;

  explicit PortablePrimeField(const Words& words) : words_(words) {}

  const uint64_t* data() const { return words_.data(); }

  // The least i for which words i and k - i both exist.
  static constexpr int FirstIn(int k) { return std::max(k - kWords + 1, 0); }

  // The least residue of words + carry R, which is below 2 p.
  [[gnu::always_inline]] static Self Least(const Words& words, uint64_t carry) {
    Self less;
    const uint64_t borrow =
        SubtractWords(words.data(), kP.data(), kWords, less.words_.data());
    return Select(Mask(borrow & ~carry), Self(words), less);
  }

  // A product over R, column by column: the "finely integrated product
  // scanning" of Koc, Acar and Kaliski (1996). `add_terms(k, column)` adds the
  // product's terms of weight 2^(64 k).
  template <typename AddTerms>
  [[gnu::always_inline]] static Self ProductScan(AddTerms add_terms) {
    Words quotient;
    Words result;
    Column column;
    const auto fill = [&](int k) __attribute__((always_inline)) {
      [[clang::always_inline]] add_terms(k, column);
#pragma unroll kInnerUnroll
      for (int i = FirstIn(k); i < std::min(k, kWords); ++i) {
        column.Add(Uint128{quotient[i]} * kP[k - i]);
      }
    };
#pragma unroll kOuterUnroll
    for (int k = 0; k < kWords; ++k) {
      fill(k);
      quotient[k] = column.low() * kMontgomery;
      column.Add(Uint128{quotient[k]} * kP[0]);
      column.Shift();
    }
#pragma unroll kOuterUnroll
    for (int k = 0; k < kWords; ++k) {
      if (k + 1 < kWords) fill(kWords + k);
      result[k] = column.Shift();
    }
    return Least(result, column.low());
  }

  Words words_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_PORTABLE_PRIME_FIELD_H_
