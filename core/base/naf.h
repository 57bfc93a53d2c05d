// The signed digits that drive loops over a public integer.

#ifndef PAIRINGD_CORE_BASE_NAF_H_
#define PAIRINGD_CORE_BASE_NAF_H_

#include <array>
#include <cstdint>

#include "core/base/big_uint.h"

namespace pairingd::core {

// The non-adjacent form of n, of some width w, in the radix 2 or 3. A digit
// other than zero is no multiple of the radix, is at most radix^w / 2 in size,
// and has w - 1 zeros above it. `width` is from 1 to 8, and `kCapacity` is at
// least w more than n's length.
template <int kCapacity>
class BasicNaf {
 public:
  constexpr BasicNaf(BigUint n, int radix, int width) {
    int length = radix == 2 ? n.BitLength() : 0;
    for (int i = 0; i < length; ++i) digits_[i] = n.Bit(i);
    for (; radix != 2 && n != 0; n = n / radix) {
      digits_[length++] = static_cast<int16_t>((n % radix).word(0));
    }
    for (int i = 0, carry = 0; i < length || carry != 0; ++i) {
      if ((digits_[i] + carry) % radix == 0) {
        digits_[i] = 0;
        continue;
      }
      int window = carry;
      int modulus = 1;
      for (int j = i; j < i + width; ++j, modulus *= radix) {
        window += modulus * digits_[j];
        digits_[j] = 0;
      }
      carry = 2 * window > modulus;
      digits_[i] = static_cast<int16_t>(window - carry * modulus);
      size_ = i + 1;
      i += width - 1;
    }
  }

  constexpr int size() const { return size_; }
  // The digit of radix^i. The last is positive.
  constexpr int operator[](int i) const { return digits_[i]; }

 protected:
  std::array<int16_t, kCapacity> digits_ = {};
  int size_ = 0;
};

inline constexpr int kLongestNaf = 64 * BigUint::kWords;
using NafDigits = BasicNaf<kLongestNaf>;

// The binary form of a positive integer, except that a leading 1 0 -1 is
// written 1 1, which saves a doubling.
template <int kWidth, int kCapacity = kLongestNaf>
class WindowNaf : public BasicNaf<kCapacity> {
 public:
  constexpr explicit WindowNaf(const BigUint& n)
      : BasicNaf<kCapacity>(n, 2, kWidth) {
    auto& digits = this->digits_;
    int& size = this->size_;
    if (size >= 3 && digits[size - 3] == -1) {
      digits[--size] = 0;
      digits[size - 1] = digits[size - 2] = 1;
    }
  }
};

// Digits of -1, 0 and 1.
using Naf = WindowNaf<2>;

// The digits of a constant's absolute value, in no more room than they need.
template <const BigUint& kN, int kWidth = 2>
inline constexpr WindowNaf<kWidth, kN.Abs().BitLength() + kWidth> kNafOf{
    kN.Abs()};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_NAF_H_
